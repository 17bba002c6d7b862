package contrail.views.pages.requests;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Names;
import contrail.model.topics.requests.Request;
import contrail.model.topics.requests.RequestSeries;
import contrail.model.topics.requests.RequestWording;
import contrail.model.topics.requests.Requests;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.time.PlotUnit;
import contrail.views.time.Series;
import contrail.views.time.SeriesPlot;
import contrail.views.time.TimeAxis;
import contrail.views.time.TimeChart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A dot for each request's length, above how many ended in a second. */
record LatencyChart(Scope marked, TimeRange view, Requests requests, RequestSeries series) implements TimeChart {
    private static final double LENGTHS_SHARE = 0.62;

    /** The pointer finds a request from this many pixels away. */
    private static final int REACH = 4;

    static LatencyChart of(Scope scope, Requests requests) {
        return new LatencyChart(
                scope.with(TimeRange.ALWAYS), scope.recordedRange(), requests, RequestSeries.of(requests));
    }

    LatencyChart showing(Scope newMarked, TimeRange newView) {
        return new LatencyChart(newMarked, newView, requests, series);
    }

    private SeriesPlot lengths(Drawing drawing) {
        Palette palette = drawing.palette();
        int[] colours = {palette.danger(), palette.system(), palette.user(), palette.muted()};
        List<Series> all = new ArrayList<>();
        series.lengths()
                .forEach((name, values) -> all.add(new Series(
                        Names.cut(drawing.display().text().shown(name)),
                        colours[all.size()],
                        Series.Shape.POINTS,
                        values)));
        return new SeriesPlot("Length", PlotUnit.DURATION, all);
    }

    @Override
    public String title() {
        return requests.areInferred() ? "Requests (inferred)" : "Requests";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (requests.isEmpty()) {
            drawing.empty(box, "No requests to draw.", "");
            return;
        }
        drawRuled(drawing, box, (axis, area) -> {
            Box upper = area.top(Math.floor(area.height() * LENGTHS_SHARE));
            lengths(drawing).draw(drawing, axis, upper, requests.areInferred() ? "Inferred" : "");
            drawing.probe(axis.plot(upper), (x, _) -> slowestNear(axis, x));
            Series ended =
                    new Series("Requests that ended", drawing.palette().user(), Series.Shape.RATE, series.perSecond());
            SeriesPlot.of("Throughput", PlotUnit.PER_SECOND, ended)
                    .draw(drawing, axis, area.below(upper.height()), requests.areInferred() ? "A lower bound" : "");
        });
    }

    private @Nullable Hit slowestNear(TimeAxis axis, double x) {
        EventTable table = requests.table();
        return IntStream.range(
                        table.firstStartingAt(axis.nanos(x - REACH)), table.firstStartingAt(axis.nanos(x + REACH)))
                .boxed()
                .max(Comparator.comparingLong(table::duration))
                .map(row -> new Request(requests, row))
                .map(request -> new Hit(RequestWording.title(request), new Focus.Event(request.event())))
                .orElse(null);
    }
}
