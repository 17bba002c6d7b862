package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.LoggedLines;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Units;
import contrail.model.topics.cpu.CpuSeries;
import contrail.model.topics.exceptions.ExceptionRate;
import contrail.model.topics.memory.MemorySeries;
import contrail.model.topics.requests.RequestSeries;
import contrail.model.topics.requests.Requests;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.PlotUnit;
import contrail.views.time.Series;
import contrail.views.time.SeriesPlot;
import contrail.views.time.TimeAxis;
import contrail.views.time.TrackScale;
import contrail.views.time.Tracks;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Draws the tracks about the whole process. Each scale has a least top, so that what is harmless stays low. */
record ProcessTracks(Recording recording, @Nullable BaselineOverlay baseline) {
    private static final double LEAST_PAUSE_NANOS = 100_000_000;
    private static final double LEAST_EXCEPTIONS_PER_SECOND = 20;

    private static final double LEAST_EVENTS = 4;

    /** A maximum that is more than this many times the heap's use would flatten the plot, so it is only named. */
    private static final double FARTHEST_LIMIT = 3;

    /** Events are counted in bars of this many pixels. */
    private static final int BAR_WIDTH = 6;

    /** The pointer finds a pause from this many pixels away. */
    private static final int REACH = 2;

    /** Needs no index, and so is part of the first picture. */
    void cpu(TrackRow row) {
        Drawing drawing = row.drawing();
        Palette palette = drawing.palette();
        TimeAxis axis = row.axis();
        Box plot = row.plot();
        CpuLoad load = recording.facts().cpuLoad();
        row.scale(new TrackScale(PlotUnit.FRACTION, 0.25, 4));
        Tracks.cpu(drawing, axis, plot, load);
        float peak = BaselineOverlay.highest(
                new CpuSeries(load).envelope(axis.view(), axis.pixels()).jvmMax());
        if (load.isOfMachine()) {
            row.figure("Of the whole machine");
            row.keys(List.of(new Drawing.Key("Machine", palette.machine())));
            return;
        }
        row.figure("JVM up to " + Units.percent(peak) + " of the machine");
        row.keys(List.of(
                new Drawing.Key("User", palette.user()),
                new Drawing.Key("System", palette.system()),
                new Drawing.Key("Machine", palette.machine())));
        if (load.containerCores() < load.processors()) {
            limit(drawing, plot, load.containerCores() / load.processors(), "container limit");
        }
        if (baseline != null) {
            baseline.traceCpu(drawing, axis, plot, load, Units::percent);
        }
    }

    void heap(TrackRow row) {
        SeriesPlot plot = overBaseline(of -> heapPlot(of, row.drawing().palette()));
        HeapLimit limit = HeapLimit.of(recording.facts());
        double highest = Math.max(1, plot.highest(row.axis()));
        boolean isNear = limit.isKnown() && limit.maxBytes() <= FARTHEST_LIMIT * highest;
        TrackScale scale =
                TrackScale.reaching(PlotUnit.BYTES, isNear ? Math.max(highest, (double) limit.maxBytes()) : highest);
        row.scale(scale);
        plot.drawTrack(row.drawing(), row.axis(), row.plot(), scale);
        if (isNear) {
            limit(row.drawing(), row.plot(), limit.maxBytes() / scale.top(), "maximum");
        }
        long peak = MemorySeries.of(recording)
                .peakBytes(MemoryReadings.Kind.HEAP_USED, row.axis().view());
        String maximum = limit.isKnown() ? " of " + Units.bytes(limit.maxBytes()) : "";
        row.figure(peak == Column.ABSENT ? "No reading in view" : "Up to " + Units.bytes(peak) + maximum);
        row.keys(plot.keys());
    }

