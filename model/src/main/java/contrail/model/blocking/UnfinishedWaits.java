package contrail.model.blocking;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.facts.ThreadDump;
import contrail.model.facts.ThreadDump.Entry;
import contrail.model.threads.Evidence;
import contrail.model.threads.Lane;
import contrail.model.threads.Lanes;
import contrail.model.threads.Spans;
import contrail.model.waits.DumpedWait;
import contrail.model.waits.StallKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Threads that the last thread dump shows behind one holder, and whose waits are not seen to end. A wait is recorded
 * when it ends, so this is all that a recording made during a freeze has of it.
 *
 * @param holder the thread at the end of their chains; 0 if it is not recorded
 * @param holderState where the dump shows the holder; null if it does not list it
 */
public record UnfinishedWaits(
        List<Waiter> waiters, int holder, @Nullable Entry holderState) {
    /** The silence runs from the thread's last sign of life to the dump, so the wait was at most that long by then. */
    public record Waiter(Entry entry, long silentNanos) {}

    /** Longest silence first. Deadlocks, and the threads behind them, are left out. */
    public static List<UnfinishedWaits> of(Scope scope) {
        List<ThreadDump> dumps = scope.facts().dumps().stream()
                .filter(dump -> dump.complete() && scope.range().contains(dump.timeNanos()))
                .toList();
        if (dumps.isEmpty()) {
            return List.of();
        }
        long dumpNanos = dumps.getLast().timeNanos();
        Map<Integer, Entry> entries = new HashMap<>();
        dumps.getLast().entries().forEach(entry -> entries.put(entry.thread(), entry));
        Map<Integer, Long> seenElsewhere = lastSeenElsewhere(dumps, entries);
        Map<Integer, Integer> chainEnds = new HashMap<>();
        Map<Integer, List<Waiter>> byHolder = new TreeMap<>();
        for (Entry entry : stillWaiting(scope, dumps.getLast())) {
            long lastSign =
                    scope.range().clamp(lastSign(Lanes.of(scope.recording()).lane(entry.thread()), dumpNanos));
            long since = Math.max(lastSign, seenElsewhere.getOrDefault(entry.thread(), Long.MIN_VALUE));
            int holder = endOfChain(entry.owner(), entries, chainEnds);
            byHolder.computeIfAbsent(holder, _ -> new ArrayList<>())
                    .add(new Waiter(entry, Math.max(0, dumpNanos - since)));
        }
        List<UnfinishedWaits> found = new ArrayList<>();
        byHolder.forEach((holder, waiters) ->
                found.add(new UnfinishedWaits(List.copyOf(waiters), holder, holder == 0 ? null : entries.get(holder))));
        found.sort(Comparator.comparingLong(UnfinishedWaits::silentNanos)
                .thenComparingInt(waits -> waits.waiters.size())
                .reversed());
        return found;
    }

    /** For each thread, the time of the last dump that shows it with another stack than the last dump does. */
    private static Map<Integer, Long> lastSeenElsewhere(List<ThreadDump> dumps, Map<Integer, Entry> last) {
        Map<Integer, Long> times = new HashMap<>();
        for (ThreadDump dump : dumps) {
            for (Entry entry : dump.entries()) {
                if (last.get(entry.thread()) instanceof Entry later
                        && !later.stack().equals(entry.stack())) {
                    times.put(entry.thread(), dump.timeNanos());
                }
            }
        }
        return times;
    }

    private static List<Entry> stillWaiting(Scope scope, ThreadDump dump) {
        Recording recording = scope.recording();
        Set<Integer> deadlocked = Deadlock.of(scope).stream()
                .flatMap(Deadlock::everyone)
                .map(Entry::thread)
                .collect(Collectors.toSet());
        return dump.entries().stream()
                .filter(entry ->
                        waitsForLock(entry, recording) && scope.threads().includes(entry.thread()))
                .filter(entry -> !deadlocked.contains(entry.thread()))
                // The lane would show this too, but building one for each thread of a busy server is slow.
                .filter(entry -> !Ownership.of(recording).waitsBeyond(entry.thread(), dump.timeNanos()))
                .filter(entry -> !goesOn(Lanes.of(recording).lane(entry.thread()), dump.timeNanos()))
                .toList();
    }

    /** Summed over the waiters. */
    public long silentNanos() {
        return waiters.stream().mapToLong(Waiter::silentNanos).sum();
    }

    private static boolean waitsForLock(Entry entry, Recording recording) {
        if (entry.owner() != 0
                || entry.state() == ThreadState.BLOCKED
                || entry.extras().awaitsClass()) {
            return true;
        }
        return entry.state() == ThreadState.PARKED
                && DumpedWait.of(recording, entry)
                        .filter(wait -> wait.place().resource().kind() == StallKind.LOCK)
                        .isPresent();
    }

    /** Remembers each thread's end, so that a long chain is walked once. */
    private static int endOfChain(int owner, Map<Integer, Entry> entries, Map<Integer, Integer> ends) {
        Set<Integer> walked = new LinkedHashSet<>();
        int thread = owner;
        while (!ends.containsKey(thread)
                && walked.add(thread)
                && entries.get(thread) instanceof Entry entry
                && entry.owner() != 0) {
            thread = entry.owner();
        }
        int end = ends.getOrDefault(thread, thread);
        walked.forEach(link -> ends.put(link, end));
        return end;
    }

    private static boolean goesOn(Lane lane, long dumpNanos) {
        Spans spans = lane.spans();
        for (int span = spans.firstEndingAfter(dumpNanos); span < spans.size(); span++) {
            if (lane.evidence(span) instanceof Evidence.Wait
                    || (lane.state(span) == ThreadState.RUNNING && spans.start(span) > dumpNanos)) {
                return true;
            }
        }
        return false;
    }

    private static long lastSign(Lane lane, long dumpNanos) {
        Spans spans = lane.spans();
        for (int span = Math.min(spans.firstEndingAfter(dumpNanos), spans.size() - 1); span >= 0; span--) {
            if (lane.evidence(span) instanceof Evidence.Wait || lane.state(span) == ThreadState.RUNNING) {
                return spans.end(span);
            }
        }
        return lane.life().startNanos();
    }
}
