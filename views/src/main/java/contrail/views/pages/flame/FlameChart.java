package contrail.views.pages.flame;

import contrail.model.Cancellation;
import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.facts.Throttled;
import contrail.model.stacks.CallNode;
import contrail.model.stacks.CallTree;
import contrail.model.stacks.Measure;
import contrail.model.threads.StalledThreads;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import contrail.views.focus.Focus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * A call tree with its root at the top.
 *
 * @param zoom the path to the node that fills the width
 */
record FlameChart(Scope scope, CallTree tree, boolean inverted, List<String> zoom, Matches matches, int firstRow)
        implements Chart {
    static final int ROW_HEIGHT = 18;

    /** A narrower node is left out, with all below it. */
    private static final double NARROWEST_BAR = 0.5;

    /** A search and the weight that it finds. Finding it walks the whole tree, so frames share it. */
    record Matches(String text, long weight) {
        static final Matches NO_SEARCH = new Matches("", 0);

        static Matches in(CallTree tree, String text) {
            return text.isEmpty() ? NO_SEARCH : new Matches(text, tree.weightMatching(text));
        }
    }

    private record Placed(CallNode node, double x, double width, int depth) {}

    static FlameChart of(Scope scope) {
        CallTree tree = CallTree.of(scope, Measure.firstIn(scope.facts()));
        return new FlameChart(scope, tree, false, List.of(), Matches.NO_SEARCH, 0);
    }

    @Override
    public String title() {
        return "Flame graph: " + tree.measure() + (inverted ? ", callees first" : "");
    }

    /** How many rows have a node that is wide enough to see. */
    int rows(double width) {
        return place(0, width, Integer.MAX_VALUE).stream()
                        .mapToInt(Placed::depth)
                        .max()
                        .orElse(0)
                + 1;
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (tree.root().total() == 0) {
            drawEmpty(drawing, box);
            return;
        }
        Box area = drawing.legend(box, keys(drawing.palette()), remark()).inset(10, 0);
        int lastRow = firstRow + (int) (area.height() / ROW_HEIGHT);
        for (Placed placed : place(area.x(), area.width(), lastRow)) {
            double left = Math.floor(placed.x);
            double right = Math.floor(placed.x + placed.width);
            double y = area.y() + (placed.depth - firstRow) * (double) ROW_HEIGHT;
            Box bar = new Box(left, y, Math.max(1, right - left - 1), ROW_HEIGHT - 1);
            if (placed.depth >= firstRow && bar.bottom() <= area.bottom()) {
                drawNode(drawing, bar, placed.node);
            }
        }
    }

    private List<Drawing.Key> keys(Palette palette) {
        return Arrays.stream(FrameKind.values())
                .filter(kind -> kind != FrameKind.MATCH || !matches.text.isEmpty())
                .map(kind -> kind.key(palette))
                .toList();
    }

    /** Stalls come from every kind of wait, so no one topic speaks for them. */
    private void drawEmpty(Drawing drawing, Box box) {
        if (tree.measure() == Measure.STALLED && StalledThreads.canBeSeenIn(scope.facts())) {
            drawing.empty(box, "No stall of known length in this selection", "");
        } else {
            drawing.empty(box, scope, tree.measure().topic());
        }
    }

    private String remark() {
        Measure measure = tree.measure();
        boolean isSample =
                measure == Measure.STALLED && !Throttled.waits(scope.facts()).isEmpty();
        String width = "Width is " + measure.inSentence() + (isSample ? ": at least " : ": ")
                + measure.format(tree.root().total()) + " in all";
        return matches.text.isEmpty() ? width : share(matches.weight) + " matches · " + width;
    }

    private String share(long weight) {
        return Units.percent(weight / (double) tree.root().total());
    }

    private void drawNode(Drawing drawing, Box bar, CallNode node) {
        String name = node.name();
        int colour = FrameKind.of(name, matches.text).colour(drawing.palette(), name.hashCode());
        drawing.fill(bar, colour);
        drawing.text(label(name, bar), bar.inset(4, 0), TextStyle.small(Palette.on(colour)));
        drawing.probe(bar, (_, _) -> hit(node));
    }

    /** A Java method that does not fit loses its package. A name with a space is no Java method. */
    private static String label(String name, Box bar) {
        boolean fits = Typeface.width(name, TextStyle.SMALL_SIZE, false) < bar.width() - 8;
        return fits || name.contains(" ") ? name : Names.simpleMethod(name);
    }

    private Hit hit(CallNode node) {
        Measure measure = tree.measure();
        String summary =
                measure.format(node.total()) + " (" + share(node.total()) + "), self " + measure.format(node.self());
        List<String> outermostFirst = inverted ? node.path().reversed() : node.path();
        return new Hit(node.name() + "\n" + summary, new Focus.Code(outermostFirst, summary));
    }

    /** The zoomed node and its callers fill the width. Below it, nodes are placed down to the last row. */
    private List<Placed> place(double left, double width, int lastRow) {
        List<Placed> placed = new ArrayList<>();
        CallNode top = tree.root().descend(zoom);
        int topDepth = top.path().size();
        int callerDepth = topDepth - 1;
        for (CallNode caller = top.parent(); caller != null; caller = caller.parent()) {
            placed.add(new Placed(caller, left, width, callerDepth--));
        }
        Deque<Placed> pending = new ArrayDeque<>(List.of(new Placed(top, left, width, topDepth)));
        while (!pending.isEmpty()) {
            Cancellation.check();
            Placed parent = pending.pop();
            placed.add(parent);
            if (parent.depth >= lastRow) {
                continue;
            }
            double x = parent.x;
            for (CallNode child : parent.node.children()) {
                double childWidth = width * child.total() / top.total();
                if (childWidth >= NARROWEST_BAR) {
                    pending.push(new Placed(child, x, childWidth, parent.depth + 1));
                }
                x += childWidth;
            }
        }
        return placed;
    }
}
