package contrail.model.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Examples;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.HotLine;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.MethodRuns;
import contrail.model.topics.stacks.Split;
import contrail.model.topics.stacks.StackQuery;
import contrail.model.topics.stacks.Transform;
import contrail.model.topics.stacks.Transform.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StackQueryTest {
    private static final long SECOND = 1_000_000_000L;
    private static final MyCode MINE = MyCode.parse("shop");

    /** Each stack is one sample, a second after the one before, of threads 1 and 2 in turn. A frame may end in a colon and its line. */
    private static Scope sampled(String... stacks) {
        Constructed recording = new Constructed();
        TableBuilder samples = recording.table();
        for (int i = 0; i < stacks.length; i++) {
            List<Frame> frames = Arrays.stream(stacks[i].split(" "))
                    .map(frame -> (frame + ":0").split(":"))
                    .map(parts -> new Frame(new Method("", parts[0], ""), Integer.parseInt(parts[1])))
                    .toList();
            samples.add(i * SECOND, 0, 1 + i % 2, recording.symbols().internStack(frames.reversed()));
        }
        recording
                .facts()
                .add(new Samples(
                        Samples.Kind.CPU,
                        samples.build(),
                        Column.constant(stacks.length, 1),
                        Column.constant(stacks.length, 0),
                        0));
        return Scope.of(Examples.finish(recording));
    }

    private static StackQuery query(Transform... steps) {
        return new StackQuery(Measure.CPU, Split.NONE, List.of(steps), MINE);
    }

    /** Each path that has weight of its own, with that weight. */
    private static List<String> paths(CallTree tree) {
        return tree.root().depthFirst().stream()
                .filter(node -> node.self() > 0)
                .map(node -> String.join(" ", node.path()) + " =" + node.self())
                .sorted()
                .toList();
    }

    @Test
    void eachStepChangesTheStacksInItsOwnWay() {
        Scope scope = sampled("a b c", "a b", "x b c b d", "b", "a e");
        assertThat(paths(query(new Transform(Kind.FOCUS, "b")).tree(scope)))
                .containsExactly("b =2", "b c =1", "b c b d =1");
        assertThat(paths(query(new Transform(Kind.FOLD, "b")).tree(scope)))
                .containsExactly("a b =2", "a e =1", "b =1", "x b =1");
        assertThat(paths(query(new Transform(Kind.HIDE, "b")).tree(scope)))
                .containsExactly("[hidden frames] =1", "a =1", "a c =1", "a e =1", "x c d =1");
        assertThat(paths(query(new Transform(Kind.EXCLUDE, "c")).tree(scope)))
                .containsExactly("a b =1", "a e =1", "b =1");
        assertThat(paths(query(Transform.FOLD_RECURSION).tree(scope)))
                .containsExactly("a b =1", "a b c =1", "a e =1", "b =1", "x b d =1");
    }

    @Test
    void stepsApplyInOrder() {
        Scope scope = sampled("a b c");
        Transform focus = new Transform(Kind.FOCUS, "b");
        Transform hide = new Transform(Kind.HIDE, "b");
        assertThat(paths(query(focus, hide).tree(scope))).containsExactly("c =1");
        assertThat(paths(query(hide, focus).tree(scope))).isEmpty();
    }

    @Test
    void aFoldedPackageKeepsItsFirstFrameAndWhatItCalls() {
        Scope scope = sampled("org.web.A.a org.web.io.B.b org.webby.C.c org.web.A.d");
        assertThat(paths(query(new Transform(Kind.FOLD, "org.web.*")).tree(scope)))
                .containsExactly("org.web.A.a org.webby.C.c org.web.A.d =1");
        assertThat(Transform.packageOf("org.web.A$B.a")).contains("org.web.*");
        assertThat(Stream.of("Main.run", "Monitor::wait", "[no stack recorded]").map(Transform::packageOf))
                .allMatch(Optional::isEmpty);
    }

    @Test
    void onlyMyCodeKeepsWhatItCallsAndTheTotal() {
        Scope scope = sampled(
                "web.A.a web.A.b shop.S.get java.L.each java.L.next shop.S$$Lambda.run shop.S.item db.D.query db.D.read",
                "web.A.a web.A.poll");
        assertThat(paths(query(Transform.FOLD_FRAMEWORKS).tree(scope)))
                .containsExactly("[outside my code] =1", "shop.S.get java.L.each shop.S.item db.D.query =1");
    }

    @Test
    void threadsStayFirstUnderStepsAndInversionAndAreNoMethods() {
        Scope scope = sampled("a b c", "x b");
        String first = "[thread " + scope.recording().threadName(1) + "]";
        String second = "[thread " + scope.recording().threadName(2) + "]";
        CallTree tree =
                new StackQuery(Measure.CPU, Split.THREAD, List.of(new Transform(Kind.FOCUS, "b")), MINE).tree(scope);
        assertThat(paths(tree)).containsExactlyInAnyOrder(first + " b c =1", second + " b =1");
        assertThat(paths(tree.inverted())).contains(first + " c b =1");
        assertThat(tree.hotMethods()).map(CallTree.HotMethod::name).containsExactly("b", "c");
        assertThat(paths(new StackQuery(Measure.CPU, Split.POOL, List.of(), MINE).tree(scope)))
                .containsExactly("[pool t*] a b c =1", "[pool t*] x b =1");
    }

    @Test
    void callersCalleesAndLinesCountARecursionOnce() {
        Scope scope = sampled("a b:7 c", "x b:7 b:7 b:9", "x b:8 c", "a");
        CallTree tree = query().tree(scope);
        assertThat(paths(tree.callersOf("b"))).containsExactly("b a =1", "b x =2");
        assertThat(paths(tree.calleesOf("b"))).containsExactly("b b b =1", "b c =2");
        assertThat(query().lines(scope, "b"))
                .containsExactly(new HotLine(7, 0, 2), new HotLine(8, 0, 1), new HotLine(9, 1, 1));
        assertThat(query(new Transform(Kind.HIDE, "c")).lines(scope, "b")).contains(new HotLine(8, 1, 1));
    }

    @Test
    void runsSayWhenWhichThreadWasInTheMethodAfterTheSteps() {
        Scope scope = sampled("a", "a b", "a b c", "x b", "a");
        MethodRuns runs = query(new Transform(Kind.EXCLUDE, "c")).runs(scope, "b");
        assertThat(runs.threads()).containsExactly(2);
        assertThat(runs.range()).isEqualTo(new TimeRange(SECOND, 3 * SECOND));
        assertThat(runs.firstFrom(2, SECOND + 1)).contains(new TimeRange(3 * SECOND, 3 * SECOND));
        assertThat(runs.firstFrom(2, 3 * SECOND + 1)).isEmpty();
    }

    @Test
    void nestedCallsMakeOneRun() {
        MethodRuns runs = StackQuery.of(Measure.CALLS).runs(Scope.of(Examples.calls()), "shop.Tax.rate");
        assertThat(runs.firstFrom(runs.threads().sum(), 2 * SECOND)).contains(Examples.seconds(1, 4));
    }

    @Test
    void theSearchForHeavyChildrenMissesNone() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            CallNode root = CallNode.newRoot();
            for (int child = random.nextInt(60); child > 0; child--) {
                root.child("m" + child).addSelf(1 + random.nextInt(random.nextBoolean() ? 3 : 30));
            }
            long least = 1 + random.nextInt(30);
            assertThat(root.summed().childrenOfAtLeast(least))
                    .isEqualTo(root.children().stream()
                            .filter(child -> child.total() >= least)
                            .toList());
        }
    }
}
