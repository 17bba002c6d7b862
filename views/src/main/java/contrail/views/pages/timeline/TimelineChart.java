package contrail.views.pages.timeline;

import static java.util.Objects.requireNonNull;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.Bookmark;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Units;
import contrail.model.threads.spans.NestedBars;
import contrail.model.threads.spans.StateShares;
import contrail.model.threads.stalls.WaitsFor;
import contrail.model.topics.stacks.MethodRuns;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.FrameKind;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import contrail.views.time.TimeChart;
import contrail.views.time.Tracks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Threads down one time axis, under the CPU load, the pauses and the number of stalled threads.
 *
 * @param marked the selection to mark
 * @param dimmed the states that are switched off in the legend
 * @param nameWidth the width of the column of names
 */
public record TimelineChart(
        Scope marked,
        TimeRange view,
        LaneRows lanes,
        int firstRow,
        Focus focus,
        Set<ThreadState> dimmed,
        List<Bookmark> bookmarks,
        double nameWidth)
        implements TimeChart.OfProcess {
    static final int ROW_HEIGHT = 20;

    /** Between a lane's pixels and the edges of its row. */
    private static final int LANE_MARGIN = 2;

    private static final int LANE_HEIGHT = ROW_HEIGHT - 2 * LANE_MARGIN;
    private static final double FLAG_WIDTH = 9;
    private static final double NOTE_HEIGHT = 16;
    private static final double WIDEST_NOTE = 260;
    private static final double NARROWEST_NOTE = 40;
    private static final double PADDING = 4;
    private static final int NOTE_ROWS = 3;
    private static final int MOST_UNFOLDED = 20;

    /** A lane's sums, and the pixels that show them. */
    private record Strip(StateShares shares, int[] colours) {}

    /** Shows only the scope's time and threads. */
    public static TimelineChart of(Scope scope) {
        return new TimelineChart(
                Scope.of(scope.recording()),
                scope.recordedRange(),
                new LaneRows(scope.recording(), scope.threads(), Arrangement.DEFAULT),
                0,
                Focus.none(),
                Set.of(),
                List.of(),
                TimeAxis.GUTTER);
    }

    /** With the stacks of the first threads unfolded. Not for the FX thread. */
    public TimelineChart withStacks() {
        List<LaneKey> threads = Scope.of(marked.recording())
                .with(lanes.shown())
                .threadIds()
                .boxed()
                .sorted(Comparator.comparingInt(lanes::rowOf))
                .limit(MOST_UNFOLDED)
                .<LaneKey>map(LaneKey.OneThread::new)
                .toList();
        LaneRows unfolded = new LaneRows(marked.recording(), lanes.shown(), Arrangement.DEFAULT.toggling(threads));
        return new TimelineChart(marked, view, unfolded, firstRow, focus, dimmed, bookmarks, nameWidth);
    }

    @Override
    public String title() {
        return "Thread timeline";
    }

    /** Where the lanes begin. */
    static double headerHeight(Recording recording) {
        return Drawing.LEGEND_HEIGHT + Tracks.STRIP_HEIGHT + TimeAxis.RULER_HEIGHT + HeaderTracks.height(recording);
    }

    static int visibleRows(Recording recording, double height) {
        return (int) Math.max(0, (height - headerHeight(recording)) / ROW_HEIGHT);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Recording recording = marked.recording();
        TimeAxis axis = TimeAxis.of(view, box, nameWidth);
        int end = Math.min(lanes.rows().size(), firstRow + visibleRows(recording, box.height()));
        Box belowLegend = drawing.legend(box, legendKeys(drawing.palette()), rowsRemark(end));
        Box belowStrip = Tracks.strip(drawing, belowLegend, recording, axis);
        Box belowRuler = axis.ruler(drawing, belowStrip, recording);
        ThreadFilter counted = marked.threads().isAll() ? lanes.shown() : marked.threads();
        HeaderTracks.draw(drawing, axis, belowRuler, marked.with(counted));
        Box area = box.below(headerHeight(recording));
        if (lanes.rows().isEmpty()) {
            boolean hasThreads = recording.threads().size() > 1;
            drawing.empty(
                    area,
                    "No thread to show",
                    hasThreads ? "None matches the filter." : "The recording names no thread.");
        }
        drawRows(drawing, axis, area, lanes.rows().subList(Math.min(firstRow, end), end));
        GutterPainter.edge(drawing, axis, belowStrip);
        axis.selection(drawing, belowStrip, marked.range());
        drawing.clipped(area, () -> drawFocus(drawing, axis, area));
        drawBookmarks(
                drawing,
                axis,
                belowStrip,
                bookmarks.stream().filter(mark -> view.contains(mark.nanos())).toList());
    }

    private List<Drawing.Key> legendKeys(Palette palette) {
        List<Drawing.Key> keys = new ArrayList<>();
        if (focus instanceof Focus.Runs(MethodRuns runs)) {
            keys.add(RunsPainter.key(runs, palette));
        }
        for (ThreadState state : ThreadState.ALL) {
            int colour = dimmed.contains(state) ? palette.background() : palette.state(state);
            boolean isUnknown = state == ThreadState.UNKNOWN;
            keys.add(
                    isUnknown
                            ? Drawing.Key.dashed(state.label(), palette.border())
                            : new Drawing.Key(state.label(), colour, new Target.State(state)));
        }
        if (lanes.hasStacks()) {
            Stream.of(FrameKind.MINE, FrameKind.LIBRARY, FrameKind.JDK).forEach(kind -> keys.add(kind.key(palette)));
        }
        return keys;
    }

    /** Empty if all rows are in view. */
    private String rowsRemark(int end) {
        int all = lanes.rows().size();
        if (end - firstRow >= all) {
            return "";
        }
        return "Rows " + Units.count(firstRow + 1) + " to " + Units.count(end) + " of " + Units.count(all);
    }

    private void drawRows(Drawing drawing, TimeAxis axis, Box area, List<Row> shown) {
        Recording recording = marked.recording();
        Map<LaneKey, Strip> strips = strips(shown, axis, drawing.palette());
        GutterPainter gutter = new GutterPainter(drawing, axis, lanes.names(), marked.threads(), focus.thread());
        LanePainter lanePainter = new LanePainter(drawing, axis, recording, dimmed);
        StackPainter stackPainter = new StackPainter(drawing, axis, recording);
        BarPainter barPainter = new BarPainter(drawing, axis, NestedBars.of(recording));
        for (int i = 0; i < shown.size(); i++) {
            Row row = shown.get(i);
            Box line = area.below(i * (double) ROW_HEIGHT).top(ROW_HEIGHT);
            if (row instanceof Row.States states) {
                gutter.label(states, line, i == 0);
                int[] colours = requireNonNull(strips.get(states.key())).colours;
                drawing.pixels(axis.left(), line.y() + LANE_MARGIN, axis.pixels(), LANE_HEIGHT, colours);
            }
            switch (row) {
                case Row.Pool pool -> lanePainter.pool(pool, line, requireNonNull(strips.get(pool.key())).shares);
                case Row.OneThread lane -> lanePainter.thread(lane.thread(), line.inset(0, LANE_MARGIN));
                case Row.Stack stack -> stackPainter.level(stack, line.inset(0, 1));
                case Row.Bars bars -> barPainter.level(bars, line.inset(0, 1), focus);
            }
            if (row instanceof Row.States && focus instanceof Focus.Runs(MethodRuns runs)) {
                new RunsPainter(drawing, axis, runs).lane(row.threads(), line.inset(0, LANE_MARGIN));
            }
        }
    }

    /** This is most of a frame's work, so it is done in parallel. */
    private Map<LaneKey, Strip> strips(List<Row> shown, TimeAxis axis, Palette palette) {
        RowShares sums = RowShares.of(marked.recording());
        StateColumns columns = new StateColumns(palette, dimmed);
        Cancellation cancellation = Cancellation.ofThisThread();
        Map<LaneKey, Strip> strips = new ConcurrentHashMap<>();
        shown.parallelStream().forEach(row -> {
            if (row instanceof Row.States states) {
                StateShares shares = sums.shares(states, axis, cancellation);
                strips.put(states.key(), new Strip(shares, columns.colours(shares, axis.pixels(), LANE_HEIGHT)));
            }
        });
        return strips;
    }

    /** Outlines the focus on its lane. */
    private void drawFocus(Drawing drawing, TimeAxis axis, Box area) {
        TimeRange time = focus.time().orElse(null);
        if (time == null || lanes.rowOf(focus.thread()) < 0 || !view.touches(time)) {
            return;
        }
        Box bar = axis.bar(time.startNanos(), time.endNanos(), laneBox(area, focus.thread()));
        drawing.outline(bar, 1.5, drawing.palette().text());
        if (focus instanceof Focus.Event(EventRef event)) {
            WaitsFor.main(marked.recording(), event)
                    .filter(turn -> lanes.rowOf(turn.holder()) >= 0)
                    .ifPresent(turn -> drawHolder(drawing, axis, area, bar, turn));
        }
    }

    /** Outlines the turn of the thread that held the waiter up longest, with an arrow to it from the blocked bar. */
    private void drawHolder(Drawing drawing, TimeAxis axis, Box area, Box blocked, WaitsFor turn) {
        int ink = drawing.palette().text();
        Box held = axis.bar(turn.range().startNanos(), turn.range().endNanos(), laneBox(area, turn.holder()));
        drawing.outline(held, 1, ink);
        if (held.y() != blocked.y()) {
            double x = held.x() + held.width() * 0.7;
            double tipY = held.y() < blocked.y() ? held.bottom() - 3 : held.y() + 3;
            drawing.arrow(ink, 1.5, turn.isInferred(), x, blocked.middle(), x, tipY);
        }
    }

    /** A lane far out of view is moved nearer, so that an arrow to it stays short enough to draw. */
    private Box laneBox(Box area, int thread) {
        int row = Math.clamp(lanes.rowOf(thread) - firstRow, -2, 1000);
        return new Box(area.x(), area.y() + row * (double) ROW_HEIGHT + LANE_MARGIN, area.width(), LANE_HEIGHT);
    }

    /**
     * Each is a flag on a line, with its note beside it. The bookmarks are in view, and in order of time. The box begins
     * with the ruler, and the notes lie just below that.
     */
    private static void drawBookmarks(Drawing drawing, TimeAxis axis, Box box, List<Bookmark> bookmarks) {
        int colour = drawing.palette().system();
        for (Bookmark bookmark : bookmarks) {
            double x = Math.floor(axis.x(bookmark.nanos()));
            drawing.fill(x, box.y(), 1, box.height(), colour);
            drawing.polygon(colour, x, box.y(), x + FLAG_WIDTH, box.y() + 4, x, box.y() + 8);
        }
        double[] rowEnds = new double[NOTE_ROWS];
        for (Bookmark bookmark : bookmarks) {
            if (!bookmark.note().isEmpty()) {
                drawNote(
                        drawing,
                        box.below(TimeAxis.RULER_HEIGHT),
                        Math.floor(axis.x(bookmark.nanos())),
                        bookmark.note(),
                        rowEnds);
            }
        }
    }

    /** A note takes the first row that has room, and lies left of its line at the right edge. */
    private static void drawNote(Drawing drawing, Box area, double x, String note, double[] rowEnds) {
        String text = ControlCharacters.blanked(drawing.display().text().shown(note));
        double wanted = Math.min(WIDEST_NOTE, TextStyle.noteWidth(text) + 2 * PADDING + 1);
        double width = Math.max(NARROWEST_NOTE, wanted);
        double left = x + width <= area.right() ? x : x - width + 1;
        for (int row = 0; row < rowEnds.length; row++) {
            if (rowEnds[row] <= left) {
                rowEnds[row] = left + width + PADDING;
                Box label = new Box(left, area.y() + row * (NOTE_HEIGHT + 1), width, NOTE_HEIGHT);
                drawing.fill(label, drawing.palette().background());
                drawing.outline(label, 1, drawing.palette().system());
                drawing.text(
                        text,
                        label.inset(PADDING, 0),
                        TextStyle.small(drawing.palette().text()));
                return;
            }
        }
    }
}
