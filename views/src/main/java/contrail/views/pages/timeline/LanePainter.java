package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.Units;
import contrail.model.blocking.Ownership;
import contrail.model.facts.Calls;
import contrail.model.facts.Waits;
import contrail.model.table.EventRef;
import contrail.model.threads.Evidence;
import contrail.model.threads.Lane;
import contrail.model.threads.Lanes;
import contrail.model.threads.NestedBars;
import contrail.model.threads.Spans;
import contrail.model.threads.StateShares;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Draws one row of the timeline, in time that follows its pixels and not its events. */
record LanePainter(Drawing drawing, TimeAxis axis, Recording recording, Set<ThreadState> dimmed) {
    private static final double LABEL_ROOM = 44;

    /** From the bottom of a pixel's column up. */
    private static final List<ThreadState> STACKED = List.of(
            ThreadState.BLOCKED,
            ThreadState.RUNNING,
            ThreadState.IO,
            ThreadState.SLEEPING,
            ThreadState.PARKED,
            ThreadState.WAITING,
            ThreadState.UNKNOWN);

    /** Each pixel stacks the states by their share of it. A state that occurs at all gets a unit, so short blocks stay visible. */
    int[] columns(StateShares shares, int height) {
        int pixels = axis.pixels();
        int[] colours = new int[pixels * height];
        int[] inks = STACKED.stream()
                .mapToInt(state -> drawing.palette().state(dimmed.contains(state) ? ThreadState.UNKNOWN : state))
                .toArray();
        long[] nanos = new long[inks.length];
        for (int pixel = 0; pixel < pixels; pixel++) {
            long total = 0;
            int present = 0;
            for (int i = 0; i < inks.length; i++) {
                nanos[i] = shares.nanos(pixel, STACKED.get(i));
                total += nanos[i];
                present += nanos[i] > 0 ? 1 : 0;
            }
            long sum = 0;
            for (int i = 0, filled = 0; i < inks.length; i++) {
                if (nanos[i] > 0) {
                    sum += nanos[i];
                    int top = Math.clamp(Math.round(height * (double) sum / total), filled + 1, height - --present);
                    for (; filled < top; filled++) {
                        colours[(height - 1 - filled) * pixels + pixel] = inks[i];
                    }
                }
            }
        }
        return colours;
    }

    void pool(LaneRows.Row row, Box box, StateShares shares) {
        drawing.probe(axis.plot(box), (x, _) -> {
            int pixel = Math.clamp((long) (x - axis.left()), 0, axis.pixels() - 1);
            return new Hit(
                    row.label() + " at " + drawing.display().time(axis.nanos(x))
                            + ThreadState.ALL.stream()
                                    .filter(state -> shares.nanos(pixel, state) > 0)
                                    .map(state -> "\n" + state.label() + ": "
                                            + Units.number(
                                                    shares.nanos(pixel, state) / (double) shares.pixelNanos(pixel))
                                            + " threads")
                                    .collect(Collectors.joining()),
                    null);
        });
    }

    void thread(int thread, Box box, Spans marks) {
        Lane lane = Lanes.of(recording).lane(thread);
        Spans spans = lane.spans();
        // A span that is wide enough for a label covers one of these stops.
        for (double x = axis.left(); x < axis.left() + axis.pixels(); x += LABEL_ROOM) {
            int span = spans.near(axis.nanos(x), 0);
            Box bar = span < 0 ? box : axis.bar(spans.start(span), spans.end(span), box);
            if (span >= 0 && bar.width() >= LABEL_ROOM && !dimmed.contains(lane.state(span))) {
                drawing.text(
                        describe(lane, span),
                        bar.inset(4, 0),
                        TextStyle.small(Palette.on(drawing.palette().state(lane.state(span)))));
                if (spans.end(span) < axis.view().endNanos()) {
                    drawing.fill(
                            bar.right() - 1,
                            box.y(),
                            1,
                            box.height(),
                            Palette.translucent(drawing.palette().background(), 0.6));
                }
                x = Math.max(x, bar.right() + 1 - LABEL_ROOM);
            }
        }
        visible(
                marks,
                (_, bar) -> drawing.fill(
                        bar.x(),
                        box.y() + 3,
                        2,
                        box.height() - 6,
                        drawing.palette().muted()),
                box);
        drawing.probe(axis.plot(box), (x, _) -> {
            Hit mark = barAt(marks, x);
            int span = spans.near(axis.nanos(x), 2 * axis.nanosPerPixel());
            if (mark != null || span < 0) {
                return mark != null || !lane.life().contains(axis.nanos(x))
                        ? mark
                        : new Hit(
                                recording.threadName(thread) + "\nUnknown: nothing was recorded here",
                                new Focus.OneThread(thread));
            }
            return new Hit(
                    recording.threadName(thread) + "\n" + describe(lane, span) + ", "
                            + Units.duration(spans.end(span) - spans.start(span)) + holder(lane, span) + "\n"
                            + drawing.display().time(spans.start(span)),
                    Focus.ofSpan(recording, thread, span));
        });
    }

