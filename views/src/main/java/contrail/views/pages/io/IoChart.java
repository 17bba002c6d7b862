package contrail.views.pages.io;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Origin;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.facts.Handles;
import contrail.model.facts.Topic;
import contrail.model.facts.Waits;
import contrail.model.io.InputOutput;
import contrail.model.table.EventRef;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import contrail.views.time.Tracks;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The number of open handles, then a bar per handle, and a lane of transfers per path or peer. */
record IoChart(Scope marked, TimeRange view, InputOutput io, int firstRow, Focus focus) implements Chart {
    static final int ROW_HEIGHT = 19;

    private static final int COUNTER_HEIGHT = 52;

    @Override
    public String title() {
        return "Files and sockets";
    }

    @Override
    public Scope scope() {
        return marked.with(view);
    }

    int rows() {
        return io.handles().size() + io.transfers().size();
    }

    int visibleRows(double height) {
        return (int) Math.max(
                0,
                (height
                                - Drawing.LEGEND_HEIGHT
                                - TimeAxis.RULER_HEIGHT
                                - (io.handles().isEmpty() ? 0 : COUNTER_HEIGHT))
                        / ROW_HEIGHT);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        boolean traced = marked.recording().origin().kind() == Origin.Kind.TRACE_LOG;
        if (rows() == 0) {
            drawing.empty(box, marked, traced ? Topic.HANDLES : Topic.IO_TRANSFERS);
            return;
        }
        Palette palette = drawing.palette();
        TimeAxis axis = TimeAxis.of(view, box);
        long threshold = marked.facts().coverage(Topic.IO_TRANSFERS).thresholdNanos();
        Box ruled = drawing.legend(
                box,
                Stream.of(
                                new Drawing.Key("File", palette.user()),
                                new Drawing.Key("Socket", palette.state(ThreadState.RUNNING)),
                                new Drawing.Key("No close seen", palette.system()))
                        .limit(io.handles().isEmpty() ? 2 : 3)
                        .toList(),
                io.unmatchedCloses() > 0
                        ? Units.count(io.unmatchedCloses(), "close") + " without a traced open, which is normal"
                        : threshold > 0
                                ? "Transfers shorter than " + Units.duration(threshold) + " are not recorded"
                                : "");
        Box rest = axis.ruler(drawing, ruled, marked.recording().span().startNanos());
        if (!io.handles().isEmpty()) {
            Tracks.counter(
                    drawing,
                    axis,
                    rest.top(COUNTER_HEIGHT).inset(0, 5),
                    openCounts(axis, rest),
                    "Open handles",
                    palette.tint(palette.user(), 0.5));
            rest = rest.below(COUNTER_HEIGHT);
        }
        Map<String, Box> lanes = new HashMap<>();
        for (int row = firstRow; row < Math.min(rows(), firstRow + visibleRows(box.height())); row++) {
            Box line = rest.below((row - firstRow) * (double) ROW_HEIGHT).top(ROW_HEIGHT);
            if (row < io.handles().size()) {
                handle(drawing, axis, line, io.handles().get(row));
            } else {
                String target = requireNonNullElse(
                        io.transfers().get(row - io.handles().size()).target(), "unknown");
                label(drawing, axis, line, target);
                lanes.put(target, line.inset(0, 3));
            }
        }
        transfers(drawing, axis, lanes);
        axis.selection(drawing, ruled, marked.range());
    }

    /** The most that were open at once under each pixel. At one instant, closes of earlier handles come first. */
    private float[] openCounts(TimeAxis axis, Box row) {
        float[] counts = new float[axis.pixels()];
        LongHeapPriorityQueue ends = new LongHeapPriorityQueue();
        int[] steps = new int[axis.pixels() + 1];
        for (EventRef handle : io.handles()) {
            while (!ends.isEmpty() && ends.firstLong() <= handle.start()) {
                ends.dequeueLong();
            }
            ends.enqueue(handle.range().endNanos());
            if (view.touches(handle.start(), handle.range().endNanos())) {
                Box bar = axis.bar(handle.start(), handle.range().endNanos(), row);
                int pixel = (int) (bar.x() - axis.left());
                counts[pixel] = Math.max(counts[pixel], view.contains(handle.start()) ? ends.size() : 1);
                steps[pixel + 1]++;
                steps[(int) (bar.right() - axis.left())]--;
            }
        }
        for (int pixel = 0, open = 0; pixel < counts.length; pixel++) {
            open += steps[pixel];
            counts[pixel] = Math.max(counts[pixel], open);
        }
        return counts;
    }

