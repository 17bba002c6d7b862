package contrail.views.pages.modules;

import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.topics.modules.ExportMatrix;
import contrail.model.topics.modules.ModuleWording;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Qualified exports: a row per target, a column per exporter, and the number of packages where they meet. */
record MatrixChart(Scope scope, ExportMatrix matrix, Viewpoint viewpoint) implements ModuleChart {
    static final int ROW_HEIGHT = 19;

    private static final int HEADER_HEIGHT = 62;
    private static final int HEADER_LINES = 4;
    private static final double HEADER_LINE_HEIGHT = 14;
    private static final int LABEL_WIDTH = 200;
    private static final int NARROWEST_COLUMN = 58;
    private static final int WIDEST_COLUMN = 110;
    private static final int MOST_PACKAGES_IN_TOOLTIP = 14;
    private static final Pattern AFTER_DOT = Pattern.compile("(?<=\\.)");

    private record Column(String exporter, double x, double width) {}

    static int visibleRows(double height) {
        return (int) Math.max(0, (height - Drawing.LEGEND_HEIGHT - HEADER_HEIGHT) / ROW_HEIGHT);
    }

    @Override
    public ModuleChart seenFrom(Viewpoint other) {
        return new MatrixChart(scope, matrix, other);
    }

    @Override
    public String title() {
        return "Qualified exports";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (matrix.rows().isEmpty()) {
            drawing.empty(box, scope, Topic.MODULE_EXPORTS);
            return;
        }
        Palette palette = drawing.palette();
        List<Column> columns = columns(box);
        Drawing.Key key = new Drawing.Key(
                isSketchy()
                        ? "The column's module exports at least this many packages to the row's"
                        : "Packages that the column's module exports to the row's",
                palette.tint(palette.user(), 0.6));
        Box area = drawing.legend(box, List.of(key), remark(columns.size()));
        columns.forEach(column -> drawHeader(drawing, area, column));
        Box rest = area.below(HEADER_HEIGHT);
        int endRow = Math.min(matrix.rows().size(), viewpoint.firstRow() + visibleRows(box.height()));
        for (int row = viewpoint.firstRow(); row < endRow; row++) {
            drawRow(drawing, rest.top(ROW_HEIGHT), matrix.rows().get(row), columns);
            rest = rest.below(ROW_HEIGHT);
        }
    }

    /** As many of the exporters as fit. */
    private List<Column> columns(Box box) {
        double room = box.width() - LABEL_WIDTH;
        int count =
                Math.clamp((long) room / NARROWEST_COLUMN, 1, matrix.exporters().size());
        double width = Math.min(WIDEST_COLUMN, Math.floor((room - 8) / count));
        return IntStream.range(0, count)
                .mapToObj(i -> new Column(matrix.exporters().get(i), box.x() + LABEL_WIDTH + i * width, width))
                .toList();
    }

    private boolean isSketchy() {
        return scope.facts().modules().sketchy();
    }

    private String remark(int shownExporters) {
        int all = matrix.exporters().size();
        if (shownExporters == all) {
            return isSketchy() ? ModuleWording.SKETCHY_IN_SHORT : "";
        }
        return "The " + shownExporters + " of " + all + " exporters with most targets: search for others";
    }

    /** The name is broken at its dots, and stands on the bottom of the header. */
    private void drawHeader(Drawing drawing, Box area, Column column) {
        String name = column.exporter;
        Box header = new Box(column.x, area.y(), column.width, HEADER_HEIGHT);
        TextStyle style = TextStyle.small(drawing.palette().text())
                .boldIf(viewpoint.isFocused(name))
                .centred();
        String[] lines = AFTER_DOT.split(name, HEADER_LINES);
        Box rest = header.below(HEADER_HEIGHT - 4 - HEADER_LINE_HEIGHT * lines.length);
        for (String line : lines) {
            drawing.text(line, rest.top(HEADER_LINE_HEIGHT).inset(2, 0), style);
            rest = rest.below(HEADER_LINE_HEIGHT);
        }
        drawing.fill(header.x(), header.y(), 1, area.height(), drawing.palette().grid());
        drawing.probe(header, (_, _) -> new Hit(name, new Focus.Module(name)));
    }

    private void drawRow(Drawing drawing, Box line, ExportMatrix.Row row, List<Column> columns) {
        Palette palette = drawing.palette();
        String target = row.target();
        Box label = new Box(line.x() + 10, line.y(), LABEL_WIDTH - 14, ROW_HEIGHT);
        drawing.fill(line.top(1), palette.grid());
        drawing.text(target, label, TextStyle.of(palette.text()).boldIf(viewpoint.isFocused(target)));
        drawing.probe(label, (_, _) -> new Hit(target, new Focus.Module(target)));
        for (Column column : columns) {
            List<String> packages = row.packagesFrom(column.exporter);
            if (!packages.isEmpty()) {
                Box cell = new Box(column.x + 1, line.y() + 1, column.width - 1, ROW_HEIGHT - 1);
                int colour = palette.tint(palette.user(), Math.min(1, 0.25 + packages.size() * 0.06));
                drawing.fill(cell, colour);
                drawing.text(
                        Integer.toString(packages.size()),
                        cell,
                        TextStyle.small(Palette.on(colour)).centred());
                drawing.probe(cell, (_, _) -> hit(column.exporter, target, packages));
            }
        }
    }

    private static Hit hit(String exporter, String target, List<String> packages) {
        String listed = packages.stream().limit(MOST_PACKAGES_IN_TOOLTIP).collect(Collectors.joining("\n"));
        String more = packages.size() > MOST_PACKAGES_IN_TOOLTIP ? "\n…" : "";
        return new Hit(exporter + " exports to " + target + ":\n" + listed + more, new Focus.Module(exporter));
    }
}
