package contrail.model.topics.stacks;

import java.io.IOException;
import java.util.List;

/** Is told of stacks one at a time, so that they need not all be in memory at full length. */
public interface StackVisitor {
    /** A frame. Its line is 0 if it is not recorded. */
    record Line(String method, int line) {}

    /** The same stack may come several times. The heading of a split is its outermost frame. */
    void visit(List<Line> innermostFirst, long weight) throws IOException;
}
