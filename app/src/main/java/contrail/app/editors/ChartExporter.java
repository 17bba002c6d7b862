package contrail.app.editors;

import contrail.views.draw.Chart;

/** Takes a chart that is not a page's out of the window. */
public interface ChartExporter {
    void copy(Chart chart);

    void save(Chart chart);
}
