package contrail.views.pages.query;

import contrail.model.data.TimeSeries;
import contrail.views.time.PlotUnit;
import contrail.views.time.Series;
import java.util.List;

/**
 * The number columns of a result over its time column, whatever the zoom and the theme.
 *
 * @param remark what is left out, if anything is
 * @param isWhole whether every column is in the plot, so that the query was probably written for one
 * @param splitBy the text column whose values name the lines, or empty
 */
record ResultPlot(List<Panel> panels, String splitBy, String remark, boolean isWhole) {
    static final int MOST_PANELS = 3;
    static final int MOST_LINES = 6;

    /** Lines that share a scale. */
    record Panel(String title, PlotUnit unit, List<Line> lines) {}

    record Line(String name, Series.Shape shape, TimeSeries values) {}
}
