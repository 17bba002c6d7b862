package contrail.views.pages.flame;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.topics.stacks.HeatGrid;
import contrail.model.topics.stacks.HeatMap;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A heat map in which time runs down each column, and from column to column.
 *
 * @param scope its range is marked
 */
record HeatChart(Scope scope, HeatMap map) implements Chart {
    private static final double GUTTER = 58;
    private static final double RIGHT_MARGIN = 10;
    private static final double RULER_HEIGHT = 18;
    private static final double LABEL_HEIGHT = 12;
    private static final double LABEL_WIDTH = 84;
    private static final int MOST_SHADES = 5;
    private static final int FEWEST_SHADES = 2;
    /** The shades divide the weights up to this quantile, so that one outlier does not make all else pale. */
    private static final double SCALE_QUANTILE = 0.98;
    /** Cells at least this large have a line between them. */
    private static final double SMALLEST_SPACED_CELL = 6;

    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    /** Each shade stands for one step more than the one before, and the last for all that is above. */
    private record Scale(int shades, long step) {
        static Scale upTo(long top) {
            int shades = Math.clamp(top, FEWEST_SHADES, MOST_SHADES);
            return new Scale(shades, Math.ceilDiv(top, shades));
        }

        int shadeOf(long weight) {
            return (int) Math.min(shades, Math.ceilDiv(weight, step));
        }
    }

    /** The part of a chart's box that the cells take. */
    static Box plot(Box box) {
        return new Box(
                box.x() + GUTTER,
                box.y() + Drawing.LEGEND_HEIGHT,
                Math.max(1, box.width() - GUTTER - RIGHT_MARGIN),
                Math.max(1, box.height() - Drawing.LEGEND_HEIGHT - RULER_HEIGHT));
    }

    @Override
    public String title() {
        return "Heat map: " + map.measure();
    }

    /** The cell at a point of the chart's box, or the nearest. */
    int cellAt(Box box, double x, double y) {
        Box plot = plot(box);
        HeatGrid grid = map.grid();
        int column = Math.clamp((long) ((x - plot.x()) / plot.width() * grid.columns()), 0, grid.columns() - 1);
        int row = Math.clamp((long) ((y - plot.y()) / plot.height() * grid.rows()), 0, grid.rows() - 1);
        return column * grid.rows() + row;
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        long top = map.quantile(SCALE_QUANTILE);
        if (top == 0) {
            FlameChart.drawEmpty(drawing, box, scope, map.measure());
            return;
        }
        Scale scale = Scale.upTo(top);
        Box plot = plot(box);
        drawing.legend(
                box,
                keys(drawing.palette(), scale),
                "A cell is " + offset(map.grid().cellNanos()));
        drawCells(drawing, plot, scale);
        drawRowLabels(drawing, plot);
        drawColumnLabels(drawing, plot);
        drawSelection(drawing, plot);
        drawing.probe(plot, (x, y) -> hit(drawing.display(), cellAt(box, x, y)));
    }

    private List<Drawing.Key> keys(Palette palette, Scale scale) {
        List<Drawing.Key> keys = new ArrayList<>();
        for (int shade = 1; shade < scale.shades; shade++) {
            keys.add(new Drawing.Key("≤ " + map.measure().format(shade * scale.step), colour(palette, shade, scale)));
        }
        keys.add(new Drawing.Key("More", colour(palette, scale.shades, scale)));
        return keys;
    }

    private int colour(Palette palette, int shade, Scale scale) {
        boolean isLostTime = map.measure() == Measure.BLOCKED || map.measure() == Measure.STALLED;
        int full = isLostTime ? palette.state(ThreadState.BLOCKED) : palette.accent();
        return shade == 0 ? palette.panel() : palette.tint(full, shade / (double) scale.shades);
    }

    /** Cells outside the recording stay blank. */
    private void drawCells(Drawing drawing, Box plot, Scale scale) {
        HeatGrid grid = map.grid();
        TimeRange span = scope.recording().span();
        double columnGap = plot.width() / grid.columns() >= SMALLEST_SPACED_CELL ? 1 : 0;
        double rowGap = plot.height() / grid.rows() >= SMALLEST_SPACED_CELL ? 1 : 0;
        for (int cell = grid.cellAt(span.startNanos()); cell <= grid.cellAt(span.endNanos()); cell++) {
            int shade = scale.shadeOf(map.weight(cell));
            int row = cell % grid.rows();
            Box area = area(plot, cell / grid.rows(), row, row + 1);
            drawing.fill(
                    area.x(),
                    area.y(),
                    area.width() - columnGap,
                    area.height() - rowGap,
                    colour(drawing.palette(), shade, scale));
        }
    }