    /** A bar whose entry or exit is missing ends in a point. */
    void bars(Spans spans, Box box, Focus focus) {
        NestedBars nesting = NestedBars.of(recording);
        visible(
                spans,
                (index, bar) -> {
                    EventRef event = new EventRef(nesting.source(spans, index).table(), spans.row(index));
                    if (bar.width() < 3) {
                        drawing.fill(
                                bar, drawing.palette().tint(drawing.palette().user(), 0.6));
                        return;
                    }
                    String label = nesting.source(spans, index).label().apply(event.row());
                    int colour = event.is(Calls.THREW)
                            ? drawing.palette().tint(drawing.palette().danger(), 0.5)
                            : drawing.palette().named(label);
                    double left = event.is(Calls.NO_ENTRY) ? Math.min(7, bar.width() / 3) : 0;
                    double right = event.is(Calls.NO_EXIT) ? Math.min(7, bar.width() / 3) : 0;
                    double end = bar.right() - 1;
                    drawing.polygon(
                            colour,
                            bar.x() + left,
                            bar.y(),
                            end - right,
                            bar.y(),
                            end,
                            bar.middle(),
                            end - right,
                            bar.bottom(),
                            bar.x() + left,
                            bar.bottom(),
                            bar.x(),
                            bar.middle());
                    drawing.text(
                            label,
                            bar.inset(4 + left, 0),
                            TextStyle.small(drawing.palette().text()));
                    if (focus.equals(new Focus.Event(event))) {
                        drawing.outline(bar, 2, drawing.palette().text());
                    }
                },
                box);
        drawing.probe(axis.plot(box), (x, _) -> barAt(spans, x));
    }

    static String describe(Lane lane, int span) {
        return lane.evidence(span) instanceof Evidence.Wait(Waits waits)
                ? waits.describe(waits.subject().getInt(lane.spans().row(span)))
                        + (waits.inferred() ? " (inferred)" : "")
                : lane.state(span).phrase() + " (inferred)";
    }

    private String holder(Lane lane, int span) {
        return lane.evidence(span) instanceof Evidence.Wait(Waits waits) && waits.kind() == Waits.Kind.MONITOR_ENTER
                ? Ownership.of(recording)
                        .mainTurn(lane.spans().row(span))
                        .map(turn -> "\nHeld by " + recording.threadName(turn.thread())
                                + (turn.inferred() ? " (inferred)" : ""))
                        .orElse("\nHolder not recorded")
                : "";
    }

    /** Visits at most one span per pixel. */
    private void visible(Spans spans, BiConsumer<Integer, Box> visitor, Box row) {
        for (int i = spans.firstEndingAfter(axis.view().startNanos() - 1);
                i < spans.size() && spans.start(i) <= axis.view().endNanos(); ) {
            Box bar = axis.bar(spans.start(i), spans.end(i), row);
            visitor.accept(i, bar);
            i = spans.firstEndingAfter(
                    Math.min(axis.nanos(bar.right()) - 1, axis.view().endNanos()), i + 1);
        }
    }

    private @Nullable Hit barAt(Spans spans, double x) {
        int index = spans.near(axis.nanos(x), 3 * axis.nanosPerPixel());
        if (index < 0) {
            return null;
        }
        NestedBars.Source source = NestedBars.of(recording).source(spans, index);
        EventRef event = new EventRef(source.table(), spans.row(index));
        return new Hit(
                source.label().apply(event.row()) + "\n"
                        + drawing.display().time(event.start())
                        + (event.duration() > 0
                                ? (event.is(Calls.NO_ENTRY) || event.is(Calls.NO_EXIT) ? ", at least " : ", ")
                                        + Units.duration(event.duration())
                                : ""),
                new Focus.Event(event));
    }
}
