package contrail.views.pages.exceptions;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Names;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.topics.exceptions.EventRates;
import contrail.model.topics.exceptions.ExceptionRate;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.PlotUnit;
import contrail.views.time.Series;
import contrail.views.time.SeriesPlot;
import contrail.views.time.TimeChart;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JVM's own count of exceptions over time, above the recorded events of the most frequent classes. */
record ExceptionsChart(
        Scope marked,
        TimeRange view,
        ExceptionRate rate,
        EventRates events,
        @Nullable ComparedScopes compared,
        @Nullable ExceptionsChart before)
        implements TimeChart, ComparingChart {

    static ExceptionsChart of(Scope scope) {
        return new ExceptionsChart(
                scope.with(TimeRange.ALWAYS),
                scope.recordedRange(),
                ExceptionRate.of(scope.recording()),
                EventRates.of(scope),
                null,
                null);
    }

    ExceptionsChart showing(Scope newMarked, TimeRange newView) {
        return new ExceptionsChart(newMarked, newView, rate, events, compared, before);
    }

    @Override
    public ExceptionsChart against(@Nullable ComparedScopes scopes) {
        return new ExceptionsChart(marked, view, rate, events, scopes, scopes == null ? null : of(scopes.before()));
    }

    @Override
    public String title() {
        return "Exceptions per second";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        boolean hasEvents = !events.classes().isEmpty();
        if (!rate.isKnown() && !hasEvents) {
            drawing.empty(box, marked, Topic.EXCEPTIONS);
            return;
        }
        drawRuled(drawing, box, (axis, area) -> {
            Box rest = area;
            if (rate.isKnown()) {
                Box row = rest.top(hasEvents ? rest.height() / 2 : rest.height());
                overBaseline(countPlot(drawing.palette()), drawing.palette())
                        .draw(drawing, axis, row, "Complete, and of all threads");
                rest = rest.below(row.height());
            }
            if (hasEvents) {
                overBaseline(eventsPlot(drawing.palette()), drawing.palette()).draw(drawing, axis, rest, remark());
            }
        });
    }

    private SeriesPlot countPlot(Palette palette) {
        Series count = new Series("All exceptions", palette.danger(), Series.Shape.RATE, rate.perSecond());
        return new SeriesPlot("The JVM's count", PlotUnit.PER_SECOND, rate.isKnown() ? List.of(count) : List.of());
    }

    private SeriesPlot eventsPlot(Palette palette) {
        return new SeriesPlot("Recorded events", PlotUnit.PER_SECOND, classes(palette));
    }

    private SeriesPlot overBaseline(SeriesPlot plot, Palette palette) {
        if (before == null) {
            return plot;
        }
        return plot.over(BaselineOverlay.of(compared), List.of(before.countPlot(palette), before.eventsPlot(palette)));
    }

    private List<Series> classes(Palette palette) {
        int[] colours = {palette.user(), palette.system(), palette.state(ThreadState.RUNNING), palette.muted()};
        List<Series> series = new ArrayList<>();
        for (EventRates.OfClass one : events.classes()) {
            series.add(new Series(
                    Names.shortest(one.name()),
                    colours[series.size() % colours.length],
                    Series.Shape.RATE,
                    one.perSecond()));
        }
        return series;
    }

    private String remark() {
        if (!marked.facts().coverage(Topic.EXCEPTIONS).recorded()) {
            return "Only errors";
        }
        return marked.facts().all(Exceptions.class).stream().anyMatch(Exceptions::isSample) ? "A sample" : "";
    }
}
