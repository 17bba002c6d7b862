package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.blocking.Ownership;
import contrail.model.facts.Facts;
import contrail.model.table.EventRef;
import contrail.model.threads.NestedBars;
import contrail.model.threads.StateShares;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import contrail.views.time.Tracks;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Threads down one time axis, under the CPU load and the pauses.
 *
 * @param marked the selection to mark
 * @param dimmed the states that are switched off in the legend
 */
public record TimelineChart(
        Scope marked,
        TimeRange view,
        LaneRows lanes,
        int firstRow,
        Focus focus,
        Set<ThreadState> dimmed,
        List<Long> bookmarks)
        implements Chart {
    static final int ROW_HEIGHT = 20;

    private static final int CPU_HEIGHT = 34;
    private static final int PAUSES_HEIGHT = 16;

    /** Shows only the scope's time and threads. */
    public static TimelineChart of(Scope scope) {
        return new TimelineChart(
                Scope.of(scope.recording()),
                scope.recordedRange(),
                new LaneRows(scope.recording(), scope.threads(), Arrangement.DEFAULT),
                0,
                Focus.none(),
                Set.of(),
                List.of());
    }

    @Override
    public String title() {
        return "Thread timeline";
    }

    @Override
    public Scope scope() {
        return Scope.of(marked.recording()).with(view);
    }

    /** Where the lanes begin. */
    static double headerHeight(Facts facts) {
        return Drawing.LEGEND_HEIGHT
                + Tracks.STRIP_HEIGHT
                + TimeAxis.RULER_HEIGHT
                + (facts.cpuLoad().size() > 0 ? CPU_HEIGHT : 0)
                + (facts.pauses().isEmpty() ? 0 : PAUSES_HEIGHT)
                + 3;
    }

    static int visibleRows(Facts facts, double height) {
        return (int) Math.max(0, (height - headerHeight(facts)) / ROW_HEIGHT);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Recording recording = marked.recording();
        Palette palette = drawing.palette();
        TimeAxis axis = TimeAxis.of(view, box);
        int end = Math.min(lanes.rows().size(), firstRow + visibleRows(recording.facts(), box.height()));
        List<Drawing.Key> keys = ThreadState.ALL.stream()
                .map(state -> new Drawing.Key(
                        state.label(),
                        dimmed.contains(state) ? palette.background() : palette.state(state),
                        new Target.State(state)))
                .toList();
        Box ruled = Tracks.strip(
                drawing,
                drawing.legend(
                        box,
                        keys,
                        end - firstRow < lanes.rows().size()
                                ? "Rows " + Units.count(firstRow + 1) + " to " + Units.count(end) + " of "
                                        + Units.count(lanes.rows().size())
                                : ""),
                recording,
                view);
        tracks(drawing, axis, axis.ruler(drawing, ruled, recording.span().startNanos()));
        Box area = box.below(headerHeight(recording.facts()));
        if (lanes.rows().isEmpty()) {
            drawing.empty(
                    area,
                    "No thread to show",
                    recording.threads().size() > 1 ? "None matches the filter." : "The recording names no thread.");
        }
        LanePainter painter = new LanePainter(drawing, axis, recording, dimmed);
        List<LaneRows.Row> shown = lanes.rows().subList(Math.min(firstRow, end), end);
        RowShares sums = RowShares.of(recording);
        List<Optional<Map.Entry<StateShares, int[]>>> strips = shown.parallelStream()
                .map(row -> Optional.of(row)
                        .filter(lane -> lane.level() < 0)
                        .map(lane -> sums.shares(lane, axis))
                        .map(shares -> Map.entry(shares, painter.columns(shares, ROW_HEIGHT - 4))))
                .toList();
        for (int i = 0; i < shown.size(); i++) {
            LaneRows.Row row = shown.get(i);
            Box line = area.below(i * (double) ROW_HEIGHT).top(ROW_HEIGHT);
            if (row.level() >= 0) {
                painter.bars(
                        NestedBars.of(recording).levels(row.threads()[0]).get(row.level()), line.inset(0, 1), focus);
                continue;
            }
            label(drawing, axis, row, line);
            drawing.pixels(
                    axis.left(),
                    line.y() + 2,
                    axis.pixels(),
                    ROW_HEIGHT - 4,
                    strips.get(i).orElseThrow().getValue());
            if (row.isPool()) {
                painter.pool(row, line, strips.get(i).orElseThrow().getKey());
            } else {
                painter.thread(
                        row.threads()[0],
                        line.inset(0, 2),
                        NestedBars.of(recording).marks(row.threads()[0]));
            }
        }
        axis.selection(drawing, ruled, marked.range());
        drawing.clipped(area, () -> focus(drawing, axis, area));
        for (long mark : bookmarks) {
            if (view.contains(mark)) {
                double x = Math.floor(axis.x(mark));
                drawing.fill(x, ruled.y(), 1, ruled.height(), palette.system());
                drawing.polygon(palette.system(), x, ruled.y(), x + 9, ruled.y() + 4, x, ruled.y() + 8);
            }
        }
    }

    private void tracks(Drawing drawing, TimeAxis axis, Box box) {
        Facts facts = marked.facts();
        Box rest = box;
        if (facts.cpuLoad().size() > 0) {
            drawing.note("CPU, 0 to 100% of the machine", axis.gutter(rest.top(CPU_HEIGHT)));
            Tracks.cpu(drawing, axis, rest.top(CPU_HEIGHT).inset(0, 2), facts.cpuLoad());
            rest = rest.below(CPU_HEIGHT);
        }
        if (!facts.pauses().isEmpty()) {
            Box row = rest.top(PAUSES_HEIGHT);
            drawing.note("GC pauses and safepoints", axis.gutter(row));
            facts.pauses().reversed().forEach(pauses -> Tracks.pauses(drawing, axis, row.inset(0, 3), pauses, 1));
            rest = rest.below(PAUSES_HEIGHT);
        }
        drawing.fill(rest.top(1), drawing.palette().grid());
    }

    private void label(Drawing drawing, TimeAxis axis, LaneRows.Row row, Box line) {
        Palette palette = drawing.palette();
        Box gutter = new Box(line.x(), line.y(), axis.left() - line.x(), line.height());
        boolean chosen =
                !marked.threads().isAll() && Arrays.stream(row.threads()).anyMatch(marked.threads()::includes);
        if (chosen || (!row.isPool() && focus.thread() == row.threads()[0])) {
            drawing.fill(gutter, palette.tint(chosen ? palette.accent() : palette.muted(), chosen ? 0.2 : 0.12));
        }
        double x = line.x() + 22 + row.indent() * 14;
        drawing.text(
                row.label(),
                new Box(x, line.y(), axis.left() - x - 6, line.height()),
                TextStyle.of(palette.text()).boldIf(row.isPool()));
        drawing.probe(
                gutter,
                (_, _) -> new Hit(row.label(), new Target.LaneLabel(ThreadFilter.of(Arrays.stream(row.threads())))));
        if (!row.isPool() && lanes.isPinned(row.threads()[0])) {
            drawing.fill(line.x(), line.y() + 2, 3, line.height() - 4, palette.accent());
        }
        if (row.toggle() instanceof LaneKey key) {
            double y = line.middle();
            drawing.line(
                    palette.muted(),
                    1.3,
                    false,
                    row.open()
                            ? new double[] {x - 14, y - 2, x - 10, y + 2, x - 6, y - 2}
                            : new double[] {x - 12, y - 4, x - 8, y, x - 12, y + 4});
            drawing.probe(new Box(x - 22, line.y(), 22, line.height()), (_, _) -> new Hit("", new Target.Toggle(key)));
        }
    }

    /** Outlines the focus on its lane. For a blocked bar, an arrow leads to the thread that held the monitor longest. */
    private void focus(Drawing drawing, TimeAxis axis, Box area) {
        Recording recording = marked.recording();
        TimeRange time = focus.time().orElse(null);
        if (time == null || lanes.rowOf(focus.thread()) < 0 || !view.touches(time.startNanos(), time.endNanos())) {
            return;
        }
        int ink = drawing.palette().text();
        Box bar = axis.bar(time.startNanos(), time.endNanos(), lane(area, focus.thread()));
        drawing.outline(bar, 1.5, ink);
        if (focus instanceof Focus.Event(EventRef event)
                && event.table().equals(Ownership.of(recording).table())) {
            Ownership.of(recording)
                    .mainTurn(event.row())
                    .filter(turn -> lanes.rowOf(turn.thread()) >= 0)
                    .ifPresent(turn -> {
                        Box held =
                                axis.bar(turn.range().startNanos(), turn.range().endNanos(), lane(area, turn.thread()));
                        double x = held.x() + held.width() * 0.7;
                        drawing.outline(held, 1, ink);
                        if (held.y() != bar.y()) {
                            drawing.arrow(
                                    ink,
                                    1.5,
                                    turn.inferred(),
                                    x,
                                    bar.middle(),
                                    x,
                                    held.y() < bar.y() ? held.bottom() - 3 : held.y() + 3);
                        }
                    });
        }
    }

    private Box lane(Box area, int thread) {
        return new Box(
                area.x(),
                area.y() + Math.clamp(lanes.rowOf(thread) - firstRow, -2, 1000) * (double) ROW_HEIGHT + 2,
                area.width(),
                ROW_HEIGHT - 4);
    }
}
