package contrail.views.pages.modules;

import static java.util.Objects.requireNonNull;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.topics.modules.ExportBundle;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleNode;
import contrail.model.topics.modules.ModuleWording;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who exports what to whom: exporters on the left, packages in the middle, and those that get them on the right. */
record ExportMap(
        Scope scope,
        ModuleGraph graph,
        List<ExportBundle> bundles,
        @Nullable String selected,
        int firstRow) implements Chart {
    static final double LOWEST_ROW = 26;
    private static final double HIGHEST_ROW = 58;
    private static final double HEADING_HEIGHT = 20;
    private static final double LOWEST_TARGET = 19;
    private static final double WIDEST_MODULE = 270;
    private static final int MOST_IN_TOOLTIP = 20;
    private static final int CURVE_POINTS = 17;

    /** The left edges of the three columns, and their widths. */
    private record Columns(
            double exporters, double packages, double targets, double moduleWidth, double packagesWidth) {
        static Columns in(Box box) {
            double module = Math.min(WIDEST_MODULE, box.width() * 0.22);
            double packages = (box.width() - 2 * module) * 0.62;
            return new Columns(box.x(), box.x() + module + 18, box.right() - module, module, packages);
        }
    }

    static ExportMap of(Scope scope, ExportBundle.Choice choice) {
        ModuleGraph graph = ModuleGraph.of(scope.recording());
        return new ExportMap(scope, graph, ExportBundle.of(graph, choice), choice.module(), 0);
    }

    static int visibleRows(double height) {
        return (int) Math.max(1, (height - Drawing.LEGEND_HEIGHT - 2 * HEADING_HEIGHT) / LOWEST_ROW);
    }

    ExportMap from(int row) {
        return new ExportMap(scope, graph, bundles, selected, row);
    }

    @Override
    public String title() {
        return selected == null ? "Module exports" : "Exports from and to " + selected;
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (bundles.isEmpty()) {
            boolean hasNone = graph.recorded().exports().isEmpty();
            drawing.empty(
                    box,
                    hasNone ? "Module exports: not recorded" : "No export matches",
                    hasNone
                            ? "Drop the JDK's folder or the modular jars on the window. "
                                    + scope.facts()
                                            .coverage(Topic.MODULE_EXPORTS)
                                            .advice()
                            : "");
            return;
        }
        List<ExportBundle> shown = bundles.stream()
                .skip(Math.min(firstRow, bundles.size() - 1))
                .limit(visibleRows(box.height()))
                .toList();
        Box area = drawing.legend(box, keys(drawing.palette()), remark()).inset(10, 0);
        Columns columns = Columns.in(area);
        drawing.note("This module…", new Box(columns.exporters, area.y(), columns.moduleWidth, HEADING_HEIGHT));
        drawing.note(
                "gives these packages…", new Box(columns.packages, area.y(), columns.packagesWidth, HEADING_HEIGHT));
        drawing.note("to these", new Box(columns.targets, area.y(), columns.moduleWidth, HEADING_HEIGHT));
        Box body = area.below(HEADING_HEIGHT).top(area.height() - 2 * HEADING_HEIGHT);
        double rowHeight = Math.floor(Math.min(HIGHEST_ROW, body.height() / shown.size()));
        Map<String, Box> targets = placeTargets(shown, columns, body, rowHeight);
        for (int row = 0; row < shown.size(); row++) {
            drawBundle(
                    drawing,
                    shown.get(row),
                    columns,
                    body.below(row * rowHeight).top(rowHeight),
                    targets);
        }
        drawExporters(drawing, shown, columns, body, rowHeight);
        targets.forEach((name, place) -> drawModule(drawing, name, place));
        drawing.note(leftOut(shown, targets.size()), area.below(area.height() - HEADING_HEIGHT));
    }

    private String remark() {
        if (graph.recorded().exports().isEmpty()) {
            return "Exports are not recorded. For them, drop the JDK's folder or the jars on Contrail";
        }
        return graph.recorded().sketchy() ? ModuleWording.SKETCHY_IN_SHORT : "";
    }

    private String leftOut(List<ExportBundle> shown, int targets) {
        long unplaced = shown.stream()
                        .flatMap(bundle -> bundle.targets().stream())
                        .distinct()
                        .count()
                - targets;
        return (shown.size() < bundles.size()
                        ? Units.count(shown.size()) + " of " + Units.count(bundles.size(), "row") + ". "
                        : "")
                + (unplaced > 0 ? Units.count(unplaced, "more module") + " on the right, in the tooltips." : "");
    }

    private List<Drawing.Key> keys(Palette palette) {
        Stream<Drawing.Key> ways = bundles.stream()
                .map(ExportBundle::way)
                .distinct()
                .sorted()
                .map(way -> new Drawing.Key(way.label(), colour(way, palette)));
        return Stream.concat(
                        ways,
                        bundles.stream()
                                .filter(ExportBundle::isDescribed)
                                .limit(1)
                                .map(_ -> Drawing.Key.dashed("From a descriptor", palette.muted())))
                .toList();
    }

    /** Each stands as near to the middle of its rows as the others let it, so that few edges cross. */
    private static Map<String, Box> placeTargets(
            List<ExportBundle> shown, Columns columns, Box body, double rowHeight) {
        Map<String, IntSummaryStatistics> rows = new LinkedHashMap<>();
        for (int row = 0; row < shown.size(); row++) {
            for (String target : shown.get(row).targets()) {
                rows.computeIfAbsent(target, _ -> new IntSummaryStatistics()).accept(row);
            }
        }
        List<String> names = rows.keySet().stream()
                .limit((long) (body.height() / LOWEST_TARGET))
                .sorted(Comparator.comparingDouble(
                        name -> requireNonNull(rows.get(name)).getAverage()))
                .toList();
        double height = Math.floor(Math.min(rowHeight, body.height() / Math.max(1, names.size())));
        Map<String, Box> places = new LinkedHashMap<>();
        double top = body.y();
        for (int i = 0; i < names.size(); i++) {
            double wanted =
                    body.y() + (requireNonNull(rows.get(names.get(i))).getAverage() + 0.5) * rowHeight - height / 2;
            top = Math.floor(Math.max(top, Math.min(wanted, body.bottom() - (names.size() - i) * height)));
            places.put(
                    names.get(i),
                    new Box(columns.targets, top, columns.moduleWidth, height).inset(0, height < LOWEST_ROW ? 1 : 3));
            top += height;
        }
        return places;
    }

    private void drawBundle(Drawing drawing, ExportBundle bundle, Columns columns, Box row, Map<String, Box> targets) {
        Palette palette = drawing.palette();
        int colour = colour(bundle.way(), palette);
        double width = bundle.way().isArgument() ? 2.5 : 1.3;
        Box pill = new Box(columns.packages, row.y(), columns.packagesWidth, row.height()).inset(0, 3);
        drawing.line(
                colour,
                width,
                bundle.isDescribed(),
                columns.exporters + columns.moduleWidth,
                pill.middle(),
                pill.x(),
                pill.middle());
        bundle.targets().stream()
                .map(targets::get)
                .filter(Objects::nonNull)
                .forEach(target -> drawing.arrow(
                        colour,
                        width,
                        bundle.isDescribed(),
                        curve(pill.right(), pill.middle(), target.x(), target.middle())));
        drawing.rounded(pill, 5, palette.tint(colour, bundle.way().isArgument() ? 0.3 : 0.13));
        String count = bundle.packages().isEmpty()
                ? withoutPackages(bundle)
                : Units.count(bundle.packages().size(), "package");
        String names = bundle.packages().stream().limit(MOST_IN_TOOLTIP).collect(Collectors.joining(", "));
        String way = bundle.way().isArgument() ? bundle.way().label() + " " : "";
        if (bundle.way() == ExportBundle.Way.UNQUALIFIED
                && !bundle.packages().isEmpty()
                && !bundle.targets().contains(ExportBundle.EVERYONE)) {
            way = "To all that read it: ";
        }
        if (pill.height() >= 2 * TextStyle.USUAL_SIZE + 10) {
            drawTwoLines(
                    drawing,
                    pill,
                    bundle.packages().size() == 1 ? way + names : way + count,
                    bundle.packages().size() == 1 ? bundle.way().label() : names,
                    bundle.way().isArgument());
        } else {
            String counted = names.isEmpty() ? count : count + ": " + names;
            drawing.text(
                    way + (bundle.packages().size() == 1 ? names : counted),
                    pill.inset(8, 0),
                    TextStyle.of(palette.text()).boldIf(bundle.way().isArgument()));
        }
        drawing.probe(pill, (_, _) -> new Hit(tooltip(bundle), focusOn(bundle.exporter())));
    }

    private String withoutPackages(ExportBundle bundle) {
        int readers = graph.nodes().get(bundle.exporter()) instanceof ModuleNode node
                ? node.readBy().size()
                : 0;
        return "Packages not recorded" + (readers == 0 ? "" : "; read by " + Units.count(readers, "module"));
    }

    private static String tooltip(ExportBundle bundle) {
        String source = bundle.isDescribed() ? "its descriptor" : "the recording";
        return bundle.exporter() + " to " + String.join(", ", bundle.targets()) + "\n"
                + bundle.way().label() + ", known from " + (bundle.way().isArgument() ? "the JVM's arguments" : source)
                + "\n" + bundle.packages().stream().limit(MOST_IN_TOOLTIP).collect(Collectors.joining("\n"))
                + (bundle.packages().size() > MOST_IN_TOOLTIP ? "\n…" : "");
    }

    private void drawExporters(Drawing drawing, List<ExportBundle> shown, Columns columns, Box body, double rowHeight) {
        int first = 0;
        for (int row = 1; row <= shown.size(); row++) {
            if (row == shown.size()
                    || !shown.get(row).exporter().equals(shown.get(first).exporter())) {
                drawModule(
                        drawing,
                        shown.get(first).exporter(),
                        new Box(
                                        columns.exporters,
                                        body.y() + first * rowHeight,
                                        columns.moduleWidth,
                                        (row - first) * rowHeight)
                                .inset(0, 3));
                first = row;
            }
        }
    }

    private void drawModule(Drawing drawing, String name, Box place) {
        Palette palette = drawing.palette();
        ModuleNode.Kind kind = ExportBundle.kindOf(name, graph);
        boolean isOwn = kind != ModuleNode.Kind.JDK && !name.equals(ExportBundle.EVERYONE);
        drawing.rounded(place, 5, isOwn ? palette.tint(palette.state(ThreadState.RUNNING), 0.24) : palette.grid());
        if (name.equals(selected)) {
            drawing.outline(place, 1.5, palette.accent());
        }
        String note = note(name);
        if (place.height() >= 2 * TextStyle.USUAL_SIZE + 10 && !note.isEmpty()) {
            drawTwoLines(
                    drawing,
                    place,
                    fitted(
                            name.replaceFirst("^unnamed \\(.*", "unnamed"),
                            TextStyle.of(0).bold(),
                            place.width() - 16),
                    note,
                    true);
        } else {
            TextStyle style = TextStyle.of(palette.text()).boldIf(isOwn);
            drawing.text(fitted(name, style, place.width() - 16), place.inset(8, 0), style);
        }
        drawing.probe(place, (_, _) -> new Hit((name + "\n" + note).strip(), focusOn(name)));
    }

    /** The end of a module's name tells it from its neighbours, so its first parts give way. */
    private static String fitted(String name, TextStyle style, double width) {
        String shown = name;
        while (style.width(shown) > width && shown.indexOf('.') > 0) {
            shown = "…" + shown.substring(shown.indexOf('.') + 1);
        }
        return shown;
    }

    private String note(String name) {
        if (name.equals(ExportBundle.JDK)) {
            return Units.count(
                            graph.nodes().values().stream()
                                    .filter(node -> node.kind() == ModuleNode.Kind.JDK)
                                    .count(),
                            "module")
                    + ", folded";
        }
        if (graph.nodes().get(name) instanceof ModuleNode node) {
            String loader = node.module().loader();
            return Stream.of(node.module().version(), loader == null ? null : "loader " + loader)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(" · "));
        }
        return name.equals(ModuleExports.ALL_UNNAMED) ? "the class path" : "";
    }

    private static void drawTwoLines(Drawing drawing, Box place, String first, String second, boolean isBold) {
        Box line = new Box(place.x() + 8, place.middle() - 16, place.width() - 16, 16);
        drawing.text(first, line, TextStyle.of(drawing.palette().text()).boldIf(isBold));
        drawing.note(second, new Box(line.x(), line.bottom(), line.width(), line.height()));
    }

    private @Nullable Focus focusOn(String name) {
        return graph.nodes().containsKey(name) ? new Focus.Module(name) : null;
    }

    /** It leaves and arrives level. */
    private static double[] curve(double fromX, double fromY, double toX, double toY) {
        double[] points = new double[2 * CURVE_POINTS + 2];
        double bendEnd = toX - 10;
        for (int i = 0; i < CURVE_POINTS; i++) {
            double along = i / (CURVE_POINTS - 1.0);
            points[2 * i] = fromX + along * (bendEnd - fromX);
            points[2 * i + 1] = fromY + along * along * (3 - 2 * along) * (toY - fromY);
        }
        points[2 * CURVE_POINTS] = toX;
        points[2 * CURVE_POINTS + 1] = toY;
        return points;
    }

    private static int colour(ExportBundle.Way way, Palette palette) {
        return switch (way) {
            case ADD_OPENS -> palette.danger();
            case ADD_EXPORTS -> palette.grew();
            case OPENS -> palette.series(3);
            case QUALIFIED -> palette.accent();
            case UNQUALIFIED -> palette.muted();
        };
    }
}
