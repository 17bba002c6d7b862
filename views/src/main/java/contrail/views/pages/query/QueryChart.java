package contrail.views.pages.query;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.time.Series;
import contrail.views.time.SeriesPlot;
import contrail.views.time.TimeAxis;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The plot of a result on the shared time axis.
 *
 * @param asked what the query was about
 * @param marked the selected time
 * @param holdsSecrets whether the query ran while secrets were revealed
 */
record QueryChart(Scope asked, TimeRange marked, TimeRange view, ResultPlot plot, boolean holdsSecrets)
        implements Chart {
    @Override
    public String title() {
        String columns = plot.panels().stream().map(ResultPlot.Panel::title).collect(Collectors.joining(", "));
        return "Query: " + columns + (plot.splitBy().isEmpty() ? "" : " by " + plot.splitBy());
    }

    @Override
    public Scope scope() {
        return asked.with(view);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        TimeAxis axis = TimeAxis.of(view, box);
        Box rest = axis.ruler(drawing, box, asked.recording());
        double height = Math.floor(rest.height() / plot.panels().size());
        String remark = plot.remark();
        for (ResultPlot.Panel panel : plot.panels()) {
            new SeriesPlot(panel.title(), panel.unit(), seriesOf(panel, drawing))
                    .draw(drawing, axis, rest.top(height), remark);
            rest = rest.below(height);
            remark = "";
        }
        axis.selection(drawing, box, marked);
    }

    /** An export masks secrets, and a value that a query has made of one cannot be recognised. So it numbers the lines. */
    private List<Series> seriesOf(ResultPlot.Panel panel, Drawing drawing) {
        boolean hidesNames = holdsSecrets
                && !drawing.display().revealSecrets()
                && !plot.splitBy().isEmpty();
        List<Series> series = new ArrayList<>();
        for (ResultPlot.Line line : panel.lines()) {
            String name = hidesNames ? plot.splitBy() + " " + (series.size() + 1) : line.name();
            series.add(new Series(name, drawing.palette().series(series.size()), line.shape(), line.values()));
        }
        return series;
    }
}