    void pauses(TrackRow row) {
        Drawing drawing = row.drawing();
        TimeAxis axis = row.axis();
        PauseLengths lengths = PauseLengths.of(recording);
        float[] collections = lengths.longest(Pauses.Kind.GC, axis.view(), axis.pixels());
        float[] safepoints = lengths.longest(Pauses.Kind.SAFEPOINT, axis.view(), axis.pixels());
        float[] before = new float[0];
        if (baseline != null && Track.PAUSES.hasData(baseline.before().recording())) {
            PauseLengths old = PauseLengths.of(baseline.before().recording());
            before = baseline.perPixel(axis, (range, pixels) -> old.longest(Pauses.Kind.GC, range, pixels));
        }
        float longest = Math.max(BaselineOverlay.highest(collections), BaselineOverlay.highest(safepoints));
        TrackScale scale = TrackScale.reaching(
                PlotUnit.DURATION, Math.max(LEAST_PAUSE_NANOS, Math.max(longest, BaselineOverlay.highest(before))));
        row.scale(scale);
        Tracks.area(
                drawing, row.plot(), scale.shares(safepoints), drawing.palette().pause(Pauses.Kind.SAFEPOINT));
        Tracks.area(
                drawing,
                row.plot(),
                scale.shares(collections),
                drawing.palette().pause(Pauses.Kind.GC));
        row.figure(longest == 0 ? "None" : "Longest " + PlotUnit.DURATION.format(longest));
        row.keys(recording.facts().pauses().stream()
                .map(Pauses::kind)
                .distinct()
                .sorted()
                .map(kind -> new Drawing.Key(kind.label(), drawing.palette().pause(kind)))
                .toList());
        row.readings(pixel -> pauseNear(Pauses.Kind.GC, collections, pixel) + "\n"
                + pauseNear(Pauses.Kind.SAFEPOINT, safepoints, pixel));
        BaselineOverlay.trace(
                drawing,
                row.plot(),
                before,
                scale.top(),
                nanos -> nanos == 0 ? "no GC pause" : PlotUnit.DURATION.format(nanos));
    }

    /** Without the JVM's own count, the recorded events are counted. */
    void exceptions(TrackRow row) {
        Palette palette = row.drawing().palette();
        if (!ExceptionRate.of(recording).isKnown()) {
            List<EventTable> tables = recording.facts().all(Exceptions.class).stream()
                    .map(Exceptions::table)
                    .toList();
            counts(row, tables, "recorded exception", palette.muted());
            return;
        }
        // Nearly every program throws now and then, which should not look like trouble.
        boolean areFew = exceptionPlot(recording, palette.muted()).highest(row.axis()) < LEAST_EXCEPTIONS_PER_SECOND;
        SeriesPlot plot = overBaseline(of -> exceptionPlot(of, areFew ? palette.muted() : palette.danger()));
        TrackScale scale = TrackScale.reaching(
                PlotUnit.PER_SECOND, Math.max(LEAST_EXCEPTIONS_PER_SECOND, plot.highest(row.axis())));
        row.scale(scale);
        plot.drawTrack(row.drawing(), row.axis(), row.plot(), scale);
        long count = ExceptionRate.of(recording).countIn(row.axis().view());
        row.figure(count == Column.ABSENT ? "No reading in view" : Units.count(count) + " thrown");
    }

    void requests(TrackRow row) {
        Requests requests = Requests.of(recording);
        TimeSeries lengths = RequestSeries.of(requests).all();
        SeriesPlot plot = SeriesPlot.of(
                "Requests",
                PlotUnit.DURATION,
                new Series("Length", row.drawing().palette().user(), Series.Shape.POINTS, lengths));
        TrackScale scale =
                TrackScale.reaching(PlotUnit.DURATION, Math.max(LEAST_PAUSE_NANOS, plot.highest(row.axis())));
        row.scale(scale);
        plot.drawTrack(row.drawing(), row.axis(), row.plot(), scale);
        TimeRange view = row.axis().view();
        int count = lengths.firstAt(view.endNanos() + 1) - lengths.firstAt(view.startNanos());
        row.figure(Units.count(count) + ", up to " + PlotUnit.DURATION.format(plot.highest(row.axis()))
                + (requests.areInferred() ? " (inferred)" : ""));
    }

    void calls(TrackRow row) {
        counts(
                row,
                recording.facts().calls().stream().map(Calls::table).toList(),
                "call",
                row.drawing().palette().state(ThreadState.RUNNING));
    }

