package contrail.views.selection;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.Key;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.RootCause;
import contrail.model.topics.modules.ModuleGraph;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds the things of one snapshot in the next, by their {@link Key}s. It holds both, so it should not be kept. */
public final class Carryover {
    private final Recording from;
    private final Recording to;
    private final int[] newThreadIds;

    /** Linear in the number of threads. */
    Carryover(Recording from, Recording to) {
        this.from = from;
        this.to = to;
        newThreadIds = ThreadMatching.between(from, to);
    }

    Recording from() {
        return from;
    }

    Recording to() {
        return to;
    }

    /** The thread's id in the new snapshot, if it is there. */
    public OptionalInt thread(int oldId) {
        int newId = newThreadIds[oldId];
        return newId == 0 ? OptionalInt.empty() : OptionalInt.of(newId);
    }

    /** The new ids of those threads that are still there. */
    public IntStream threads(IntStream oldIds) {
        return oldIds.flatMap(oldId -> thread(oldId).stream());
    }

    /** Whether any of the scope's time and any of its threads are still there. */
    public boolean survives(Scope scope) {
        ThreadFilter threads = scope.threads();
        return isRecorded(scope.range())
                && (threads.isAll() || !threadFilter(threads).isAll());
    }

    /** A range or a choice of threads of which nothing is left becomes everything. */
    public Scope scope(Scope scope) {
        TimeRange range = TimeRange.ALWAYS;
        if (!scope.isWholeTime() && isRecorded(scope.range())) {
            range = recordedPart(scope.range());
        }
        return new Scope(to, range, threadFilter(scope.threads()));
    }

    /** A view of everything, or of a time that is gone, becomes a view of everything. */
    TimeRange view(TimeRange view) {
        TimeRange left = recordedPart(view);
        return view.equals(from.extent()) || left.lengthNanos() == 0 ? to.extent() : left;
    }

    /** Quick, and so drops a focus that only an analysis could find again. */
    Focus focus(Focus focus) {
        return switch (focus) {
            case Focus.None _, Focus.Stall _, Focus.Code _, Focus.Stack _ -> focus;
            case Focus.Event(EventRef event) -> orNone(event(event).map(Focus.Event::new));
            case Focus.OneThread(int thread) ->
                newThreadIds[thread] == 0 ? Focus.none() : new Focus.OneThread(newThreadIds[thread]);
            case Focus.Dumped dumped -> dumped(dumped);
            case Focus.Span _, Focus.Cause _, Focus.Lock _, Focus.Ring _, Focus.Module _, Focus.Runs _ -> Focus.none();
        };
    }

    /** Runs the analysis that the focus came from on the new snapshot, so it may be slow. */
    Focus searchFocus(Focus focus, Scope oldScope) {
        return switch (focus) {
            case Focus.Event wait
            when wait.isInferredWait() -> span(wait.thread(), wait.event().range());
            case Focus.None _,
                    Focus.Stall _,
                    Focus.Code _,
                    Focus.Stack _,
                    Focus.Event _,
                    Focus.OneThread _,
                    Focus.Dumped _,
                    Focus.Runs _ -> focus(focus);
            case Focus.Span span -> span(span.thread(), span.range());
            case Focus.Cause(RootCause cause) ->
                orNone(cause(cause, scope(oldScope)).map(Focus.Cause::new));
            case Focus.Lock(Monitor monitor) -> orNone(monitor(monitor).map(Focus.Lock::new));
            case Focus.Ring(Deadlock deadlock) -> orNone(deadlock(deadlock).map(Focus.Ring::new));
            case Focus.Module(String name) -> ModuleGraph.of(to).nodes().containsKey(name) ? focus : Focus.none();
        };
    }

    private static Focus orNone(Optional<Focus> found) {
        return found.orElse(Focus.none());
    }

    private boolean isRecorded(TimeRange range) {
        return to.extent().touches(range.startNanos(), range.endNanos());
    }

    private TimeRange recordedPart(TimeRange range) {
        return new TimeRange(to.extent().clamp(range.startNanos()), to.extent().clamp(range.endNanos()));
    }

    private ThreadFilter threadFilter(ThreadFilter filter) {
        int[] left = threads(filter.chosen()).toArray();
        return left.length == 0 ? ThreadFilter.ALL : ThreadFilter.of(Arrays.stream(left));
    }

