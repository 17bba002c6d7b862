package contrail.views.selection;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.Key;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Secrets;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.requests.Requests;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Names a focus by what the recording says about it, so that another snapshot or a later run of Contrail finds it again.
 *
 * @param kind investigations store it, so it never changes. An unknown one gives no focus
 * @param names with their secrets masked
 * @param threads ids in the recording that the key is used with
 * @param twin how many events or dumps with the same key come before it
 * @param isRawEvent whether it is an event of a recorded table, and not of a fact's own version of that table
 */
public record FocusKey(
        String kind,
        List<String> names,
        List<Integer> threads,
        @Nullable TimeRange time,
        int twin,
        boolean isRawEvent) {
    public FocusKey(String kind, List<String> names, IntStream threads, @Nullable TimeRange time) {
        this(kind, names, known(threads), time, 0, false);
    }

    /** Null for a focus that has no key. */
    public static @Nullable FocusKey of(Focus focus, Recording recording) {
        return switch (focus) {
            case Focus.Event wait
            when wait.isInferredWait() -> ofSpan(wait.thread(), wait.event().range());
            case Focus.Event(EventRef event) -> ofEvent(event, recording);
            case Focus.Span span -> ofSpan(span.thread(), span.range());
            case Focus.OneThread(int id) -> new FocusKey("thread", List.of(), IntStream.of(id), null);
            case Focus.Cause(RootCause cause) ->
                new FocusKey("holder", namesOf(cause), IntStream.of(cause.thread()), null);
            case Focus.Stall(StallId id) -> new FocusKey("stall", namesOf(id), IntStream.empty(), null);
            case Focus.Lock(Monitor monitor) -> new FocusKey("monitor", namesOf(monitor), IntStream.empty(), null);
            case Focus.Ring(Deadlock deadlock) -> new FocusKey("deadlock", List.of(), membersOf(deadlock), null);
            case Focus.Dumped dumped -> ofDump(dumped, recording);
            case Focus.Module(String name) -> new FocusKey("module", masked(name), IntStream.empty(), null);
            case Focus.None _, Focus.Code _, Focus.Stack _, Focus.Runs _ -> null;
        };
    }

    /** No focus if the recording lacks it. All kinds but an event, a thread and a dump run an analysis, and may be slow. */
    public Focus in(Scope scope) {
        Recording recording = scope.recording();
        int thread = threads.isEmpty() ? 0 : threads.getFirst();
        Optional<TimeRange> range = Optional.ofNullable(time);
        Optional<Focus> found = switch (kind) {
            case "event" -> range.flatMap(when -> event(recording, thread, when));
            case "span" -> range.flatMap(when -> span(recording, thread, when));
            case "thread" -> threads.stream().findFirst().map(Focus.OneThread::new);
            case "holder" -> holder(scope, thread);
            case "stall" ->
                Stalls.of(scope).all().stream()
                        .map(Stall::id)
                        .filter(id -> namesOf(id).equals(names))
                        .findFirst()
                        .map(Focus.Stall::new);
            case "monitor" ->
                Ownership.of(recording).monitors().stream()
                        .filter(monitor -> namesOf(monitor).equals(names))
                        .findFirst()
                        .map(Focus.Lock::new);
            case "deadlock" -> deadlock(recording);
            case "dump" -> range.flatMap(when -> dump(recording, when.startNanos()));
            case "module" ->
                ModuleGraph.of(recording).nodes().keySet().stream()
                        .filter(name -> masked(name).equals(names))
                        .findFirst()
                        .map(Focus.Module::new);
            default -> Optional.empty();
        };
        return found.orElse(Focus.none());
    }

    public IntStream threadIds() {
        return threads.stream().mapToInt(Integer::intValue);
    }

    FocusKey withThreads(IntStream ids) {
        return new FocusKey(kind, names, known(ids), time, twin, isRawEvent);
    }

    static FocusKey ofEvent(EventRef event, Recording recording) {
        EventTable table = event.table();
        int twin = (int) rowsAt(table, event.thread(), event.range())
                .filter(row -> row < event.row())
                .count();
        boolean isRaw = !recording.facts().tables().contains(table);
        return new FocusKey(
                "event", masked(table.type().name()), known(IntStream.of(event.thread())), event.range(), twin, isRaw);
    }

    private static FocusKey ofSpan(int thread, TimeRange range) {
        return new FocusKey("span", List.of(), IntStream.of(thread), range);
    }

    private static FocusKey ofDump(Focus.Dumped dumped, Recording recording) {
        long nanos = recording.facts().dumps().get(dumped.dump()).timeNanos();
        int twin = (int)
                dumpsAt(recording, nanos).filter(dump -> dump < dumped.dump()).count();
        return new FocusKey("dump", List.of(), dumped.threads(), new TimeRange(nanos, nanos), twin, false);
    }

    /** Thread 0 stands for an unknown thread in every recording. */
    private static List<Integer> known(IntStream threads) {
        return threads.filter(thread -> thread != 0).boxed().toList();
    }

    private static List<String> namesOf(StallId id) {
        return ((Key.Named) id.key()).names().stream().map(Secrets::mask).toList();
    }

    private static List<String> namesOf(RootCause cause) {
        return namesOf(cause.monitors().getFirst());
    }

    private static List<String> namesOf(Monitor monitor) {
        return masked(requireNonNullElse(monitor.className(), ""), Long.toHexString(monitor.address()));
    }

    private static List<String> masked(String... texts) {
        return Arrays.stream(texts).map(Secrets::mask).toList();
    }

    private static IntStream membersOf(Deadlock deadlock) {
        return deadlock.members().stream().mapToInt(ThreadDump.Entry::thread);
    }

    private static IntStream rowsAt(EventTable table, int thread, TimeRange range) {
        return IntStream.range(table.firstStartingAt(range.startNanos()), table.firstStartingAt(range.startNanos() + 1))
                .filter(row -> table.end(row) == range.endNanos() && table.thread(row) == thread);
    }

    private static IntStream dumpsAt(Recording recording, long nanos) {
        List<ThreadDump> dumps = recording.facts().dumps();
        return IntStream.range(0, dumps.size()).filter(dump -> dumps.get(dump).timeNanos() == nanos);
    }

    /** The kind of table that the event came from is tried first. */
    private Optional<Focus> event(Recording recording, int thread, TimeRange range) {
        List<EventTable> tables = new ArrayList<>(recording.facts().tables());
        tables.addAll(isRawEvent ? 0 : tables.size(), recording.tables());
        if (names.equals(List.of(Requests.TYPE.name()))) {
            tables.add(Requests.of(recording).table());
        }
        tables.removeIf(table -> !masked(table.type().name()).equals(names));
        for (EventTable table : tables) {
            OptionalInt row = rowsAt(table, thread, range).skip(twin).findFirst();
            if (row.isPresent()) {
                return Optional.of(new Focus.Event(new EventRef(table, row.getAsInt())));
            }
        }
        return Optional.empty();
    }

    /** What the thread is now known to have done in the middle of the range. */
    private static Optional<Focus> span(Recording recording, int thread, TimeRange range) {
        if (thread == 0) {
            return Optional.empty();
        }
        long middle = range.startNanos() + range.lengthNanos() / 2;
        int index = Lanes.of(recording).lane(thread).spans().near(middle, 0);
        return index < 0 ? Optional.empty() : Optional.of(Focus.ofSpan(recording, thread, index));
    }

    /** Unknown holders all have thread 0, and differ by their monitor. */
    private Optional<Focus> holder(Scope scope, int thread) {
        return Blocking.of(scope).rootCauses().stream()
                .filter(cause -> cause.thread() == thread)
                .filter(cause -> thread != 0 || namesOf(cause).equals(names))
                .findFirst()
                .map(Focus.Cause::new);
    }

    private Optional<Focus> deadlock(Recording recording) {
        ThreadFilter wanted = ThreadFilter.of(threadIds());
        return Deadlock.of(Scope.of(recording)).stream()
                .filter(deadlock -> ThreadFilter.of(membersOf(deadlock)).equals(wanted))
                .findFirst()
                .map(Focus.Ring::new);
    }

    private Optional<Focus> dump(Recording recording, long nanos) {
        return dumpsAt(recording, nanos).skip(twin).boxed().findFirst().map(dump -> new Focus.Dumped(dump, threads));
    }
}
