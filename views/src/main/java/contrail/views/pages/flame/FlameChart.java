package contrail.views.pages.flame;

import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.facts.Pauses;
import contrail.model.stacks.CallNode;
import contrail.model.stacks.CallTree;
import contrail.model.stacks.Measure;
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
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A call tree with its root at the top.
 *
 * @param zoom the path to the node that fills the width
 */
public record FlameChart(Scope scope, CallTree tree, boolean inverted, List<String> zoom, String search, int firstRow)
        implements Chart {
    static final int ROW_HEIGHT = 18;

    private record Placed(CallNode node, double x, double width, int depth) {}

    public static FlameChart of(Scope scope) {
        return new FlameChart(scope, CallTree.of(scope, Measure.firstIn(scope.facts())), false, List.of(), "", 0);
    }

    @Override
    public String title() {
        return "Flame graph: " + tree.measure() + (inverted ? ", callees first" : "");
    }

    /** The depth of the deepest node that is wide enough to see. */
    int rows(double width) {
        return place(0, width).stream().mapToInt(Placed::depth).max().orElse(0) + 1;
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (tree.root().total() == 0) {
            drawing.empty(box, scope, tree.measure().topic());
            return;
        }
        Palette palette = drawing.palette();
        List<Drawing.Key> keys = Stream.of("Application", "JDK", "Native or unknown", "Matches the search")
                .limit(search.isEmpty() ? 3 : 4)
                .map(kind -> new Drawing.Key(kind, colour(kind, palette, 0)))
                .toList();
        Box area = drawing.legend(
                        box,
                        keys,
                        (search.isEmpty()
                                        ? ""
                                        : Units.percent(matched()
                                                        / (double) tree.root().total()) + " matches · ")
                                + "Width is "
                                + tree.measure()
                                        .toString()
                                        .toLowerCase(Locale.ROOT)
                                        .replace("cpu", "CPU") + ": "
                                + tree.measure().format(tree.root().total()) + " in all")
                .inset(10, 0);
        for (Placed placed : place(area.x(), area.width())) {
            Box bar = new Box(
                    Math.floor(placed.x),
                    area.y() + (placed.depth - firstRow) * (double) ROW_HEIGHT,
                    Math.max(1, Math.floor(placed.x + placed.width) - Math.floor(placed.x) - 1),
                    ROW_HEIGHT - 1);
            if (placed.depth >= firstRow && bar.bottom() <= area.bottom()) {
                CallNode node = placed.node;
                int colour = colour(kind(node), palette, node.name().hashCode());
                drawing.fill(bar, colour);
                drawing.text(
                        Typeface.width(node.name(), 11, false) < bar.width() - 8
                                        || node.name().contains(" ")
                                ? node.name()
                                : Names.simpleMethod(node.name()),
                        bar.inset(4, 0),
                        TextStyle.small(Palette.on(colour)));
                drawing.probe(bar, (_, _) -> {
                    String summary = tree.measure().format(node.total()) + " ("
                            + Units.percent(node.total() / (double) tree.root().total()) + "), self "
                            + tree.measure().format(node.self());
                    return new Hit(
                            node.name() + "\n" + summary,
                            new Focus.Code(inverted ? node.path().reversed() : node.path(), summary));
                });
            }
        }
    }

    private List<Placed> place(double left, double width) {
        List<Placed> placed = new ArrayList<>();
        CallNode top = tree.root().descend(zoom);
        int depth = top.path().size();
        for (CallNode above = top.parent(); above != null; above = above.parent()) {
            placed.add(new Placed(above, left, width, depth - placed.size() - 1));
        }
        Deque<Placed> pending = new ArrayDeque<>(List.of(new Placed(top, left, width, depth)));
        while (!pending.isEmpty()) {
            Placed parent = pending.pop();
            placed.add(parent);
            double x = parent.x;
            for (CallNode child : parent.node.children()) {
                double childWidth = width * child.total() / top.total();
                if (childWidth >= 0.5) {
                    pending.push(new Placed(child, x, childWidth, parent.depth + 1));
                }
                x += childWidth;
            }
        }
        return placed;
    }

    private long matched() {
        long sum = 0;
        Deque<CallNode> pending = new ArrayDeque<>(tree.root().children());
        while (!pending.isEmpty()) {
            CallNode node = pending.pop();
            if (Names.contains(node.name(), search)) {
                sum += node.total();
            } else {
                pending.addAll(node.children());
            }
        }
        return sum;
    }

    private String kind(CallNode node) {
        String name = node.name();
        return !search.isEmpty() && Names.contains(name, search)
                ? "Matches the search"
                : Stream.of("java.", "jdk.", "sun.", "javax.", "com.sun.").anyMatch(name::startsWith)
                        ? "JDK"
                        : name.contains(".") && !name.contains("::") && !name.contains(".so.")
                                ? "Application"
                                : "Native or unknown";
    }

    private static int colour(String kind, Palette palette, int variation) {
        double shade = 0.04 * Math.floorMod(variation, 4);
        return switch (kind) {
            case "Application" -> palette.tint(palette.system(), 0.52 + shade);
            case "JDK" -> palette.tint(palette.user(), 0.3 + shade);
            case "Matches the search" -> palette.pause(Pauses.Kind.GC);
            default -> palette.tint(palette.muted(), 0.22 + shade);
        };
    }
}
