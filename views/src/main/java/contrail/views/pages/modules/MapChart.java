package contrail.views.pages.modules;

import static java.util.Objects.requireNonNull;

import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleNode;
import contrail.model.topics.modules.ModuleWording;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A tile per module, sized by its exported packages; or, for an opened module, a tile per package.
 *
 * @param query only modules or packages that contain it are drawn
 */
record MapChart(Scope scope, ModuleGraph graph, String query, Viewpoint viewpoint) implements ModuleChart {
    private static final int MOST_TILES = 160;

    private static final int PACKAGE_COLUMN_WIDTH = 230;
    private static final int LOWEST_PACKAGE_TILE = 18;
    private static final int HIGHEST_PACKAGE_TILE = 40;
    private static final int HEADING_HEIGHT = 24;
    private static final int NOTE_HEIGHT = 20;
    private static final int MOST_MODULES = 1000;

    @Override
    public ModuleChart seenFrom(Viewpoint other) {
        return new MapChart(scope, graph, query, other);
    }

    @Override
    public String title() {
        ModuleNode opened = opened();
        return opened == null ? "Module exports" : "Packages that " + opened.name() + " exports";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (graph.recorded().exports().isEmpty()) {
            drawing.empty(box, scope, Topic.MODULE_EXPORTS);
            return;
        }
        ModuleNode opened = opened();
        if (opened == null) {
            drawModules(drawing, box);
        } else {
            drawPackages(drawing, box, opened);
        }
    }

    private @Nullable ModuleNode opened() {
        String name = viewpoint.opened();
        return name == null ? null : graph.nodes().get(name);
    }

    /** Draws the legend, and returns the room for tiles. */
    private static Box belowLegend(Drawing drawing, Box box, List<Drawing.Key> keys, String remark) {
        Box below = drawing.legend(box, keys, remark).inset(9, 0);
        return below.top(below.height() - 8);
    }

    private String remark(String usual) {
        return graph.recorded().sketchy() ? ModuleWording.SKETCHY_IN_SHORT : usual;
    }

    /** Null while no module is selected. */
    private @Nullable Relations relations() {
        if (viewpoint.focus() instanceof Focus.Module(String name)
                && graph.nodes().get(name) instanceof ModuleNode node) {
            return Relations.of(graph, node);
        }
        return null;
    }

    private void drawModules(Drawing drawing, Box box) {
        ToIntFunction<ModuleNode> size = sizes();
        List<ModuleNode> matching = graph.nodes().values().stream()
                .filter(node -> node.matches(query))
                .sorted(Comparator.comparingInt(size).reversed())
                .toList();
        if (matching.isEmpty()) {
            drawing.empty(box, "No module or exported package matches", "");
            return;
        }
        List<ModuleNode> shown = matching.subList(0, Math.min(MOST_MODULES, matching.size()));
        List<Tile> tiles = shown.stream().map(this::tile).toList();
        Relations relations = relations();
        Box area = moduleLegend(drawing, box, tiles, relations);

        List<String> names = shown.stream().map(ModuleNode::name).toList();
        int[] sizes = shown.stream().mapToInt(size).toArray();
        List<Box> places = MapLayout.places(names, sizes, area);
        if (places.size() < matching.size()) {
            Box room = area.top(area.height() - NOTE_HEIGHT);
            places = MapLayout.places(names, sizes, room);
            String leftOut = Units.count(matching.size() - places.size(), "smaller module");
            drawing.note(leftOut + " not drawn: search to find them", area.below(room.height()));
        }
        for (int i = 0; i < places.size(); i++) {
            drawModule(drawing, places.get(i), shown.get(i), relations);
        }
    }

    private Box moduleLegend(Drawing drawing, Box box, List<Tile> tiles, @Nullable Relations relations) {
        Palette palette = drawing.palette();
        if (relations == null) {
            return belowLegend(
                    drawing,
                    box,
                    Tile.keys(tiles, palette),
                    remark("Largest exporters first. Click one for its edges"));
        }
        List<Drawing.Key> keys = new ArrayList<>(relations.keys(palette));
        keys.addAll(Tile.markKey(tiles, palette));
        return belowLegend(drawing, box, keys, relations.remark());
    }

    /** The class path can hold thousands of packages, so an unnamed module weighs no more than the largest named one. */
    private ToIntFunction<ModuleNode> sizes() {
        int mostPackages = graph.nodes().values().stream()
                .filter(node -> node.module().named())
                .mapToInt(node -> node.exports().size())
                .max()
                .orElse(1);
        return node -> Math.min(mostPackages, node.exports().size());
    }

