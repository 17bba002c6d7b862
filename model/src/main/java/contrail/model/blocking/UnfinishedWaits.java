package contrail.model.blocking;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.Units;
import contrail.model.facts.ThreadDump;
import contrail.model.facts.ThreadDump.Entry;
import contrail.model.table.Frame;
import contrail.model.threads.Evidence;
import contrail.model.threads.Lane;
import contrail.model.threads.Lanes;
import contrail.model.threads.Spans;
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
        ThreadDump last = dumps.getLast();
        Map<Integer, Entry> entries = new HashMap<>();
        last.entries().forEach(entry -> entries.put(entry.thread(), entry));
        Map<Integer, Long> seenElsewhere = new HashMap<>();
        for (ThreadDump dump : dumps) {
            dump.entries().stream()
                    .filter(entry -> entries.get(entry.thread()) instanceof Entry later
                            && !later.stack().equals(entry.stack()))
                    .forEach(entry -> seenElsewhere.put(entry.thread(), dump.timeNanos()));
        }
        Set<Integer> deadlocked = Deadlock.of(scope).stream()
                .flatMap(Deadlock::everyone)
                .map(Entry::thread)
                .collect(Collectors.toSet());
        Map<Integer, Integer> ends = new HashMap<>();
        Map<Integer, List<Waiter>> byHolder = new TreeMap<>();
        for (Entry entry : last.entries()) {
            if (waitsForLock(entry)
                    && scope.threads().includes(entry.thread())
                    && !deadlocked.contains(entry.thread())
                    // The lane would show this too, but building one for each thread of a busy server is slow.
                    && !Ownership.of(scope.recording()).waitsBeyond(entry.thread(), last.timeNanos())) {
                Lane lane = Lanes.of(scope.recording()).lane(entry.thread());
                if (!goesOn(lane, last.timeNanos())) {
                    long since = Math.max(
                            scope.range().clamp(lastSign(lane, last.timeNanos())),
                            seenElsewhere.getOrDefault(entry.thread(), Long.MIN_VALUE));
                    byHolder.computeIfAbsent(endOfChain(entry.owner(), entries, ends), _ -> new ArrayList<>())
                            .add(new Waiter(entry, Math.max(0, last.timeNanos() - since)));
                }
            }
        }
        return byHolder.entrySet().stream()
                .map(group -> new UnfinishedWaits(
                        List.copyOf(group.getValue()),
                        group.getKey(),
                        group.getKey() == 0 ? null : entries.get(group.getKey())))
                .sorted(Comparator.comparingLong(UnfinishedWaits::silentNanos)
                        .thenComparingInt(standstill -> standstill.waiters.size())
                        .reversed())
                .toList();
    }

    /** Summed over the waiters. */
    public long silentNanos() {
        return waiters.stream().mapToLong(Waiter::silentNanos).sum();
    }

    /** As in "4 threads waiting for auditor". */
    public String phrase(Recording recording) {
        return Units.count(waiters.size(), "thread") + " waiting for "
                + (holder == 0 ? "a lock whose holder is not recorded" : recording.threadName(holder));
    }

    /** Without its full stop. */
    public String sentence(Recording recording) {
        String sentence = "The last thread dump shows " + phrase(recording);
        if (holderState == null || holderState.state() == ThreadState.UNKNOWN) {
            return sentence;
        }
        String lock = waiters.stream()
                .map(Waiter::entry)
                .filter(entry -> entry.owner() == holder)
                .map(entry -> Names.shortest(requireNonNullElse(entry.lockClass(), "a lock")))
                .findFirst()
                .orElse("a lock");
        return sentence + ", which held " + lock + " while "
                + holderState.state().phrase()
                + holderState.stack().stream()
                        .map(Frame::method)
                        .filter(method -> !method.className().matches("(java|javax|jdk|sun)\\..*"))
                        .findFirst()
                        .map(method -> " in " + method.shortName())
                        .orElse("");
    }

    private static boolean waitsForLock(Entry entry) {
        return entry.owner() != 0 || (entry.state() == ThreadState.BLOCKED && entry.lockClass() != null);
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
