package contrail.views.pages.overview;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.facts.Facts;
import contrail.model.results.ComparedScopes;
import contrail.model.threads.StalledThreads;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.pages.cpu.CpuChart;
import contrail.views.time.StallTrack;
import contrail.views.time.TimeAxis;
import contrail.views.time.UnreadTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The CPU load over the number of stalled threads, on one time axis. */
public record OverviewChart(
        Scope marked, TimeRange view, @Nullable ComparedScopes compared) implements ComparingChart {
    private static final double LOAD_HEIGHT = 170;
    private static final double NO_LOAD_HEIGHT = 90;
    private static final double STALLS_HEIGHT = 70;

    static double height(Facts facts) {
        return (hasLoad(facts) ? LOAD_HEIGHT : NO_LOAD_HEIGHT) + stallsHeight(facts);
    }

    public OverviewChart(Scope marked, TimeRange view) {
        this(marked, view, null);
    }

    /** Quick. */
    @Override
    public OverviewChart against(@Nullable ComparedScopes scopes) {
        return new OverviewChart(marked, view, scopes);
    }

    @Override
    public String title() {
        return StalledThreads.canBeSeenIn(marked.facts()) ? "CPU load and stalled threads" : "CPU load";
    }

    @Override
    public Scope scope() {
        return Scope.of(marked.recording()).with(view);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Box load = box.top(Math.max(0, box.height() - stallsHeight(marked.facts())));
        new CpuChart(marked, view, List.of(), false, compared).draw(drawing, load);
        if (StalledThreads.canBeSeenIn(marked.facts())) {
            drawStalls(drawing, box.below(load.height()));
        }
    }

    /** Without a CPU load there is no ruler above, so the track brings its own. */
    private void drawStalls(Drawing drawing, Box box) {
        TimeAxis axis = TimeAxis.of(view, box);
        if (hasLoad(marked.facts())) {
            StallTrack.draw(drawing, axis, box, marked.recording(), marked.threads(), compared);
            UnreadTime.draw(drawing, axis, box, marked.recording());
            axis.shade(drawing, box, marked.range());
        } else {
            Box row = axis.ruler(drawing, box, marked.recording());
            StallTrack.draw(drawing, axis, row, marked.recording(), marked.threads(), compared);
            axis.selection(drawing, box, marked.range());
        }
    }

    private static double stallsHeight(Facts facts) {
        return StalledThreads.canBeSeenIn(facts) ? STALLS_HEIGHT : 0;
    }

    private static boolean hasLoad(Facts facts) {
        return facts.cpuLoad().size() > 0;
    }
}