    private List<String> counts(ModuleNode node) {
        int packages = node.exports().size();
        int qualified = node.qualifiedCount();
        return graph.recorded().sketchy()
                ? List.of("exports to " + Units.count(node.packagesByTarget().size(), "module") + " or more")
                : List.of((packages - qualified) + " to everyone", qualified + " qualified");
    }

    private Tile tile(ModuleNode node) {
        int packages = node.exports().size();
        boolean flagged = graph.flags().stream().anyMatch(flag -> flag.module().equals(node.name()));
        List<String> notes = packages == 0 ? List.of() : counts(node);
        double qualifiedShare = node.qualifiedCount() / (double) Math.max(1, packages);
        return new Tile(node.kind(), node.name(), notes, qualifiedShare, flagged);
    }

    private void drawModule(Drawing drawing, Box place, ModuleNode node, @Nullable Relations relations) {
        Box tile = relations == null
                ? tile(node).draw(drawing, place)
                : tile(node).draw(drawing, place, relations.colours(node, drawing.palette()));
        drawing.probe(tile, (_, _) -> new Hit(tooltip(node, relations), new Focus.Module(node.name())));
    }

    private String tooltip(ModuleNode node, @Nullable Relations relations) {
        String version = node.module().version();
        List<String> lines = new ArrayList<>();
        lines.add(version == null ? node.name() : node.name() + " " + version);
        lines.add((graph.recorded().sketchy() ? "It " : "Packages: ") + String.join(", ", counts(node)));
        if (relations != null) {
            lines.addAll(relations.describe(node));
        }
        lines.add("Double-click to open");
        return String.join("\n", lines);
    }

    /** The packages stand in a grid, column by column. */
    private void drawPackages(Drawing drawing, Box box, ModuleNode node) {
        boolean moduleMatches = Names.contains(node.name(), query);
        List<String> matching = node.exports().keySet().stream()
                .filter(name -> moduleMatches || Names.contains(name, query))
                .toList();
        List<Tile> tiles = matching.stream()
                .limit(MOST_TILES)
                .map(name -> packageTile(node, name))
                .toList();
        Box area = belowLegend(drawing, box, Tile.keys(tiles, drawing.palette()), remark(""));
        String heading = node.name() + ": "
                + (graph.recorded().sketchy()
                        ? "packages below these parents"
                        : Units.count(matching.size(), "exported package"));
        if (matching.size() > MOST_TILES) {
            heading += ", of which the first " + MOST_TILES + " are drawn";
        }
        drawing.text(
                heading,
                area.top(HEADING_HEIGHT - 2),
                TextStyle.of(drawing.palette().text()).sized(13).bold());
        int count = tiles.size();
        int columns = packageColumns(count, area);
        int rows = Math.max(1, Math.ceilDiv(count, columns));
        double height = Math.min(HIGHEST_PACKAGE_TILE, (area.height() - HEADING_HEIGHT) / rows);
        for (int i = 0; i < count; i++) {
            int column = i / rows;
            int row = i % rows;
            double x = area.x() + column * area.width() / columns;
            double y = area.y() + HEADING_HEIGHT + row * height;
            Tile tile = tiles.get(i);
            Box filled = tile.draw(drawing, new Box(x, y, area.width() / columns, height));
            drawing.probe(
                    filled,
                    (_, _) -> new Hit(tile.title() + "\n" + tile.notes().getFirst(), new Focus.Module(node.name())));
        }
    }

    /** As many as fit at the usual width, or more if the tiles would be too low. */
    private static int packageColumns(int packages, Box area) {
        double usableHeight = Math.max(LOWEST_PACKAGE_TILE, area.height() - HEADING_HEIGHT - LOWEST_PACKAGE_TILE);
        double needed = Math.ceil(packages * LOWEST_PACKAGE_TILE / usableHeight);
        return (int) Math.max(1, Math.max(area.width() / PACKAGE_COLUMN_WIDTH, needed));
    }

    private Tile packageTile(ModuleNode node, String name) {
        SortedSet<String> targets = requireNonNull(node.exports().get(name));
        String audience = "to " + (targets.isEmpty() ? "everyone" : String.join(", ", targets));
        boolean flagged = graph.flags().stream().anyMatch(flag -> name.equals(flag.packageName()));
        double qualifiedShare = targets.isEmpty() ? 0 : 1;
        return new Tile(node.kind(), name, List.of(audience), qualifiedShare, flagged);
    }
}
