package contrail.views.tools.events;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Throttled;
import contrail.model.data.table.EventTable;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.time.PlotUnit;
import contrail.views.time.Series;
import contrail.views.time.SeriesPlot;
import contrail.views.time.TimeChart;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** One numeric field of an event type over time. */
record FieldChart(Scope marked, TimeRange view, Content content) implements TimeChart {
    /** What is drawn for the selected threads, whatever the zoom. */
    record Content(String type, String field, PlotUnit unit, Series.Shape shape, TimeSeries values, boolean isSample) {
        /** Readings that are closer than this are taken to be about different things, such as two network interfaces. */
        private static final long SAME_ROUND_NANOS = 100_000;

        static Content of(Scope scope, EventTable table, PlottedField field) {
            IntUnaryOperator rowAt = index -> index;
            int size = table.size();
            if (!scope.threads().isAll()) {
                IntArrayList rows = new IntArrayList();
                scope.with(TimeRange.ALWAYS).forEachRow(table, rows::add);
                rowAt = rows::getInt;
                size = rows.size();
            }
            IntUnaryOperator row = rowAt;
            IntToDoubleFunction valueOfRow = field.values(table);
            TimeSeries values = TimeSeries.of(
                    size,
                    index -> table.start(row.applyAsInt(index)),
                    index -> valueOfRow.applyAsDouble(row.applyAsInt(index)));
            Series.Shape shape = areReadings(table) ? Series.Shape.LINE : Series.Shape.POINTS;
            return new Content(
                    table.type().label(),
                    field.label(),
                    field.unit(table),
                    shape,
                    values,
                    Throttled.isSample(scope.facts(), table));
        }

        /** Only readings of one thing may be joined by a line. */
        private static boolean areReadings(EventTable table) {
            return table.longestNanos() == 0
                    && IntStream.range(1, table.size())
                            .allMatch(row -> table.stack(row) == 0
                                    && table.thread(row) == table.thread(0)
                                    && table.start(row) - table.start(row - 1) >= SAME_ROUND_NANOS);
        }
    }

    @Override
    public String title() {
        return content.type + ": " + content.field;
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (content.values.extremes(0, content.values.size()).isEmpty()) {
            drawing.empty(
                    box,
                    content.field + ": no value to plot",
                    marked.threads().isAll() ? "" : "The selected threads have none.");
            return;
        }
        Series series = new Series(content.field, drawing.palette().user(), content.shape, content.values);
        SeriesPlot plot = new SeriesPlot(content.type, content.unit, List.of(series));
        String remark = content.isSample ? "A sample: the JVM throttled these events" : "";
        drawRuled(drawing, box, (axis, rest) -> plot.draw(drawing, axis, rest, remark));
    }
}
