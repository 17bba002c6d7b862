package contrail.views.pages.modules;

import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.facts.Topic;
import contrail.model.modules.ModuleGraph;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Qualified exports: a row per target, a column per exporter, and the number of packages where they meet. */
record MatrixChart(Scope scope, ModuleGraph graph, String query, int firstRow, Focus focus) implements Chart {
    static final int ROW_HEIGHT = 19;
    static final int HEADER_HEIGHT = 62;

    private static final int LABEL_WIDTH = 200;
    private static final int NARROWEST_COLUMN = 58;

    @Override
    public String title() {
        return "Qualified exports";
    }

    /** By target, then exporter. */
    SortedMap<String, Map<String, List<String>>> cells() {
        SortedMap<String, Map<String, List<String>>> cells = new TreeMap<>();
        graph.nodes()
                .values()
                .forEach(node -> node.packagesByTarget().forEach((target, packages) -> {
                    List<String> matching = packages.stream()
                            .filter(name ->
                                    Stream.of(name, target, node.name()).anyMatch(text -> Names.contains(text, query)))
                            .toList();
                    if (!matching.isEmpty()) {
                        cells.computeIfAbsent(target, _ -> new TreeMap<>()).put(node.name(), matching);
                    }
                }));
        return cells;
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        SortedMap<String, Map<String, List<String>>> cells = cells();
        if (cells.isEmpty()) {
            drawing.empty(box, scope, Topic.MODULE_EXPORTS);
            return;
        }
        Palette palette = drawing.palette();
        List<String> all = cells.values().stream()
                .flatMap(row -> row.keySet().stream())
                .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
        List<String> exporters =
                all.subList(0, Math.clamp((long) (box.width() - LABEL_WIDTH) / NARROWEST_COLUMN, 1, all.size()));
        Box area = drawing.legend(
                box,
                List.of(new Drawing.Key(
                        "Packages that the column's module exports to the row's", palette.tint(palette.user(), 0.6))),
                exporters.size() < all.size()
                        ? "The " + exporters.size() + " of " + all.size()
                                + " exporters with most targets: search for others"
                        : "");
        double width = Math.min(110, Math.floor((box.width() - LABEL_WIDTH - 8) / exporters.size()));
        for (int column = 0; column < exporters.size(); column++) {
            String name = exporters.get(column);
            Box head = new Box(area.x() + LABEL_WIDTH + column * width, area.y(), width, HEADER_HEIGHT);
            String[] parts = name.split("(?<=\\.)", 4);
            for (int i = 0; i < parts.length; i++) {
                drawing.text(
                        parts[i],
                        head.below(HEADER_HEIGHT - 4 - 14.0 * (parts.length - i))
                                .top(14)
                                .inset(2, 0),
                        TextStyle.small(palette.text())
                                .boldIf(focus.equals(new Focus.Module(name)))
                                .centred());
            }
            drawing.fill(head.x(), head.y(), 1, area.height(), palette.grid());
            drawing.probe(head, (_, _) -> new Hit(name, new Focus.Module(name)));
        }
        Box rest = area.below(HEADER_HEIGHT);
        for (Map.Entry<String, Map<String, List<String>>> row : cells.entrySet().stream()
                .skip(firstRow)
                .limit((long) rest.height() / ROW_HEIGHT)
                .toList()) {
            Box label = new Box(rest.x() + 10, rest.y(), LABEL_WIDTH - 14, ROW_HEIGHT);
            drawing.fill(rest.top(1), palette.grid());
            drawing.text(
                    row.getKey(),
                    label,
                    TextStyle.of(palette.text()).boldIf(focus.equals(new Focus.Module(row.getKey()))));
            drawing.probe(label, (_, _) -> new Hit(row.getKey(), new Focus.Module(row.getKey())));
            for (int column = 0; column < exporters.size(); column++) {
                String exporter = exporters.get(column);
                List<String> packages = row.getValue().getOrDefault(exporter, List.of());
                if (!packages.isEmpty()) {
                    Box cell = new Box(
                            rest.x() + LABEL_WIDTH + column * width + 1, rest.y() + 1, width - 1, ROW_HEIGHT - 1);
                    int colour = palette.tint(palette.user(), Math.min(1, 0.25 + packages.size() * 0.06));
                    drawing.fill(cell, colour);
                    drawing.text(
                            Integer.toString(packages.size()),
                            cell,
                            TextStyle.small(Palette.on(colour)).centred());
                    drawing.probe(
                            cell,
                            (_, _) -> new Hit(
                                    exporter + " exports to " + row.getKey() + ":\n"
                                            + packages.stream().limit(14).collect(Collectors.joining("\n"))
                                            + (packages.size() > 14 ? "\n…" : ""),
                                    new Focus.Module(exporter)));
                }
            }
            rest = rest.below(ROW_HEIGHT);
        }
    }
}
