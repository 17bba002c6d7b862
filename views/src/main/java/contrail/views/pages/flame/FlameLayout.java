package contrail.views.pages.flame;

import contrail.model.Cancellation;
import contrail.model.topics.stacks.CallNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Where the bars of a flame graph lie. The work grows with the bars that can be seen, and not with the tree. */
final class FlameLayout {
    /** A narrower node is left out, with all below it. */
    private static final double NARROWEST_BAR = 1;

    /** A node, or with {@code isCrowd} a run of its children that are each too narrow to show. */
    record Bar(CallNode node, double x, double width, int depth, boolean isCrowd) {}

    private final List<Bar> bars = new ArrayList<>();
    private final Deque<Bar> pending = new ArrayDeque<>();
    private final double pixelsPerWeight;
    private final long leastWeight;
    private final int firstRow;

    private FlameLayout(CallNode top, double width, int firstRow) {
        this.firstRow = firstRow;
        pixelsPerWeight = width / Math.max(1, top.total());
        leastWeight = (long) Math.ceil(NARROWEST_BAR / pixelsPerWeight);
    }

    /** The bars of some rows. The top node and its callers fill the width. */
    static List<Bar> of(CallNode top, double left, double width, int firstRow, int lastRow) {
        FlameLayout layout = new FlameLayout(top, width, firstRow);
        int topDepth = top.path().size();
        int depth = topDepth;
        for (CallNode caller = top.parent(); caller != null; caller = caller.parent()) {
            layout.add(new Bar(caller, left, width, --depth, false));
        }
        layout.pending.push(new Bar(top, left, width, topDepth, false));
        while (!layout.pending.isEmpty()) {
            Cancellation.check();
            Bar bar = layout.pending.pop();
            layout.add(bar);
            if (bar.depth < lastRow) {
                layout.placeChildren(bar);
            }
        }
        return layout.bars;
    }

    private void placeChildren(Bar parent) {
        long placed = 0;
        for (CallNode child : parent.node.childrenOfAtLeast(leastWeight)) {
            addCrowd(parent, placed, child.offset());
            pending.push(under(parent, child, child.offset(), child.total(), false));
            placed = child.offset() + child.total();
        }
        addCrowd(parent, placed, parent.node.total() - parent.node.self());
    }

    private void addCrowd(Bar parent, long from, long to) {
        if (to - from >= leastWeight) {
            add(under(parent, parent.node, from, to - from, true));
        }
    }

    private Bar under(Bar parent, CallNode node, long offset, long weight, boolean isCrowd) {
        return new Bar(node, parent.x + offset * pixelsPerWeight, weight * pixelsPerWeight, parent.depth + 1, isCrowd);
    }

    private void add(Bar bar) {
        if (bar.depth >= firstRow) {
            bars.add(bar);
        }
    }
}