    void log(TrackRow row) {
        counts(
                row,
                recording.facts().all(LoggedLines.class).stream()
                        .filter(LoggedLines::areTrouble)
                        .map(LoggedLines::table)
                        .toList(),
                "line",
                row.drawing().palette().system());
    }

    void events(TrackRow row) {
        Palette palette = row.drawing().palette();
        counts(row, recording.tables(), "event", palette.tint(palette.user(), 0.7));
    }

    /** Draws bars of how many of the tables' events start under each. */
    private static void counts(TrackRow row, List<EventTable> tables, String noun, int colour) {
        TimeAxis axis = row.axis();
        long[] bars = new long[Math.ceilDiv(axis.pixels(), BAR_WIDTH)];
        for (EventTable table : tables) {
            int first = table.firstStartingAt(axis.view().startNanos());
            for (int bar = 0; bar < bars.length; bar++) {
                long end = bar == bars.length - 1
                        ? axis.view().endNanos() + 1
                        : axis.nanos(axis.left() + (bar + 1) * BAR_WIDTH);
                int next = table.firstStartingAt(end);
                bars[bar] += next - first;
                first = next;
            }
        }
        float[] heights = new float[axis.pixels()];
        for (int pixel = 0; pixel < heights.length; pixel++) {
            boolean isGap = pixel % BAR_WIDTH == BAR_WIDTH - 1;
            heights[pixel] = isGap ? 0 : (float) bars[pixel / BAR_WIDTH];
        }
        TrackScale scale =
                TrackScale.reaching(PlotUnit.COUNT, Math.max(LEAST_EVENTS, BaselineOverlay.highest(heights)));
        row.scale(scale);
        Tracks.area(row.drawing(), row.plot(), scale.shares(heights), colour);
        row.figure(Units.count(LongStream.of(bars).sum(), noun));
        String length = Units.duration(BAR_WIDTH * axis.nanosPerPixel());
        row.readings(pixel -> Units.count(bars[pixel / BAR_WIDTH], noun) + " in " + length);
    }

    private SeriesPlot overBaseline(Function<Recording, SeriesPlot> plotOf) {
        SeriesPlot plot = plotOf.apply(recording);
        return baseline == null
                ? plot
                : plot.over(baseline, List.of(plotOf.apply(baseline.before().recording())));
    }

    private static SeriesPlot heapPlot(Recording of, Palette palette) {
        MemorySeries series = MemorySeries.of(of);
        Series used = new Series(
                "Used",
                palette.tint(palette.user(), 0.85),
                Series.Shape.LINE,
                series.size(MemoryReadings.Kind.HEAP_USED));
        Series kept = new Series(
                "After collection", palette.state(ThreadState.RUNNING), Series.Shape.POINTS, series.afterCollection());
        return SeriesPlot.of("Heap", PlotUnit.BYTES, used, kept);
    }

    private static SeriesPlot exceptionPlot(Recording of, int colour) {
        ExceptionRate rate = ExceptionRate.of(of);
        Series count = new Series("Exceptions", colour, Series.Shape.RATE, rate.perSecond());
        return new SeriesPlot("Exceptions", PlotUnit.PER_SECOND, rate.isKnown() ? List.of(count) : List.of());
    }

    private static String pauseNear(Pauses.Kind kind, float[] lengths, int pixel) {
        float longest =
                BaselineOverlay.highest(Arrays.copyOfRange(lengths, Math.max(0, pixel - REACH), pixel + REACH + 1));
        return kind.label() + ": " + (longest == 0 ? "none here" : PlotUnit.DURATION.format(longest));
    }

    private static void limit(Drawing drawing, Box plot, double share, String name) {
        double y = Math.round(plot.bottom() - plot.height() * share);
        drawing.line(drawing.palette().danger(), 1, true, plot.x(), y, plot.right(), y);
        boolean hasRoomAbove = y - plot.y() > 3;
        drawing.noteRight(name, new Box(plot.x(), hasRoomAbove ? y - 13 : y + 2, plot.width() - 4, 12));
    }
}