    /** Thread 0 stands for an unknown thread in every snapshot. */
    private boolean isGone(int oldThread) {
        return oldThread != 0 && newThreadIds[oldThread] == 0;
    }

    private Optional<EventRef> event(EventRef event) {
        if (isGone(event.thread())) {
            return Optional.empty();
        }
        // Events can share a key. The second of three such events stays the second.
        long twinsBefore = rowsLike(event, event.table(), event.thread())
                .filter(row -> row < event.row())
                .count();
        for (EventTable table : tablesLike(event.table())) {
            OptionalInt row = rowsLike(event, table, newThreadIds[event.thread()])
                    .skip(twinsBefore)
                    .findFirst();
            if (row.isPresent()) {
                return Optional.of(new EventRef(table, row.getAsInt()));
            }
        }
        return Optional.empty();
    }

    /** A fact may hold its own version of a recorded table, so the place that the old table came from is tried first. */
    private List<EventTable> tablesLike(EventTable old) {
        List<EventTable> tables = new ArrayList<>(to.tables());
        tables.addAll(
                from.facts().tables().contains(old) ? 0 : tables.size(),
                to.facts().tables());
        tables.removeIf(table -> !table.type().name().equals(old.type().name()));
        return tables;
    }

    private static IntStream rowsLike(EventRef event, EventTable table, int thread) {
        return IntStream.range(table.firstStartingAt(event.start()), table.firstStartingAt(event.start() + 1))
                .filter(row -> table.duration(row) == event.duration() && table.thread(row) == thread);
    }

    /** What the thread is now known to have done in the middle of the old span. */
    private Focus span(int oldThread, TimeRange range) {
        if (isGone(oldThread)) {
            return Focus.none();
        }
        int thread = newThreadIds[oldThread];
        long middle = range.startNanos() + range.lengthNanos() / 2;
        int index = Lanes.of(to).lane(thread).spans().near(middle, 0);
        return index < 0 ? Focus.none() : Focus.ofSpan(to, thread, index);
    }

    /** Dumps can share a time. The second of them stays the second. */
    private Focus dumped(Focus.Dumped old) {
        long nanos = from.facts().dumps().get(old.dump()).timeNanos();
        long twinsBefore =
                dumpsAt(from, nanos).filter(dump -> dump < old.dump()).count();
        OptionalInt dump = dumpsAt(to, nanos).skip(twinsBefore).findFirst();
        List<Integer> threads = threads(old.threads().stream().mapToInt(Integer::intValue))
                .boxed()
                .toList();
        return dump.isPresent() ? new Focus.Dumped(dump.getAsInt(), threads) : Focus.none();
    }

    private static IntStream dumpsAt(Recording recording, long nanos) {
        List<ThreadDump> dumps = recording.facts().dumps();
        return IntStream.range(0, dumps.size()).filter(dump -> dumps.get(dump).timeNanos() == nanos);
    }

    private Optional<RootCause> cause(RootCause old, Scope scope) {
        if (isGone(old.thread())) {
            return Optional.empty();
        }
        List<RootCause> ofThread = Blocking.of(scope).rootCauses().stream()
                .filter(cause -> cause.thread() == newThreadIds[old.thread()])
                .toList();
        // Unknown holders all have thread 0, and differ by their monitor.
        Key monitor = old.monitors().getFirst().key();
        return ofThread.stream()
                .filter(cause ->
                        old.thread() != 0 || cause.monitors().getFirst().key().equals(monitor))
                .findFirst();
    }

    private Optional<Monitor> monitor(Monitor old) {
        return Ownership.of(to).monitors().stream()
                .filter(monitor -> monitor.key().equals(old.key()))
                .findFirst();
    }

    private Optional<Deadlock> deadlock(Deadlock old) {
        ThreadFilter members = ThreadFilter.of(threads(membersOf(old)));
        return Deadlock.of(Scope.of(to)).stream()
                .filter(deadlock -> ThreadFilter.of(membersOf(deadlock)).equals(members))
                .findFirst();
    }

    private static IntStream membersOf(Deadlock deadlock) {
        return deadlock.members().stream().mapToInt(ThreadDump.Entry::thread);
    }
}
