package contrail.views.pages.io;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.facts.Handles;
import contrail.model.data.facts.Throttled;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.threads.wording.ActionWording;
import contrail.model.topics.io.Endpoint;
import contrail.model.topics.io.InputOutput;
import contrail.model.topics.io.OpenHandles;
import contrail.model.topics.io.TransferIndex;
import contrail.model.topics.io.TransferSeries;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import contrail.views.focus.Focus;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.TimeAxis;
import contrail.views.time.TimeChart;
import contrail.views.time.Tracks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The number of open handles, then a bar per handle, and a lane of transfers per path or peer. A frame costs its rows
 * and pixels, however many events there are.
 */
record IoChart(
        Scope marked,
        TimeRange view,
        Content content,
        int firstRow,
        Focus focus,
        @Nullable ComparedScopes compared,
        @Nullable Content before)
        implements TimeChart, ComparingChart {
    static final int ROW_HEIGHT = 19;

    private static final int COUNTER_HEIGHT = 52;
    private static final int NARROWEST_HANDLE = 3;
    private static final String UNKNOWN = "unknown";

    /** What all frames of one scope are drawn from. Making it reads every event, so that is not for the FX thread. */
    record Content(InputOutput io, OpenHandles openHandles, TransferIndex transfers) {
        static Content of(Scope scope) {
            return new Content(InputOutput.of(scope), OpenHandles.of(scope), TransferIndex.of(scope));
        }
    }

    static IoChart of(Scope scope) {
        return new IoChart(scope, scope.recordedRange(), Content.of(scope), 0, Focus.none(), null, null);
    }

    @Override
    public IoChart against(@Nullable ComparedScopes scopes) {
        return new IoChart(
                marked, view, content, firstRow, focus, scopes, scopes == null ? null : Content.of(scopes.before()));
    }

    IoChart showing(Scope newMarked, TimeRange newView, int newFirstRow, Focus newFocus) {
        return new IoChart(newMarked, newView, content, newFirstRow, newFocus, compared, before);
    }

    @Override
    public String title() {
        return "Files and sockets";
    }

    int rows() {
        return handles().size() + content.io.transfers().size();
    }

    int visibleRows(double height) {
        double header =
                Drawing.LEGEND_HEIGHT + TimeAxis.RULER_HEIGHT + (handles().isEmpty() ? 0 : COUNTER_HEIGHT);
        return (int) Math.max(0, (height - header) / ROW_HEIGHT);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (rows() == 0) {
            boolean traced = marked.recording().origin().kind() == Origin.Kind.TRACE_LOG;
            drawing.empty(box, marked, traced ? Topic.HANDLES : Topic.IO_TRANSFERS);
            return;
        }
        Box ruled = drawing.legend(box, keys(drawing.palette()), remark());
        drawRuled(drawing, ruled, (axis, area) -> {
            Box rest = area;
            BaselineOverlay overlay = BaselineOverlay.of(compared);
            if (!handles().isEmpty()) {
                drawCounter(drawing, axis, rest.top(COUNTER_HEIGHT).inset(0, 5));
                rest = rest.below(COUNTER_HEIGHT);
            }
            int endRow = Math.min(rows(), firstRow + visibleRows(box.height()));
            for (int row = firstRow; row < endRow; row++) {
                Box line = rest.below((row - firstRow) * (double) ROW_HEIGHT).top(ROW_HEIGHT);
                if (row < handles().size()) {
                    drawHandle(drawing, axis, line, handles().get(row));
                } else {
                    Endpoint endpoint =
                            content.io.transfers().get(row - handles().size()).endpoint();
                    drawEndpoint(drawing, axis, line, endpoint);
                    if (overlay != null) {
                        drawBaseline(drawing, axis, line, endpoint, overlay);
                    }
                }
            }
        });
    }

    private List<EventRef> handles() {
        return content.io.handles();
    }

    private List<Drawing.Key> keys(Palette palette) {
        Drawing.Key file = new Drawing.Key("File", colour(Endpoint.Kind.FILE, palette));
        Drawing.Key socket = new Drawing.Key("Socket", colour(Endpoint.Kind.SOCKET, palette));
        Drawing.Key unclosed = new Drawing.Key("No close seen", palette.system());
        List<Drawing.Key> keys =
                new ArrayList<>(handles().isEmpty() ? List.of(file, socket) : List.of(file, socket, unclosed));
        if (content.io.transfers().stream()
                .anyMatch(row -> row.endpoint().kind().compareTo(Endpoint.Kind.PROCESS) >= 0)) {
            keys.add(new Drawing.Key("Process or native call", colour(Endpoint.Kind.NATIVE, palette)));
        }
        if (before != null) {
            keys.add(BaselineOverlay.key(palette));
        }
        return keys;
    }

    private static int colour(Endpoint.Kind kind, Palette palette) {
        return switch (kind) {
            case SOCKET -> palette.state(ThreadState.IO);
            case FILE -> palette.tint(palette.state(ThreadState.IO), 0.5);
            case PROCESS, NATIVE -> palette.muted();
        };
    }

    private String remark() {
        if (content.io.unmatchedCloses() > 0) {
            return Units.count(content.io.unmatchedCloses(), "close") + " without a traced open, which is normal";
        }
        if (!Throttled.waits(marked.facts()).isEmpty()) {
            return "The JVM throttled these events, so this is a sample";
        }
        if (content.io.transfers().stream().anyMatch(InputOutput.Transfers::isInferred)) {
            return "Inferred from samples; peers and paths are not recorded";
        }
        long threshold = marked.facts().coverage(Topic.IO_TRANSFERS).thresholdNanos();
        return threshold > 0 ? "Transfers shorter than " + Units.duration(threshold) + " are not recorded" : "";
    }

    private void drawCounter(Drawing drawing, TimeAxis axis, Box row) {
        Palette palette = drawing.palette();
        float[] counts = content.openHandles.perPixel(axis.view(), axis.pixels());
        float[] old = before == null
                ? new float[0]
                : requireNonNull(BaselineOverlay.of(compared)).perPixel(axis, before.openHandles::perPixel);
        Tracks.counter(drawing, axis, row, counts, old, "Open handles", palette.tint(palette.user(), 0.5));
    }

    private void drawHandle(Drawing drawing, TimeAxis axis, Box line, EventRef handle) {
        Palette palette = drawing.palette();
        String target = requireNonNullElse(handle.text(Handles.TARGET), UNKNOWN);
        boolean closed = InputOutput.isClosed(handle);
        drawLabel(drawing, axis, line, target);
        TimeRange life = handle.range();
        if (view.touches(life)) {
            Box exact = axis.bar(life.startNanos(), life.endNanos(), line.inset(0, 3));
            Box bar = new Box(exact.x(), exact.y(), Math.max(NARROWEST_HANDLE, exact.width()), exact.height());
            Endpoint.Kind kind = InputOutput.isSocket(handle) ? Endpoint.Kind.SOCKET : Endpoint.Kind.FILE;
            int colour = closed ? colour(kind, palette) : palette.system();
            String mode = requireNonNullElse(handle.text(Handles.MODE), "");
            drawing.fill(bar, colour);
            drawing.text(mode, bar.inset(4, 0), TextStyle.small(Palette.on(colour)));
            if (focus.equals(new Focus.Event(handle))) {
                drawing.outline(bar, 1.5, palette.text());
            }
        }
        drawing.probe(line, (_, _) -> {
            String outcome =
                    handle.text(Handles.OUTCOME) + (closed ? " after " + Units.duration(handle.duration()) : "");
            String tooltip = target + "\nDescriptor " + handle.number(Handles.DESCRIPTOR) + ", " + outcome;
            return new Hit(tooltip, new Focus.Event(handle));
        });
    }

    private void drawEndpoint(Drawing drawing, TimeAxis axis, Box line, Endpoint endpoint) {
        drawLabel(drawing, axis, line, endpoint.label());
        for (TransferSeries series : content.transfers.seriesOf(endpoint)) {
            drawTransfers(drawing, axis, line.inset(0, 3), series, colour(endpoint.kind(), drawing.palette()));
        }
    }

    /** The line is high where the baseline had a transfer under way, and low where it had none. */
    private void drawBaseline(Drawing drawing, TimeAxis axis, Box line, Endpoint endpoint, BaselineOverlay overlay) {
        List<TransferSeries> all = requireNonNull(before).transfers.seriesOf(endpoint);
        if (all.isEmpty()) {
            return;
        }
        TimeAxis own = overlay.axis(axis);
        float[] busy = new float[own.pixels()];
        for (int pixel = 0; pixel < busy.length; pixel++) {
            TimeRange time = new TimeRange(own.nanos(own.left() + pixel), own.nanos(own.left() + pixel + 1));
            busy[pixel] = all.stream().anyMatch(series -> touches(series, time)) ? 1 : 0;
        }
        BaselineOverlay.trace(
                drawing,
                axis.plot(line.inset(0, 2)),
                overlay.perPixel(axis, (_, _) -> busy),
                1,
                value -> value > 0 ? "a transfer under way" : "no transfer");
    }

    private static boolean touches(TransferSeries series, TimeRange time) {
        int first = series.firstWhere(i -> series.reach(i) >= time.startNanos());
        return first < series.size() && series.start(first) <= time.endNanos();
    }

    /** After each bar, searches for the next transfer that reaches further right. Those in between would be hidden. */
    private void drawTransfers(Drawing drawing, TimeAxis axis, Box lane, TransferSeries series, int colour) {
        int index = series.firstWhere(i -> series.reach(i) >= view.startNanos());
        while (index < series.size() && series.start(index) <= view.endNanos()) {
            EventRef transfer = series.event(index);
            Box bar = axis.bar(transfer.start(), transfer.range().endNanos(), lane);
            drawing.fill(bar, colour);
            drawing.probe(bar.inset(-2, 0), (_, _) -> hit(series.waits(), transfer));
            index = series.firstWhere(
                    i -> axis.bar(series.start(i), series.reach(i), lane).right() > bar.right());
        }
    }

    private static Hit hit(Waits waits, EventRef transfer) {
        String action = ActionWording.of(waits, transfer.row()) + (waits.inferred() ? " (inferred)" : "");
        return new Hit(action + "\n" + Units.duration(transfer.duration()), new Focus.Event(transfer));
    }

    /** A path that does not fit is cut down to its file name. */
    private static void drawLabel(Drawing drawing, TimeAxis axis, Box line, String target) {
        Box gutter = axis.gutter(line);
        int slash = Math.max(target.lastIndexOf('/'), target.lastIndexOf('\\'));
        boolean fits = Typeface.width(target, TextStyle.USUAL_SIZE, false) <= gutter.width();
        String label = fits || slash <= 0 ? target : "…" + target.substring(slash);
        drawing.text(label, gutter, drawing.palette().text());
        drawing.probe(gutter, (_, _) -> new Hit(target, null));
    }
}