    private void handle(Drawing drawing, TimeAxis axis, Box line, EventRef handle) {
        Palette palette = drawing.palette();
        String target = requireNonNullElse(handle.text(Handles.TARGET), "unknown");
        label(drawing, axis, line, target);
        if (view.touches(handle.start(), handle.range().endNanos())) {
            Box exact = axis.bar(handle.start(), handle.range().endNanos(), line.inset(0, 3));
            Box bar = new Box(exact.x(), exact.y(), Math.max(3, exact.width()), exact.height());
            int colour = !InputOutput.isClosed(handle)
                    ? palette.system()
                    : "socket".equals(handle.text(Handles.KIND)) ? palette.state(ThreadState.RUNNING) : palette.user();
            drawing.fill(bar, colour);
            drawing.text(
                    requireNonNullElse(handle.text(Handles.MODE), ""),
                    bar.inset(4, 0),
                    TextStyle.small(Palette.on(colour)));
            if (focus.equals(new Focus.Event(handle))) {
                drawing.outline(bar, 1.5, palette.text());
            }
        }
        drawing.probe(
                line,
                (_, _) -> new Hit(
                        target + "\nDescriptor " + handle.number(Handles.DESCRIPTOR) + ", "
                                + handle.text(Handles.OUTCOME)
                                + (InputOutput.isClosed(handle) ? " after " + Units.duration(handle.duration()) : ""),
                        new Focus.Event(handle)));
    }

    private void transfers(Drawing drawing, TimeAxis axis, Map<String, Box> lanes) {
        marked.facts().waits().stream()
                .filter(waits -> waits.kind().state() == ThreadState.IO && !lanes.isEmpty())
                .forEach(waits -> {
                    boolean socket = waits.kind() == Waits.Kind.SOCKET_READ || waits.kind() == Waits.Kind.SOCKET_WRITE;
                    Map<Box, Double> drawnTo = new HashMap<>();
                    scope().forEachRow(waits.table(), row -> {
                        Box lane = lanes.get(
                                waits.table().symbols().text(waits.subject().getInt(row), "unknown"));
                        Box bar = lane == null
                                ? null
                                : axis.bar(
                                        waits.table().start(row), waits.table().end(row), lane);
                        if (lane != null && bar != null && bar.right() > drawnTo.getOrDefault(lane, 0.0)) {
                            drawnTo.put(lane, bar.right());
                            drawing.fill(
                                    bar,
                                    socket
                                            ? drawing.palette().state(ThreadState.RUNNING)
                                            : drawing.palette().user());
                            drawing.probe(
                                    bar.inset(-2, 0),
                                    (_, _) -> new Hit(
                                            waits.describe(waits.subject().getInt(row)) + "\n"
                                                    + Units.duration(
                                                            waits.table().duration(row)),
                                            new Focus.Event(new EventRef(waits.table(), row))));
                        }
                    });
                });
    }

    /** The end of a path says more than its beginning. */
    private static void label(Drawing drawing, TimeAxis axis, Box line, String target) {
        int slash = Math.max(target.lastIndexOf('/'), target.lastIndexOf('\\'));
        drawing.text(
                slash > 0
                                && Typeface.width(target, TextStyle.USUAL_SIZE, false)
                                        > axis.gutter(line).width()
                        ? "…" + target.substring(slash)
                        : target,
                axis.gutter(line),
                drawing.palette().text());
        drawing.probe(axis.gutter(line), (_, _) -> new Hit(target, null));
    }
}
