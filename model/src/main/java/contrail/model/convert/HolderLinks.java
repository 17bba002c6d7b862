package contrail.model.convert;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.blocking.Holders;
import contrail.model.blocking.Monitor;
import contrail.model.blocking.Ownership;
import contrail.model.facts.Waits;
import contrail.model.stalls.Cause;
import contrail.model.stalls.Stall;
import contrail.model.stalls.StallId;
import contrail.model.stalls.Stalls;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.model.threads.Evidence;
import contrail.model.threads.Lane;
import contrail.model.threads.Lanes;
import contrail.model.threads.Spans;
import contrail.model.waits.StallKind;
import contrail.model.waits.WaitIndex;
import contrail.model.waits.WaitSource;
import contrail.model.wording.ResourceWording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Who held what while the threads of a scope waited for it. A holder need not be one of the scope's threads. */
final class HolderLinks {
    record Hold(TimeRange range, String what, boolean inferred) {
        Slice slice() {
            return new Slice(range, "hold", marked("holds " + what), Map.of("inferred", inferred));
        }

        String marked(String text) {
            return inferred ? text + " (inferred)" : text;
        }
    }

    /** A thread, and a time at which both its wait and the hold went on. */
    record Waiter(int thread, long nanos) {}

    private final Scope scope;
    private final TimeRange range;
    private final Lanes lanes;
    private final WaitIndex index;
    private final Map<Integer, Map<Hold, List<Waiter>>> byHolder = new HashMap<>();

    HolderLinks(Scope scope) {
        this.scope = scope;
        range = scope.recordedRange();
        lanes = Lanes.of(scope.recording());
        index = WaitIndex.of(scope.recording());
        linkMonitors();
        index.sources().stream()
                .filter(source -> source.origin() == WaitSource.Origin.DUMPS)
                .forEach(this::linkDumped);
        for (Stall stall : Stalls.of(scope).all()) {
            if (stall.kind() != StallKind.MONITOR) {
                stall.causes().forEach(cause -> linkCause(stall, cause));
            }
        }
    }

    /** The thread's holds, each with those who waited for it. */
    Map<Hold, List<Waiter>> of(int holder) {
        return byHolder.getOrDefault(holder, Map.of());
    }

    /** A wait may outlast many holders. It is linked to the one halfway through, or else to the last. */
    private void linkMonitors() {
        Ownership ownership = Ownership.of(scope.recording());
        EventTable table = ownership.table();
        scope.forEachRow(table, row -> {
            TimeRange wait = Slice.within(range, table.start(row), table.end(row));
            Monitor monitor = ownership.monitorOf(row);
            Holders holders = ownership.holders(monitor.id());
            int stretch = holders.stretchAt(middle(wait));
            if (holders.thread(stretch) == 0) {
                stretch = holders.stretchAt(wait.endNanos() - 1);
            }
            TimeRange held = Slice.within(range, holders.start(stretch), holders.end(stretch));
            TimeRange both = Slice.within(wait, held.startNanos(), held.endNanos());
            if (both.lengthNanos() > 0) {
                Hold hold = new Hold(held, monitor.label(), holders.isInferred(stretch));
                link(new Waiter(table.thread(row), middle(both)), holders.thread(stretch), hold);
            }
        });
    }

    /** A dump names the owner at one instant. That it held on for as long as the waiter's lane shows is inferred. */
    private void linkDumped(WaitSource source) {
        EventTable table = source.table();
        scope.forEachRow(table, row -> {
            Lane lane = lanes.lane(table.thread(row));
            TimeRange seen = Slice.within(range, table.start(row), table.end(row));
            int span = lane.spans().near(middle(seen), WaitSource.INSTANT_NANOS);
            if (span >= 0
                    && lane.evidence(span) instanceof Evidence.Dumped
                    && lane.shown(span).isStalled()) {
                TimeRange shown = Slice.within(
                        range, lane.spans().start(span), lane.spans().end(span));
                String what =
                        ResourceWording.of(index.spotOf(table, row).place().resource());
                link(
                        new Waiter(table.thread(row), middle(shown)),
                        source.waits().other().getInt(row),
                        new Hold(shown, what, true));
            }
        });
    }

    /** Holders of pools and locks are known for a stall, not for each wait, so only the cause's example is linked. */
    private void linkCause(Stall stall, Cause cause) {
        EventRef example = cause.example();
        if (example == null || !cause.isKnown()) {
            return;
        }
        int holder = example.table().thread(example.row());
        TimeRange held = holderSpan(holder, example.range());
        Hold hold = new Hold(held, ResourceWording.of(stall.resource()), cause.isInferred());
        long nanos = middle(held);
        stall.threads()
                .chosen()
                .filter(thread -> waitsIn(stall, thread, nanos))
                .forEach(thread -> link(new Waiter(thread, nanos), holder, hold));
    }

    /** A sample has no length, so it stands for the span of its thread's lane. */
    private TimeRange holderSpan(int holder, TimeRange event) {
        Spans spans = lanes.lane(holder).spans();
        int span = spans.near(event.startNanos(), 0);
        if (event.lengthNanos() > WaitSource.INSTANT_NANOS || span < 0) {
            return Slice.within(range, event.startNanos(), event.endNanos());
        }
        return Slice.within(range, spans.start(span), spans.end(span));
    }

    private boolean waitsIn(Stall stall, int thread, long nanos) {
        Lane lane = lanes.lane(thread);
        int span = lane.spans().firstEndingAfter(nanos);
        if (span == lane.spans().size()
                || lane.spans().start(span) > nanos
                || !(lane.evidence(span) instanceof Evidence.Wait(Waits waits))) {
            return false;
        }
        int row = lane.spans().row(span);
        return stall.id().equals(StallId.of(index.spotOf(waits.table(), row), row));
    }

    /** Both ends of a flow need a slice to hang on. */
    private void link(Waiter waiter, int holder, Hold hold) {
        Spans spans = lanes.lane(waiter.thread).spans();
        int span = spans.firstEndingAfter(waiter.nanos);
        boolean isShown = span < spans.size()
                && spans.start(span) <= waiter.nanos
                && scope.threads().includes(waiter.thread);
        if (isShown && waiter.thread != 0 && holder != 0 && holder != waiter.thread && hold.range.lengthNanos() > 0) {
            List<Waiter> waiters = byHolder.computeIfAbsent(holder, _ -> new LinkedHashMap<>())
                    .computeIfAbsent(hold, _ -> new ArrayList<>(1));
            // Several dumps may show one wait.
            if (waiters.isEmpty() || !waiters.getLast().equals(waiter)) {
                waiters.add(waiter);
            }
        }
    }

    private static long middle(TimeRange stretch) {
        return stretch.startNanos() + stretch.lengthNanos() / 2;
    }
}
