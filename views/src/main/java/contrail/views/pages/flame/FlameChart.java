package contrail.views.pages.flame;

import contrail.model.Scope;
import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.threads.spans.StalledThreads;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.draw.FrameKind;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.focus.MethodFocus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A call tree with its root at the top.
 *
 * @param zoom the path to the node that fills the width
 */
record FlameChart(
        Scope scope,
        CallTree tree,
        boolean inverted,
        List<String> zoom,
        Matches matches,
        int firstRow,
        @Nullable FlameDifference difference)
        implements ComparingChart {
    static final int ROW_HEIGHT = 18;

    private static final String CROWD = "Frames too narrow to show";

    /** Keeps an edge that lies on a pixel from being rounded down. */
    private static final double ROUNDING = 1e-6;

    /** A narrower bar has no room for enough letters to tell its name by. */
    private static final double NARROWEST_LABELLED = 34;

    /** A search with the weight that it finds, and the selected method. Searching walks the whole tree, so frames share it. */
    record Matches(String text, long weight, String selected, MyCode myCode) {
        static final Matches NO_SEARCH = new Matches("", 0, "", MyCode.NONE);

        static Matches in(CallTree tree, String text) {
            return text.isEmpty() ? NO_SEARCH : new Matches(text, tree.weightMatching(text), "", MyCode.NONE);
        }

        Matches selecting(String method) {
            return new Matches(text, weight, method, myCode);
        }

        /** Gives these packages the colour of the user's own code. */
        Matches marking(MyCode own) {
            return new Matches(text, weight, selected, own);
        }
    }

    static FlameChart of(Scope scope) {
        return of(scope, MyCodeGuess.of(scope.recording()).code());
    }

    static FlameChart of(Scope scope, MyCode myCode) {
        CallTree tree = CallTree.of(scope, Measure.firstIn(scope.facts()));
        return new FlameChart(scope, tree, false, List.of(), Matches.NO_SEARCH.marking(myCode), 0, null);
    }

    /** For a chart of the stacks as they were recorded. */
    @Override
    public FlameChart against(@Nullable ComparedScopes scopes) {
        FlameDifference by =
                scopes == null ? null : FlameDifference.of(scopes, CallTree.of(scopes.before(), tree.measure()), tree);
        return new FlameChart(scope, tree, inverted, zoom, matches, firstRow, by);
    }

    @Override
    public @Nullable ComparedScopes compared() {
        return difference == null ? null : difference.compared();
    }

    @Override
    public String title() {
        return "Flame graph: " + tree.measure() + (inverted ? ", callees first" : "")
                + tree.trail().stream().map(step -> " › " + step).collect(Collectors.joining());
    }

    /** How many rows have a node that is wide enough to see. */
    int rows(double width) {
        return FlameLayout.of(tree.root().descend(zoom), 0, width, 0, Integer.MAX_VALUE).stream()
                        .mapToInt(FlameLayout.Bar::depth)
                        .max()
                        .orElse(0)
                + 1;
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (tree.root().total() == 0) {
            if (!tree.trail().isEmpty()
                    && scope.facts().coverage(tree.measure().topic()).recorded()) {
                drawing.empty(box, "No stack is left in this selection", "Undo a step to see more.");
            } else {
                drawEmpty(drawing, box, scope, tree.measure());
            }
            return;
        }
        Box area = drawing.legend(box, keys(drawing.palette()), remark()).inset(10, 0);
        ToIntFunction<CallNode> colours =
                difference == null ? coloursByKind(drawing.palette()) : difference.colours(drawing.palette());
        int lastRow = firstRow + (int) (area.height() / ROW_HEIGHT);
        for (FlameLayout.Bar placed :
                FlameLayout.of(tree.root().descend(zoom), area.x(), area.width(), firstRow, lastRow)) {
            double left = Math.floor(placed.x());
            double right = Math.floor(placed.x() + placed.width() + ROUNDING);
            double y = area.y() + (placed.depth() - firstRow) * (double) ROW_HEIGHT;
            Box bar = new Box(left, y, Math.max(1, right - left - 1), ROW_HEIGHT - 1);
            if (bar.bottom() > area.bottom()) {
                continue;
            }
            if (placed.isCrowd()) {
                drawCrowd(drawing, bar);
            } else {
                drawNode(drawing, bar, placed.node(), colours.applyAsInt(placed.node()));
            }
        }
    }

    /** Most bars repeat a few names, and telling a name's kind is slow beside drawing it. */
    private ToIntFunction<CallNode> coloursByKind(Palette palette) {
        Map<String, Integer> known = new HashMap<>();
        return node -> known.computeIfAbsent(
                node.name(),
                name -> FrameKind.of(name, matches.text, matches.myCode).colour(palette, name.hashCode()));
    }

    private static int matchColour(Palette palette) {
        return FrameKind.MATCH.colour(palette, 0);
    }

    private List<Drawing.Key> keys(Palette palette) {
        if (difference != null) {
            List<Drawing.Key> keys = new ArrayList<>(difference.keys(palette));
            if (!matches.text.isEmpty()) {
                keys.add(new Drawing.Key("Outline: matches the search", matchColour(palette)));
            }
            return keys;
        }
        return Arrays.stream(FrameKind.values())
                .filter(kind -> kind != FrameKind.MATCH || !matches.text.isEmpty())
                .map(kind -> kind.key(palette))
                .toList();
    }

    /** Stalls come from every kind of wait, so no one topic speaks for them. */
    static void drawEmpty(Drawing drawing, Box box, Scope scope, Measure measure) {
        if (measure == Measure.STALLED && StalledThreads.canBeSeenIn(scope.facts())) {
            drawing.empty(box, "No stall of known length in this selection", "");
        } else {
            drawing.empty(box, scope, measure.topic());
        }
    }

    private String remark() {
        if (difference != null) {
            return difference.remark();
        }
        Measure measure = tree.measure();
        boolean isSample = measure.isLowerBoundIn(scope.facts());
        String width = "Width is " + measure.inSentence() + (isSample ? ": at least " : ": ")
                + measure.format(tree.root().total()) + " in all";
        return matches.text.isEmpty() ? width : share(matches.weight) + " matches · " + width;
    }

    private String share(long weight) {
        return Units.percent(weight / (double) tree.root().total());
    }

    private void drawNode(Drawing drawing, Box bar, CallNode node, int colour) {
        String name = node.name();
        drawing.fill(bar, colour);
        if (difference != null && !matches.text.isEmpty() && Names.contains(name, matches.text)) {
            drawing.outline(bar.inset(1, 1), 2, matchColour(drawing.palette()));
        }
        if (bar.width() >= NARROWEST_LABELLED) {
            drawing.text(label(name, bar), bar.inset(4, 0), TextStyle.small(Palette.on(colour)));
        }
        if (name.equals(matches.selected)) {
            drawing.outline(bar.inset(0.5, 0.5), 1.5, drawing.palette().text());
        }
        drawing.probe(withGaps(bar), (_, _) -> hit(node));
    }

    /** A Java method that does not fit loses its package. A name with a space is no Java method. */
    private static String label(String name, Box bar) {
        boolean fits = TextStyle.noteWidth(name) < bar.width() - 8;
        return fits || name.contains(" ") ? name : Names.simpleMethod(name);
    }

    private Hit hit(CallNode node) {
        String summary = MethodFocus.summary(tree, node.self(), node.total());
        List<String> outermostFirst = inverted ? CallTree.turned(node.path()) : node.path();
        String change = difference == null ? "" : "\n" + difference.describe(node);
        return new Hit(node.name() + "\n" + summary + change, new Focus.Code(outermostFirst, summary));
    }

    private static void drawCrowd(Drawing drawing, Box bar) {
        drawing.fill(bar, drawing.palette().grid());
        if (bar.width() >= TextStyle.noteWidth(CROWD) + 8) {
            drawing.note(CROWD, bar.inset(4, 0));
        }
        drawing.probe(withGaps(bar), (_, _) -> new Hit(CROWD + ". Zoom in, or see the call tree.", null));
    }

    /** The lines to the right of a bar and below it count as the bar, so that a click cannot fall between two. */
    private static Box withGaps(Box bar) {
        return new Box(bar.x(), bar.y(), bar.width() + 1, ROW_HEIGHT);
    }
}