    private void drawRowLabels(Drawing drawing, Box plot) {
        long columnNanos = map.grid().columnNanos();
        Box first = new Box(plot.x() - GUTTER, plot.y(), GUTTER - 6, LABEL_HEIGHT);
        drawing.noteRight("+0", first);
        drawing.noteRight(
                "+" + offset(columnNanos / 2),
                new Box(first.x(), plot.middle() - LABEL_HEIGHT / 2, first.width(), LABEL_HEIGHT));
        drawing.noteRight(
                "+" + offset(columnNanos),
                new Box(first.x(), plot.bottom() - LABEL_HEIGHT, first.width(), LABEL_HEIGHT));
    }

    /** In the largest unit that gives a whole number. */
    private static String offset(long nanos) {
        for (TimeUnit unit : List.of(TimeUnit.HOURS, TimeUnit.MINUTES)) {
            if (nanos % unit.toNanos(1) == 0) {
                return nanos / unit.toNanos(1) + (unit == TimeUnit.HOURS ? " h" : " min");
            }
        }
        return nanos % SECOND == 0 ? nanos / SECOND + " s" : TimeUnit.NANOSECONDS.toMillis(nanos) + " ms";
    }

    private void drawColumnLabels(Drawing drawing, Box plot) {
        HeatGrid grid = map.grid();
        int every = (int) Math.ceil(LABEL_WIDTH * grid.columns() / plot.width());
        for (int column = 0; column < grid.columns(); column += every) {
            double x = area(plot, column, 0, 1).x();
            String label = columnLabel(drawing.display(), grid.startNanos() + column * grid.columnNanos());
            if (x + 3 + TextStyle.noteWidth(label) < plot.right()) {
                drawing.fill(x, plot.bottom(), 1, 5, drawing.palette().border());
                drawing.note(label, new Box(x + 3, plot.bottom(), LABEL_WIDTH, RULER_HEIGHT));
            }
        }
    }

    private String columnLabel(DisplayOptions display, long nanos) {
        if (display.clockTime()) {
            return display.time(nanos).replaceFirst("\\.000$", "");
        }
        return offset(nanos - scope.recording().span().startNanos()).replaceFirst("^0 h$", "0 s");
    }

    /** Veils what is not selected, and outlines the rest. */
    private void drawSelection(Drawing drawing, Box plot) {
        HeatGrid grid = map.grid();
        TimeRange range = scope.range();
        if (scope.isWholeTime()) {
            return;
        }
        int veil = Palette.translucent(drawing.palette().background(), 0.6);
        if (!grid.range().touches(range)) {
            drawing.fill(plot, veil);
            return;
        }
        int first = grid.cellAt(range.startNanos());
        int last = grid.cellAt(range.endNanos());
        Box start = area(plot, first / grid.rows(), first % grid.rows(), grid.rows());
        Box end = area(plot, last / grid.rows(), 0, last % grid.rows() + 1);
        drawing.fill(plot.x(), plot.y(), start.x() - plot.x(), plot.height(), veil);
        drawing.fill(start.x(), plot.y(), start.width(), start.y() - plot.y(), veil);
        drawing.fill(end.x(), end.bottom(), end.width(), plot.bottom() - end.bottom(), veil);
        drawing.fill(end.right(), plot.y(), plot.right() - end.right(), plot.height(), veil);
        int ink = drawing.palette().text();
        if (first / grid.rows() == last / grid.rows()) {
            drawing.outline(new Box(start.x(), start.y(), start.width(), end.bottom() - start.y()), 1, ink);
        } else {
            drawing.line(
                    ink,
                    1,
                    false,
                    start.x(),
                    start.y(),
                    start.right(),
                    start.y(),
                    start.right(),
                    plot.y(),
                    end.right(),
                    plot.y(),
                    end.right(),
                    end.bottom(),
                    end.x(),
                    end.bottom(),
                    end.x(),
                    plot.bottom(),
                    start.x(),
                    plot.bottom(),
                    start.x(),
                    start.y());
        }
    }

    /** Some rows of one column, on whole pixels. */
    private Box area(Box plot, int column, int fromRow, int toRow) {
        HeatGrid grid = map.grid();
        double left = Math.floor(plot.x() + plot.width() * column / grid.columns());
        double right = Math.floor(plot.x() + plot.width() * (column + 1) / grid.columns());
        double top = Math.floor(plot.y() + plot.height() * fromRow / grid.rows());
        double bottom = Math.floor(plot.y() + plot.height() * toRow / grid.rows());
        return new Box(left, top, right - left, bottom - top);
    }

    private Hit hit(DisplayOptions display, int cell) {
        TimeRange time = map.grid().between(cell, cell);
        boolean isRecorded = scope.recording().span().touches(time);
        String weight = isRecorded ? map.measure().format(map.weight(cell)) : "Not recorded";
        return new Hit(
                weight + "\n" + display.time(time.startNanos()) + " to " + display.time(time.endNanos() + 1)
                        + "\nDrag to select",
                null);
    }
}
