package contrail.views.pages.modules;

import static java.util.Objects.requireNonNull;

import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.facts.Topic;
import contrail.model.modules.ModuleGraph;
import contrail.model.modules.ModuleNode;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A tile per module, sized by its exported packages; or, for an opened module, a tile per package.
 *
 * @param query only modules or packages that contain it are drawn
 */
record MapChart(Scope scope, ModuleGraph graph, String query, Viewpoint viewpoint) implements ModuleChart {
    private static final int MOST_TILES = 160;
    /** Added to each module's number of packages, so that every tile has room for its name. */
    private static final int BASE_WEIGHT = 8;

    private static final int PACKAGE_COLUMN_WIDTH = 230;
    private static final int LOWEST_PACKAGE_TILE = 18;
    private static final int HIGHEST_PACKAGE_TILE = 40;
    private static final int HEADING_HEIGHT = 24;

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
        Box belowLegend =
                drawing.legend(box, Tile.keys(drawing.palette()), remark()).inset(9, 0);
        Box area = belowLegend.top(belowLegend.height() - 8);
        ModuleNode opened = opened();
        if (opened == null) {
            drawModules(drawing, area);
        } else {
            drawPackages(drawing, area, opened);
        }
    }

    private @Nullable ModuleNode opened() {
        String name = viewpoint.opened();
        return name == null ? null : graph.nodes().get(name);
    }

    private String remark() {
        if (graph.recorded().qualifiedOnly()) {
            return "This VM records only qualified exports";
        }
        return opened() == null ? "Area: exported packages" : "";
    }

    private void drawModules(Drawing drawing, Box area) {
        ToDoubleFunction<ModuleNode> weight = weights();
        List<ModuleNode> matching = graph.nodes().values().stream()
                .filter(node -> node.matches(query))
                .sorted(Comparator.comparingDouble(weight).reversed())
                .toList();
        if (matching.isEmpty()) {
            drawing.empty(area, "No module or exported package matches", "");
            return;
        }
        List<ModuleNode> shown = matching.subList(0, Math.min(MOST_TILES, matching.size()));
        Box room = area;
        if (shown.size() < matching.size()) {
            room = area.top(area.height() - 20);
            String leftOut = Units.count(matching.size() - shown.size(), "smaller module");
            drawing.note(leftOut + " not drawn: search to find them", area.below(room.height()));
        }
        List<Box> places = Treemap.tile(shown.stream().mapToDouble(weight).toArray(), room);
        for (int i = 0; i < shown.size(); i++) {
            drawModule(drawing, places.get(i), shown.get(i));
        }
    }

    /** The class path can hold thousands of packages, so an unnamed module weighs no more than the largest named one. */
    private ToDoubleFunction<ModuleNode> weights() {
        int mostPackages = graph.nodes().values().stream()
                .filter(node -> node.module().named())
                .mapToInt(node -> node.exports().size())
                .max()
                .orElse(1);
        return node -> Math.min(mostPackages, node.exports().size()) + BASE_WEIGHT;
    }

    private void drawModule(Drawing drawing, Box place, ModuleNode node) {
        int packages = node.exports().size();
        int qualified = node.qualifiedCount();
        List<String> counts = graph.recorded().qualifiedOnly()
                ? List.of(packages + " qualified")
                : List.of((packages - qualified) + " to everyone", qualified + " qualified");
        boolean flagged = graph.flags().stream().anyMatch(flag -> flag.module().equals(node.name()));
        List<String> notes = packages == 0 ? List.of() : counts;
        double qualifiedShare = qualified / (double) Math.max(1, packages);
        Box tile = new Tile(node.kind(), node.name(), notes, qualifiedShare, flagged).draw(drawing, place);
        if (viewpoint.isFocused(node.name())) {
            drawing.outline(tile.inset(1, 1), 2, drawing.palette().accent());
        }
        drawing.probe(tile, (_, _) -> {
            String version = node.module().version();
            String heading = version == null ? node.name() : node.name() + " " + version;
            String tooltip = heading + "\nPackages: " + String.join(", ", counts) + "\nDouble-click to open";
            return new Hit(tooltip, new Focus.Module(node.name()));
        });
    }

    /** The packages stand in a grid, column by column. */
    private void drawPackages(Drawing drawing, Box area, ModuleNode node) {
        boolean moduleMatches = Names.contains(node.name(), query);
        List<String> matching = node.exports().keySet().stream()
                .filter(name -> moduleMatches || Names.contains(name, query))
                .toList();
        String heading = node.name() + ": " + Units.count(matching.size(), "exported package");
        if (matching.size() > MOST_TILES) {
            heading += ", of which the first " + MOST_TILES + " are drawn";
        }
        drawing.text(
                heading,
                area.top(HEADING_HEIGHT - 2),
                TextStyle.of(drawing.palette().text()).sized(13).bold());
        int count = Math.min(MOST_TILES, matching.size());
        int columns = packageColumns(count, area);
        int rows = Math.max(1, Math.ceilDiv(count, columns));
        double height = Math.min(HIGHEST_PACKAGE_TILE, (area.height() - HEADING_HEIGHT) / rows);
        for (int i = 0; i < count; i++) {
            int column = i / rows;
            int row = i % rows;
            double x = area.x() + column * area.width() / columns;
            double y = area.y() + HEADING_HEIGHT + row * height;
            drawPackage(drawing, new Box(x, y, area.width() / columns, height), node, matching.get(i));
        }
    }

    /** As many as fit at the usual width, or more if the tiles would be too low. */
    private static int packageColumns(int packages, Box area) {
        double usableHeight = Math.max(LOWEST_PACKAGE_TILE, area.height() - HEADING_HEIGHT - LOWEST_PACKAGE_TILE);
        double needed = Math.ceil(packages * LOWEST_PACKAGE_TILE / usableHeight);
        return (int) Math.max(1, Math.max(area.width() / PACKAGE_COLUMN_WIDTH, needed));
    }

    private void drawPackage(Drawing drawing, Box place, ModuleNode node, String name) {
        SortedSet<String> targets = requireNonNull(node.exports().get(name));
        String audience = "to " + (targets.isEmpty() ? "everyone" : String.join(", ", targets));
        boolean flagged = graph.flags().stream().anyMatch(flag -> name.equals(flag.packageName()));
        double qualifiedShare = targets.isEmpty() ? 0 : 1;
        Box tile = new Tile(node.kind(), name, List.of(audience), qualifiedShare, flagged).draw(drawing, place);
        drawing.probe(tile, (_, _) -> new Hit(name + "\n" + audience, new Focus.Module(node.name())));
    }
}
