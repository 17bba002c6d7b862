package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.NestedBars;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.spans.StateCause;
import contrail.model.threads.spans.StateShares;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.WaitsFor;
import contrail.model.threads.wording.StateWording;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Draws what lies on top of a lane's pixels, and answers the pointer there. It costs the pixels and not the events. */
record LanePainter(Drawing drawing, TimeAxis axis, Recording recording, Set<ThreadState> dimmed) {
    /** A narrower span gets no label. */
    private static final double LABEL_ROOM = 44;

    /** Idle spans are labelled only when they are this wide, so that a resting pool stays quiet. */
    private static final double IDLE_LABEL_ROOM = 200;
    /** The pointer finds a span from this many pixels away. */
    private static final int REACH = 2;

    void pool(Row.Pool row, Box box, StateShares shares) {
        drawing.probe(axis.plot(box), (x, _) -> poolAt(row, shares, x));
    }

    void thread(int thread, Box box) {
        Lane lane = Lanes.of(recording).lane(thread);
        labels(thread, lane, box);
        drawing.probe(axis.plot(box), (x, _) -> threadAt(thread, lane, x));
        // Marks come last, so that they answer the pointer before the states under them.
        new BarPainter(drawing, axis, NestedBars.of(recording)).marks(thread, box);
    }

    /** Looks only at one point per {@link #LABEL_ROOM}, since a span that is wide enough for a label covers one. */
    private void labels(int thread, Lane lane, Box box) {
        Spans spans = lane.spans();
        for (double x = axis.left(); x < axis.left() + axis.pixels(); x += LABEL_ROOM) {
            int span = spans.near(axis.nanos(x), 0);
            if (span < 0 || dimmed.contains(lane.shown(span))) {
                continue;
            }
            Box bar = axis.bar(spans.start(span), spans.end(span), box);
            if (bar.width() >= LABEL_ROOM) {
                label(thread, lane, span, bar);
                x = Math.max(x, bar.right() + 1 - LABEL_ROOM);
            }
        }
    }

    /** A thin line at its end parts the span from a next one of the same colour. */
    private void label(int thread, Lane lane, int span, Box bar) {
        Palette palette = drawing.palette();
        StateCause cause = Lanes.of(recording).cause(thread, span);
        boolean inferred = lane.evidence(span).inferred();
        String label = StateWording.brief(cause, inferred);
        Box room = bar.inset(4, 0);
        if (!cause.idle()) {
            boolean fits = TextStyle.noteWidth(label) <= room.width();
            TextStyle style = TextStyle.small(Palette.on(palette.state(cause.shown())));
            drawing.text(fits ? label : shortened(StateWording.briefest(cause, inferred), room), room, style);
        } else if (bar.width() >= IDLE_LABEL_ROOM) {
            drawing.note("idle, " + label, room);
        }
        if (lane.spans().end(span) < axis.view().endNanos()) {
            drawing.fill(bar.right() - 1, bar.y(), 1, bar.height(), Palette.translucent(palette.background(), 0.6));
        }
    }

    /** Peers on one host differ in their port. */
    private static String shortened(String label, Box room) {
        return TextStyle.noteWidth(label) <= room.width() ? label : label.replaceFirst("^\\S+(?=:\\d+$)", "…");
    }

    private Hit poolAt(Row.Pool row, StateShares shares, double x) {
        int pixel = Math.clamp((long) (x - axis.left()), 0, axis.pixels() - 1);
        StringJoiner tooltip = new StringJoiner("\n");
        tooltip.add(row.label() + " at " + drawing.display().time(axis.nanos(x)));
        for (ThreadState state : ThreadState.ALL) {
            long nanos = shares.nanos(pixel, state);
            if (nanos > 0) {
                String name = state.isStalled() ? state.label() + " (stalled)" : state.label();
                tooltip.add(name + ": " + Units.number(nanos / (double) shares.pixelNanos(pixel)) + " threads");
            }
        }
        return new Hit(tooltip.toString(), null);
    }

    private @Nullable Hit threadAt(int thread, Lane lane, double x) {
        String name = recording.threadName(thread);
        Spans spans = lane.spans();
        int span = spans.near(axis.nanos(x), REACH * axis.nanosPerPixel());
        if (span < 0) {
            boolean alive = lane.life().contains(axis.nanos(x));
            return alive ? new Hit(name + "\nUnknown: nothing was recorded here", new Focus.OneThread(thread)) : null;
        }
        StringJoiner tooltip = new StringJoiner("\n");
        tooltip.add(name);
        StateCause cause = Lanes.of(recording).cause(thread, span);
        String what = StateWording.brief(cause, lane.evidence(span).inferred());
        tooltip.add(what + ", " + Units.duration(spans.end(span) - spans.start(span)));

        if (lane.evidence(span) instanceof Evidence.Wait(Waits waits)
                && waits.table().equals(Ownership.of(recording).table())) {
            tooltip.add(holder(new EventRef(waits.table(), spans.row(span))));
        }
        if (cause.shown() != ThreadState.RUNNING) {
            tooltip.add(verdict(cause));
        }
        tooltip.add(drawing.display().time(spans.start(span)));
        return new Hit(tooltip.toString(), Focus.ofSpan(recording, thread, span));
    }

    private static String verdict(StateCause wait) {
        String where = StateWording.site(wait).map(site -> " in " + site).orElse("");
        return (wait.idle() ? "Idle" : "Stalled") + where;
    }

    /** Only a monitor's holder is at hand without a search, which a tooltip cannot wait for. */
    private String holder(EventRef wait) {
        return WaitsFor.main(recording, wait)
                .map(turn ->
                        "Held by " + recording.threadName(turn.holder()) + (turn.isInferred() ? " (inferred)" : ""))
                .orElse("Holder not recorded");
    }
}
