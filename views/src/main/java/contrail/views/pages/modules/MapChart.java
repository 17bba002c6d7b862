package contrail.views.pages.modules;

import static java.util.Objects.requireNonNull;

import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.Units;
import contrail.model.facts.Pauses;
import contrail.model.facts.Topic;
import contrail.model.modules.ModuleGraph;
import contrail.model.modules.ModuleNode;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import contrail.views.focus.Focus;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tile per module, sized by its exported packages; or, for an opened module, a tile per package.
 *
 * @param query only modules or packages that hold it are drawn
 */
public record MapChart(
        Scope scope,
        ModuleGraph graph,
        String query,
        @Nullable String opened,
        Focus focus) implements Chart {
    private static final int MOST_TILES = 160;

    /** The map, or the graph of reads if no exports are recorded. */
    public static Chart of(Scope scope) {
        ModuleGraph graph = ModuleGraph.of(scope.recording());
        return graph.recorded().exports().isEmpty() && !graph.recorded().reads().isEmpty()
                ? NeighbourChart.ofReads(scope, graph)
                : new MapChart(scope, graph, "", null, Focus.none());
    }

    static int colour(ModuleNode.Kind kind, Palette palette) {
        return switch (kind) {
            case JDK -> palette.user();
            case APPLICATION -> palette.state(ThreadState.RUNNING);
            case UNNAMED -> palette.system();
        };
    }

    @Override
    public String title() {
        return opened == null ? "Module exports" : "Packages that " + opened + " exports";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Palette palette = drawing.palette();
        if (graph.recorded().exports().isEmpty()) {
            drawing.empty(box, scope, Topic.MODULE_EXPORTS);
            return;
        }
        List<Drawing.Key> keys = Stream.concat(
                        Arrays.stream(ModuleNode.Kind.values())
                                .map(kind -> new Drawing.Key(kind.label(), palette.tint(colour(kind, palette), 0.25))),
                        Stream.of(
                                new Drawing.Key("Darker: qualified", palette.tint(palette.user(), 0.55)),
                                new Drawing.Key("Changed by a JVM argument", palette.pause(Pauses.Kind.GC))))
                .toList();
        Box area = drawing.legend(
                        box,
                        keys,
                        graph.recorded().qualifiedOnly()
                                ? "This VM records only qualified exports"
                                : opened == null ? "Area: exported packages" : "")
                .inset(9, 0);
        Box tiles = area.top(area.height() - 8);
        ModuleNode module = opened == null ? null : graph.nodes().get(opened);
        if (module == null) {
            modules(drawing, tiles);
        } else {
            packages(drawing, tiles, module);
        }
    }

    /** Every tile gets room for its name. The class path can hold thousands of packages, so an unnamed module counts no more than the largest named one. */
    private void modules(Drawing drawing, Box area) {
        int cap = graph.nodes().values().stream()
                .filter(node -> node.module().named())
                .mapToInt(node -> node.exports().size())
                .max()
                .orElse(1);
        ToDoubleFunction<ModuleNode> weight =
                node -> Math.min(cap, node.exports().size()) + 8;
        List<ModuleNode> all = graph.nodes().values().stream()
                .filter(node -> node.matches(query))
                .sorted(Comparator.comparingDouble(weight).reversed())
                .toList();
        List<ModuleNode> shown = all.subList(0, Math.min(MOST_TILES, all.size()));
        if (all.isEmpty()) {
            drawing.empty(area, "No module or exported package matches", "");
        }
        Box room = all.size() > shown.size() ? area.top(area.height() - 20) : area;
        drawing.note(
                all.size() > shown.size()
                        ? Units.count(all.size() - shown.size(), "smaller module") + " not drawn: search to find them"
                        : "",
                area.below(room.height()));
        List<Box> tiles = Treemap.tile(shown.stream().mapToDouble(weight).toArray(), room);
        for (int i = 0; i < shown.size(); i++) {
            ModuleNode node = shown.get(i);
            int size = node.exports().size();
            String counts = graph.recorded().qualifiedOnly()
                    ? size + " qualified"
                    : (size - node.qualifiedCount()) + " to everyone, " + node.qualifiedCount() + " qualified";
            Box tile = tile(
                    drawing,
                    tiles.get(i),
                    node,
                    size == 0 ? 0 : node.qualifiedCount() / (double) size,
                    node.name(),
                    size == 0 ? "" : counts,
                    graph.flags().stream().anyMatch(flag -> flag.module().equals(node.name())));
            if (focus.equals(new Focus.Module(node.name()))) {
                drawing.outline(tile.inset(1, 1), 2, drawing.palette().accent());
            }
            drawing.probe(
                    tile,
                    (_, _) -> new Hit(
                            node.name()
                                    + (node.module().version() == null
                                            ? ""
                                            : " " + node.module().version()) + "\nPackages: " + counts
                                    + "\nDouble-click to open",
                            new Focus.Module(node.name())));
        }
    }

    private void packages(Drawing drawing, Box area, ModuleNode node) {
        List<String> all = node.exports().keySet().stream()
                .filter(name -> Names.contains(name, query) || Names.contains(node.name(), query))
                .toList();
        drawing.text(
                node.name() + ": " + Units.count(all.size(), "exported package")
                        + (all.size() > MOST_TILES ? ", of which the first " + MOST_TILES + " are drawn" : ""),
                area.top(22),
                TextStyle.of(drawing.palette().text()).sized(13).bold());
        List<String> shown = all.subList(0, Math.min(MOST_TILES, all.size()));
        int columns = (int) Math.max(
                1, Math.max(area.width() / 230, Math.ceil(shown.size() * 18 / Math.max(18, area.height() - 42))));
        int rows = Math.max(1, Math.ceilDiv(shown.size(), columns));
        double height = Math.min(40, (area.height() - 24) / rows);
        for (int i = 0; i < shown.size(); i++) {
            String name = shown.get(i);
            SortedSet<String> targets = requireNonNull(node.exports().get(name));
            String to = "to " + (targets.isEmpty() ? "everyone" : String.join(", ", targets));
            int column = i / rows;
            Box tile = tile(
                    drawing,
                    new Box(
                            area.x() + column * area.width() / columns,
                            area.y() + 24 + i % rows * height,
                            area.width() / columns,
                            height),
                    node,
                    targets.isEmpty() ? 0 : 1,
                    name,
                    to,
                    graph.flags().stream().anyMatch(flag -> name.equals(flag.packageName())));
            drawing.probe(tile, (_, _) -> new Hit(name + "\n" + to, new Focus.Module(node.name())));
        }
    }

    private static Box tile(
            Drawing drawing,
            Box place,
            ModuleNode node,
            double qualifiedShare,
            String title,
            String note,
            boolean flagged) {
        Palette palette = drawing.palette();
        Box tile = new Box(
                Math.floor(place.x()) + 1,
                Math.floor(place.y()) + 1,
                Math.floor(place.right()) - Math.floor(place.x()) - 2,
                Math.floor(place.bottom()) - Math.floor(place.y()) - 2);
        drawing.fill(tile, palette.tint(colour(node.kind(), palette), 0.22));
        drawing.fill(
                tile.below(Math.rint(tile.height() * (1 - qualifiedShare))),
                palette.tint(colour(node.kind(), palette), 0.48));
        if (flagged) {
            drawing.polygon(
                    palette.pause(Pauses.Kind.GC),
                    tile.right() - 11,
                    tile.y(),
                    tile.right(),
                    tile.y(),
                    tile.right(),
                    tile.y() + 11);
        }
        Box text = tile.inset(4, tile.height() > 24 ? 2 : 0);
        boolean roomy = Typeface.width(title, TextStyle.USUAL_SIZE, true) <= text.width() && text.height() >= 32;
        // A narrow tile breaks the name at its dots.
        String left = title;
        while (!left.isEmpty() && text.height() >= 12) {
            int dot = Typeface.elide(left, 11, false, text.width()).lastIndexOf('.');
            int end = text.height() >= 28 && dot > 0 && Typeface.width(left, 11, false) > text.width()
                    ? dot + 1
                    : left.length();
            drawing.text(
                    left.substring(0, end),
                    text.top(Math.min(15, text.height())),
                    TextStyle.of(palette.text())
                            .sized(roomy ? TextStyle.USUAL_SIZE : TextStyle.SMALL_SIZE)
                            .boldIf(roomy));
            left = left.substring(end);
            text = text.below(14);
        }
        if (roomy) {
            for (String part : Typeface.width(note, 11, false) <= text.width() || note.startsWith("to ")
                    ? List.of(note)
                    : List.of(note.split(", ", -1))) {
                drawing.text(text.height() >= 14 ? part : "", text.below(2).top(14), TextStyle.small(palette.text()));
                text = text.below(14);
            }
        }
        return tile;
    }
}
