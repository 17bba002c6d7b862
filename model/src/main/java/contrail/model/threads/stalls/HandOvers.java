package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import contrail.model.data.table.RowOrder;
import java.util.Arrays;

/** Rebuilds one monitor's holders from its waits, by the rule under which the VM names an owner. */
record HandOvers(Recording recording, Waits waits, EventTable table, Cancellation cancellation, Holders holders) {
    /** A shorter dispute is not worth a look at what the two threads did. */
    private static final long LONG_DISPUTE_NANOS = 20_000_000;

    static Holders rebuild(Recording recording, Waits waits, int[] byStart, Cancellation cancellation) {
        cancellation.stopIfCancelled();
        EventTable table = waits.table();
        int[] byEnd =
                RowOrder.ascending(Arrays.stream(byStart).mapToLong(table::end).toArray());
        Arrays.setAll(byEnd, i -> byStart[byEnd[i]]);
        HandOvers handOvers = new HandOvers(recording, waits, table, cancellation, new Holders());
        Facts.OwnerRule rule = recording.facts().ownerRule();
        if (rule == Facts.OwnerRule.OWNER_AT_START) {
            handOvers.fromOwnersAtStart(byStart, byEnd);
        } else {
            handOvers.fromReleasers(byEnd, rule == Facts.OwnerRule.INFERRED_RELEASER);
        }
        return handOvers.holders;
    }

    /** The thread that released the monitor to a waiter held it since the waiter before got it. */
    private void fromReleasers(int[] byEnd, boolean allInferred) {
        long[] waitedSince = new long[byEnd.length];
        for (int i = byEnd.length - 1; i >= 0; i--) {
            waitedSince[i] =
                    Math.min(table.start(byEnd[i]), i + 1 < byEnd.length ? waitedSince[i + 1] : Long.MAX_VALUE);
        }
        long acquired = Long.MIN_VALUE;
        int acquirer = 0;
        for (int i = 0; i < byEnd.length; i++) {
            cancellation.stopIfCancelled();
            int row = byEnd[i];
            int releaser = owner(row);
            long end = table.end(row);
            if (waitedSince[i] > acquired) {
                holders.heldFrom(waitedSince[i], releaser, allInferred);
            } else if (releaser == acquirer || releaser == 0) {
                holders.heldFrom(acquired, releaser, allInferred);
            } else {
                settle(acquired, end, acquirer, releaser);
            }
            holders.heldFrom(end, 0, false);
            acquired = end;
            acquirer = table.thread(row);
        }
    }

    /**
     * One thread got the monitor and another released it, so the second took it without a recorded wait at a time
     * that nothing records. The releaser is blamed, unless the first thread sat out most of the stretch in one wait.
     */
    private void settle(long from, long to, int acquirer, int releaser) {
        long acquirerWoke = to - from < LONG_DISPUTE_NANOS ? from : endOfLongWait(acquirer, from, to);
        if (acquirerWoke > from) {
            holders.heldFrom(from, endOfLongWait(releaser, from, to) > from ? 0 : acquirer, true);
        }
        holders.heldFrom(acquirerWoke, releaser, true);
    }

    /** The end of a wait of the thread that lies inside the stretch and fills over half of it; else its start. */
    private long endOfLongWait(int thread, long from, long to) {
        long half = (to - from) / 2;
        for (Waits other : recording.facts().waits()) {
            RowGroups rows = RowsByThread.of(recording, other.table());
            int index = rows.firstStartingAt(other.table(), thread, from + half) - 1;
            // Object.wait gives a monitor up, so it is no sign of holding one.
            if (index >= 0 && other.kind() != Waits.Kind.MONITOR_WAIT) {
                int row = rows.row(thread, index);
                if (other.table().start(row) >= from
                        && other.table().end(row) <= to
                        && other.table().duration(row) > half) {
                    return other.table().end(row);
                }
            }
        }
        return from;
    }

    /** A holder is seen whenever a wait starts or ends, and is taken to keep the monitor until another is seen. */
    private void fromOwnersAtStart(int[] byStart, int[] byEnd) {
        int started = 0;
        for (int ended = 0; ended < byEnd.length; ended++) {
            cancellation.stopIfCancelled();
            long end = table.end(byEnd[ended]);
            while (started < byStart.length && (started <= ended || table.start(byStart[started]) < end)) {
                int row = byStart[started++];
                if (owner(row) != 0 || holders.thread(holders.size() - 1) == table.thread(row)) {
                    holders.heldFrom(table.start(row), owner(row), false);
                }
            }
            holders.heldFrom(end, started > ended + 1 ? table.thread(byEnd[ended]) : 0, true);
        }
    }

    private int owner(int row) {
        int owner = waits.other().getInt(row);
        return owner == table.thread(row) ? 0 : owner;
    }
}
