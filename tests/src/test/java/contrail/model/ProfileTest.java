package contrail.model;

import static contrail.fixtures.Examples.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import contrail.fixtures.Constructed;
import contrail.fixtures.Examples;
import contrail.model.data.facts.AgentCalls;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.topics.calls.AgentResults;
import contrail.model.topics.calls.MethodTimes;
import contrail.model.topics.cpu.CpuSeries;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

/** Call trees, method times and CPU use. */
class ProfileTest {
    private final Scope samples =
            Scope.of(Examples.sampled(Samples.Kind.CPU, "main a b a", "main a b", "main b", "main b", ""));

    @Test
    void recursionCountsOnceInAMethodsTotal() {
        assertThat(HotMethods.of(samples, Measure.CPU).methods())
                .containsExactly(
                        new CallTree.HotMethod("b", 3, 4),
                        new CallTree.HotMethod("a", 1, 2),
                        new CallTree.HotMethod("[no stack recorded]", 1, 1),
                        new CallTree.HotMethod("main", 0, 4));
        assertThat(CallTree.of(samples, Measure.CPU).weightMatching("B")).isEqualTo(4);
    }

    @Test
    void anInvertedTreeStartsFromTheTopFrames() {
        CallNode root = CallTree.of(samples, Measure.CPU).inverted().root();
        assertThat(root.total()).isEqualTo(5);
        assertThat(root.descend(List.of("b", "main")).total()).isEqualTo(2);
        assertThat(root.descend(List.of("b", "a", "missing")).path()).containsExactly("b", "a");
    }

    @Test
    void theCacheSharesATreeWithoutKeepingItAlive() {
        WeakReference<CallTree> tree = sharedTree();
        HotMethods hot = HotMethods.of(samples, Measure.CPU);
        System.gc();
        assertThat(tree.get()).isNull();
        assertThat(HotMethods.of(samples, Measure.CPU)).isSameAs(hot);
    }

    private WeakReference<CallTree> sharedTree() {
        CallTree tree = CallTree.of(samples, Measure.CPU);
        assertThat(CallTree.of(samples, Measure.CPU)).isSameAs(tree);
        return new WeakReference<>(tree);
    }

    @Test
    void walkingATreeNoticesCancellation() {
        CallTree tree = CallTree.of(samples, Measure.CPU);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(tree::hotMethods).isInstanceOf(CancellationException.class);
            assertThatThrownBy(tree::inverted).isInstanceOf(CancellationException.class);
            assertThatThrownBy(() -> tree.weightMatching("a")).isInstanceOf(CancellationException.class);
            assertThatThrownBy(() -> CallTree.of(samples, Measure.CPU)).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void eachMeasureAddsUpItsOwnEvents() {
        Recording allocating = Examples.sampled(Samples.Kind.ALLOCATION, "main");
        assertThat(Measure.firstIn(allocating.facts())).isEqualTo(Measure.ALLOCATION);
        assertThat(HotMethods.of(Scope.of(allocating), Measure.ALLOCATION).total())
                .isOne();
        assertThat(HotMethods.of(Scope.of(allocating), Measure.WALL).total()).isZero();
        Recording blocked = new Constructed()
                .waited(Waits.Kind.MONITOR_ENTER, 1, 0, 4 * SECOND, "Lock", 2)
                .build(2, 4 * SECOND);
        assertThat(HotMethods.of(Scope.of(blocked).with(Examples.seconds(3, 9)), Measure.BLOCKED)
                        .total())
                .isEqualTo(SECOND);
    }

    @Test
    void aTreeOfCallsIsClippedToTheRange() {
        CallNode root = CallTree.of(Scope.of(Examples.calls()).with(Examples.seconds(0, 2)), Measure.CALLS)
                .root();
        CallNode cart = root.descend(List.of("shop.Cart.total"));
        assertThat(cart.total()).isEqualTo(2 * SECOND);
        assertThat(cart.self()).isEqualTo(SECOND);
    }

    @Test
    void onlyCompleteCallsHaveTimes() {
        Scope scope = Scope.of(Examples.calls());
        assertThat(MethodTimes.of(scope))
                .isSameAs(MethodTimes.of(scope))
                .extracting(MethodTimes::name, MethodTimes::calls, MethodTimes::totalNanos, MethodTimes::exceptions)
                .containsExactly(
                        tuple("shop.Cart.total", 1L, 4 * SECOND, 0),
                        tuple("shop.Tax.rate", 2L, 3 * SECOND, 1),
                        tuple("shop.Job.run", 1L, 0L, 0));
    }

    @Test
    void agentCallsAreCountedByResult() {
        Scope scope = Scope.of(Examples.agentCalls(AgentCalls.SUCCESS, "FAILED", null, "FAILED"));
        assertThat(AgentResults.of(scope))
                .extracting(
                        AgentResults::result,
                        AgentResults::calls,
                        AgentResults::failed,
                        row -> row.first().start())
                .containsExactly(
                        tuple("FAILED", 2, true, SECOND),
                        tuple(AgentCalls.SUCCESS, 1, false, 0L),
                        tuple(null, 1, false, 2 * SECOND));
    }

    @Test
    void threadsAreRankedByTimeOrByPeak() {
        Scope scope = Scope.of(Examples.cpu(4, Double.NaN));
        assertThat(ThreadCpu.busiest(scope))
                .containsExactly(new ThreadCpu(1, 0.2, 2 * SECOND, 0, 0), new ThreadCpu(2, 1, SECOND, 0, 0));
        assertThat(ThreadCpu.byPeak(scope)).map(ThreadCpu::thread).containsExactly(2, 1);
        assertThat(ThreadCpu.busiest(samples)).containsExactly(new ThreadCpu(3, Double.NaN, 0, 0, 5));
    }

    @Test
    void aLateReadingLeavesAGapBeforeIt() {
        float[] loads = new float[3];
        CpuSeries series = new CpuSeries(
                new CpuLoad(new long[] {SECOND, 2 * SECOND, 60 * SECOND}, loads, loads, loads, 1, Double.NaN));
        assertThat(series.readingAt(SECOND + 1)).isOne();
        assertThat(series.readingAt(30 * SECOND)).isNegative();
        assertThat(series.readingAt(59 * SECOND)).isEqualTo(2);
    }
}
