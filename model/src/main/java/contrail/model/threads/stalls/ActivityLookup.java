package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.RowGroups;
import contrail.model.data.table.Symbols;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.TracedStacks;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks up what threads were doing at an instant, in their waits, samples, traced calls and dumps. Threads may share it. */
final class ActivityLookup {
    /** A sample speaks for this many sampling periods around it, since a busy machine skips some. */
    private static final int PERIODS_AROUND = 3;

    private static final int MOST_SAMPLES_AROUND = 200;

    private final Recording recording;
    private final WaitIndex index;
    private final Map<Symbols, Map<Integer, List<Frame>>> stacks = new ConcurrentHashMap<>();
    private final Map<List<Frame>, Set<Method>> methods = Collections.synchronizedMap(new IdentityHashMap<>());

    ActivityLookup(Recording recording) {
        this.recording = recording;
        index = WaitIndex.of(recording);
    }

    /** Equal stacks are one list. */
    List<Frame> stack(WaitSite spot, int row) {
        return stack(spot.source().symbols(), spot.source().stacks().getInt(row));
    }

    /** Innermost first. The stalls that are examined together share the answer for a stack that this has given out. */
    Set<Method> methodsOutsideJdk(List<Frame> stack) {
        Set<Method> found = methods.get(stack);
        if (found == null) {
            List<Frame> frames = CodeOwners.of(recording).outsideJdk(stack);
            found = new ObjectLinkedOpenHashSet<>(frames.size());
            for (Frame frame : frames) {
                found.add(frame.method());
            }
            methods.put(stack, found);
        }
        return found;
    }

    Activity of(WaitSite spot, int row) {
        WaitSource source = spot.source();
        Action doing = new Action.Waiting(source.waits().kind(), source.subject(row));
        return new Activity(
                source.table().thread(row), doing, stack(spot, row), new EventRef(source.table(), row), spot);
    }

    Activity of(int thread, long nanos) {
        EventRef wait = waitAt(thread, nanos);
        if (wait != null) {
            WaitSite spot = index.spotOf(wait.table(), wait.row());
            // A thread that waits for work holds nothing, so it is wrongly taken for the holder at this instant.
            boolean waitsForWork =
                    spot.verdict() == WaitSite.Verdict.IDLE && spot.place().context() == WaitPlace.Context.IDLE;
            return waitsForWork ? Activity.unseen(thread) : of(spot, wait.row());
        }
        for (Activity running : running(nanos)) {
            if (running.thread() == thread) {
                return running;
            }
        }
        List<EventRef> calls = TracedStacks.of(recording).callsAt(thread, nanos);
        return calls.isEmpty() ? Activity.unseen(thread) : Activity.inCalls(thread, calls);
    }

    /** The threads that a dump at this instant, or samples around it, show running. The nearest in time come first. */
    List<Activity> running(long nanos) {
        List<Activity> found = new ArrayList<>();
        for (ThreadDump dump : recording.facts().dumps()) {
            if (dump.timeNanos() == nanos) {
                dump.entries().stream()
                        .filter(entry -> entry.state() == ThreadState.RUNNING)
                        .forEach(entry -> found.add(Activity.running(entry.thread(), entry.stack(), null)));
            }
        }
        List<EventRef> near = new ArrayList<>();
        for (Samples samples : recording.facts().samples(Samples.Kind.CPU)) {
            EventTable table = samples.table();
            int middle = table.firstStartingAt(nanos);
            int first = Math.max(middle - MOST_SAMPLES_AROUND, table.firstStartingAt(nanos - reach(samples)));
            int end = Math.min(middle + MOST_SAMPLES_AROUND, table.firstStartingAt(nanos + reach(samples)));
            IntStream.range(first, end).forEach(row -> near.add(new EventRef(table, row)));
        }
        near.sort(Comparator.comparingLong(sample -> Math.abs(sample.start() - nanos)));
        near.forEach(sample -> found.add(ofSample(sample)));
        return found;
    }

    /** Whether the thread is in no wait at the instant. After its last wait, it may be in one that is not yet recorded. */
    boolean isBetweenWaits(int thread, long nanos) {
        return waitAt(thread, nanos) == null
                && index.sources().stream().anyMatch(source -> waitsAfter(source.table(), thread, nanos));
    }

    /** Whether a sample near the instant can stand for it, which it cannot if the thread was waiting then. */
    boolean isRunningAt(Activity sample, long nanos) {
        return waitAt(sample.thread(), nanos) == null;
    }

    private boolean waitsAfter(EventTable table, int thread, long nanos) {
        RowGroups rows = RowsByThread.of(recording, table);
        return rows.firstStartingAt(table, thread, nanos) < rows.size(thread);
    }

    private @Nullable EventRef waitAt(int thread, long nanos) {
        for (WaitSource source : index.sources()) {
            EventTable table = source.table();
            RowGroups rows = RowsByThread.of(recording, table);
            int last = rows.firstStartingAt(table, thread, nanos + 1) - 1;
            if (last >= 0
                    && table.end(rows.row(thread, last)) > nanos
                    && source.origin() != WaitSource.Origin.PINNING) {
                return new EventRef(table, rows.row(thread, last));
            }
        }
        return null;
    }

    /** How far from an instant a sample of it may lie. */
    long reachNanos() {
        return recording.facts().samples(Samples.Kind.CPU).stream()
                .mapToLong(ActivityLookup::reach)
                .max()
                .orElse(0);
    }

    private Activity ofSample(EventRef sample) {
        return Activity.running(
                sample.thread(), stack(sample.table().symbols(), sample.table().stack(sample.row())), sample);
    }

    private static long reach(Samples samples) {
        return PERIODS_AROUND * samples.sampleNanos();
    }

    List<Frame> stack(Symbols symbols, int stack) {
        return stacks.computeIfAbsent(symbols, _ -> new ConcurrentHashMap<>()).computeIfAbsent(stack, symbols::frames);
    }
}
