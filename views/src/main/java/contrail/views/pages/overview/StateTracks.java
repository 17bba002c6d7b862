package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.OtherJvms;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.spans.StalledThreads;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.PlotUnit;
import contrail.views.time.TimeAxis;
import contrail.views.time.TrackScale;
import contrail.views.time.Tracks;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws the tracks about the states of threads. The first use for a recording builds indexes. */
record StateTracks(Scope marked, @Nullable BaselineOverlay baseline) {

    /** The scale reaches at least this far, so that the odd wait of a healthy program stays low. */
    private static final int LEAST_STALLED = 4;

    private static final double WIDEST_DUMP = 44;

    void stalls(TrackRow row) {
        Drawing drawing = row.drawing();
        TimeAxis axis = row.axis();
        float[] means = StalledThreads.of(marked.recording(), marked.threads()).means(axis.view(), axis.pixels());
        float[] before = new float[0];
        if (baseline != null && StalledThreads.canBeSeenIn(baseline.before().facts())) {
            Scope old = baseline.before();
            before = baseline.perPixel(axis, StalledThreads.of(old.recording(), old.threads())::means);
        }
        float peak = BaselineOverlay.highest(means);
        TrackScale scale = TrackScale.reaching(
                PlotUnit.COUNT, Math.max(LEAST_STALLED, Math.max(peak, BaselineOverlay.highest(before))));
        row.scale(scale);
        Tracks.area(drawing, row.plot(), scale.shares(means), drawing.palette().danger());
        row.figure(stalledFigure(peak));
        row.readings(pixel -> "Stalled threads: " + Units.number(means[pixel]) + " on average");
        BaselineOverlay.trace(drawing, row.plot(), before, scale.top(), mean -> Units.number(mean) + " on average");
    }

    /** A band for each of the other JVMs, on one scale. */
    void otherJvms(TrackRow row) {
        Drawing drawing = row.drawing();
        TimeAxis axis = row.axis();
        List<Recording> jvms = OtherJvms.of(marked.facts()).all();
        List<float[]> means = jvms.stream()
                .map(jvm -> StalledThreads.of(jvm, ThreadFilter.ALL).means(axis.view(), axis.pixels()))
                .toList();
        float peak = (float)
                means.stream().mapToDouble(BaselineOverlay::highest).max().orElse(0);
        TrackScale scale = TrackScale.reaching(PlotUnit.COUNT, Math.max(LEAST_STALLED, peak));
        double height = row.plot().height() / jvms.size();
        for (int i = 0; i < jvms.size(); i++) {
            Box band = row.plot().below(i * height).top(height);
            Tracks.area(
                    drawing, band, scale.shares(means.get(i)), drawing.palette().danger());
            drawing.note(jvms.get(i).name(), band.inset(6, 0).top(Math.min(height, 14)));
        }
        row.figure(stalledFigure(peak));
        row.readings(pixel -> IntStream.range(0, jvms.size())
                .mapToObj(i -> jvms.get(i).name() + ": " + Units.number(means.get(i)[pixel]) + " on average")
                .collect(Collectors.joining("\n")));
    }

    /** A bar for each dump in view. Of dumps that share a pixel, the one with most stalled threads is drawn. */
    void dumps(TrackRow row) {
        TimeAxis axis = row.axis();
        NavigableMap<Integer, DumpCensus> byPixel = new TreeMap<>();
        for (DumpCensus census : SelectedDumps.of(marked.with(TimeRange.ALWAYS)).dumps()) {
            if (axis.view().contains(census.timeNanos())) {
                byPixel.merge(
                        axis.pixelAt(axis.x(census.timeNanos())),
                        census,
                        BinaryOperator.maxBy(Comparator.comparingInt(DumpCensus::stalled)));
            }
        }
        Collection<DumpCensus> shown = byPixel.values();
        int most = shown.stream()
                .mapToInt(census -> census.stalled() + census.count(ThreadState.RUNNING))
                .max()
                .orElse(0);
        TrackScale scale = TrackScale.reaching(PlotUnit.COUNT, Math.max(LEAST_STALLED, most));
        row.scale(scale);
        int mostStalled = shown.stream().mapToInt(DumpCensus::stalled).max().orElse(0);
        row.figure(
                shown.isEmpty() ? "No dump in view" : "Up to " + Units.count(mostStalled) + " stalled" + ofSelected());
        row.keys(Tracks.stateKeys(Tracks.AT_WORK, shown, row.drawing().palette()));
        double width = barWidth(byPixel.navigableKeySet());
        byPixel.forEach((pixel, census) -> {
            double offset = Math.clamp(pixel - width / 2, 0, Math.max(0, axis.pixels() - width));
            Box plot = row.plot();
            Box column = new Box(plot.x() + Math.floor(offset), plot.y(), width, plot.height());
            Tracks.dumpBar(row.drawing(), column, census, scale.top());
            row.drawing()
                    .probe(column.inset(-2, 0), (_, _) -> Tracks.dumpHit(row.drawing(), marked.recording(), census));
        });
    }

    private String stalledFigure(float peak) {
        if (peak == 0) {
            return "None" + ofSelected();
        }
        return (peak < 1 ? "Fewer than 1" : "Up to " + Units.count(Math.round(peak))) + ofSelected();
    }

    private String ofSelected() {
        return marked.threads().isAll()
                ? ""
                : " of " + Units.count(marked.threads().chosen().count()) + " selected";
    }

    /** The first bar and the last are moved inwards by half their width, so a bar takes less than two thirds of a gap. */
    private static double barWidth(NavigableSet<Integer> pixels) {
        double width = WIDEST_DUMP;
        for (int pixel : pixels) {
            Integer next = pixels.higher(pixel);
            if (next != null) {
                width = Math.min(width, Math.floor((next - pixel) * 0.6));
            }
        }
        return Math.max(2, width);
    }
}
