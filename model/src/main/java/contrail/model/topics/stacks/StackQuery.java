package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which stacks to add up, and how to change them first. It can be put to any scope of any recording.
 *
 * @param steps applied in order
 * @param myCode what {@link Transform#FOLD_FRAMEWORKS} keeps
 */
public record StackQuery(Measure measure, Split split, List<Transform> steps, MyCode myCode) {
    /** The stacks as they were recorded. */
    public static StackQuery of(Measure measure) {
        return new StackQuery(measure, Split.NONE, List.of(), MyCode.NONE);
    }

    /** Whether it leaves the stacks as they were recorded. */
    public boolean isPlain() {
        return split == Split.NONE && steps.isEmpty();
    }

    /** What is done to the stacks, in order. */
    public List<String> trail() {
        Stream<String> splitting = split == Split.NONE ? Stream.empty() : Stream.of(split.toString());
        return Stream.concat(splitting, steps.stream().map(Transform::label)).toList();
    }

    public CallTree tree(Scope scope) {
        return isPlain()
                ? CallTree.of(scope, measure)
                : new CallTree(measure, table(scope).toTree(), trail());
    }

    /** The lines of a method, the heaviest first. */
    public List<HotLine> lines(Scope scope, String method) {
        return HotLine.in(table(scope), method::equals);
    }

    /** The lines of the top-level class that a class is written in, with all its inner classes and lambdas. */
    public List<HotLine> linesOfClass(Scope scope, String className) {
        String outermost = Names.outermostClass(className);
        return HotLine.in(
                table(scope),
                name -> name.startsWith(outermost)
                        && Names.outermostClass(Method.named(name).className()).equals(outermost));
    }

    /** When which thread was in a method, or under a heading. */
    public MethodRuns runs(Scope scope, String method) {
        MethodRuns.Events events = new MethodRuns.Events();
        StackTable table = new StackReader(scope, split, events).read(measure);
        for (Transform step : steps) {
            StackRewrite rewrite = new StackRewrite(table, step, myCode);
            events.follow(rewrite);
            table = rewrite.result();
        }
        return events.within(method, measure, table);
    }

    /** Visits every stack that has weight, with its lines. */
    public void forEachStack(Scope scope, Visitor visitor) throws IOException {
        StackTable table = table(scope);
        for (int row = StackTable.ROOT + 1; row < table.size(); row++) {
            if (table.weight(row) > 0) {
                Cancellation.check();
                List<Visitor.Line> stack = new ArrayList<>();
                for (int frame = row; frame != StackTable.ROOT; frame = table.parent(frame)) {
                    stack.add(new Visitor.Line(table.name(frame), table.line(frame)));
                }
                visitor.visit(stack, table.weight(row));
            }
        }
    }

    private StackTable table(Scope scope) {
        StackTable table = new StackReader(scope, split, StackReader.Listener.NONE).read(measure);
        for (Transform step : steps) {
            table = new StackRewrite(table, step, myCode).result();
        }
        return table;
    }

    /** Is told of stacks one at a time, so that they need not all be in memory at full length. */
    public interface Visitor {
        /** A frame. Its line is 0 if it is not recorded. */
        record Line(String method, int line) {}

        /** The same stack may come several times. The heading of a split is its outermost frame. */
        void visit(List<Line> innermostFirst, long weight) throws IOException;
    }
}
