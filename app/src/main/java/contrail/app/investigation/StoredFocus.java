package contrail.app.investigation;

import com.fasterxml.jackson.annotation.JsonInclude;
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
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What Details is about, by names and times that the recording gives. Making one and finding it again may run an
 * analysis, so neither is for the FX thread.
 *
 * @param kind an unknown one gives no focus
 */
public record StoredFocus(
        String kind,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<String> names,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<StoredThread> threads,

        @Nullable StoredRange time) {
    public StoredFocus {
        Required.value(kind, "kind");
    }

    /** Null for a focus that has no key. */
    static @Nullable StoredFocus of(Focus focus, Recording recording) {
        List<StoredThread> thread = StoredThread.of(recording, IntStream.of(focus.thread()));
        return switch (focus) {
            case Focus.Event wait
            when wait.isInferredWait() ->
                ofThreads(
                        "span",
                        recording,
                        IntStream.of(wait.thread()),
                        wait.event().range());
            case Focus.Event(EventRef event) ->
                new StoredFocus(
                        "event", masked(List.of(event.table().type().name())), thread, StoredRange.of(event.range()));
            case Focus.Span(int id, int _, TimeRange range) -> ofThreads("span", recording, IntStream.of(id), range);
            case Focus.OneThread(int id) -> ofThreads("thread", recording, IntStream.of(id), null);
            case Focus.Cause(RootCause cause) ->
                new StoredFocus("holder", namesOf(cause.monitors().getFirst()), thread, null);
            case Focus.Stall(StallId id) -> new StoredFocus("stall", namesOf(id), null, null);
            case Focus.Lock(Monitor monitor) -> new StoredFocus("monitor", namesOf(monitor), null, null);
            case Focus.Ring(Deadlock deadlock) -> ofThreads("deadlock", recording, membersOf(deadlock), null);
            case Focus.Dumped dumped -> ofDump(dumped, recording);
            case Focus.Module(String name) -> new StoredFocus("module", masked(List.of(name)), null, null);
            default -> null;
        };
    }

    /** No focus if the recording no longer has it. */
    Focus in(Scope scope, long shiftNanos) {
        Recording recording = scope.recording();
        List<Integer> ids = StoredThread.find(Objects.requireNonNullElse(threads, List.of()), recording)
                .boxed()
                .toList();
        int thread = ids.isEmpty() ? 0 : ids.getFirst();
        Optional<TimeRange> range = Optional.ofNullable(time).map(stored -> stored.range(shiftNanos));
        Optional<Focus> found = switch (kind) {
            case "event" -> range.flatMap(when -> event(recording, thread, when));
            case "span" -> range.flatMap(when -> span(recording, thread, when));
            case "thread" -> ids.stream().findFirst().map(Focus.OneThread::new);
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
            case "deadlock" -> deadlock(recording, ids);
            case "dump" -> range.flatMap(when -> dump(recording, ids, when.startNanos()));
            case "module" ->
                ModuleGraph.of(recording).nodes().keySet().stream()
                        .filter(this::isNamed)
                        .findFirst()
                        .map(Focus.Module::new);
            default -> Optional.empty();
        };
        return found.orElse(Focus.none());
    }

    private static StoredFocus ofThreads(
            String kind, Recording recording, IntStream threads, @Nullable TimeRange range) {
        return new StoredFocus(
                kind, null, StoredThread.of(recording, threads), range == null ? null : StoredRange.of(range));
    }

    private static StoredFocus ofDump(Focus.Dumped dumped, Recording recording) {
        long nanos = recording.facts().dumps().get(dumped.dump()).timeNanos();
        return ofThreads(
                "dump", recording, dumped.threads().stream().mapToInt(Integer::intValue), new TimeRange(nanos, nanos));
    }

    private static List<String> namesOf(StallId id) {
        return masked(((Key.Named) id.key()).names());
    }

    private static List<String> namesOf(Monitor monitor) {
        return masked(Key.named(monitor.className(), Long.toHexString(monitor.address()))
                .names());
    }

    private static List<String> masked(List<String> texts) {
        return texts.stream().map(Secrets::mask).toList();
    }

    private static IntStream membersOf(Deadlock deadlock) {
        return deadlock.members().stream().mapToInt(ThreadDump.Entry::thread);
    }

    private boolean isNamed(String name) {
        return masked(List.of(name)).equals(names);
    }

    private Optional<Focus> event(Recording recording, int thread, TimeRange range) {
        List<EventTable> tables = new ArrayList<>(recording.facts().tables());
        tables.addAll(recording.tables());
        tables.removeIf(table -> !isNamed(table.type().name()));
        for (EventTable table : tables) {
            int end = table.firstStartingAt(range.startNanos() + 1);
            for (int row = table.firstStartingAt(range.startNanos()); row < end; row++) {
                EventRef event = new EventRef(table, row);
                if (event.thread() == thread && event.range().equals(range)) {
                    return Optional.of(new Focus.Event(event));
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Focus> span(Recording recording, int thread, TimeRange range) {
        if (thread == 0) {
            return Optional.empty();
        }
        int index = Lanes.of(recording).lane(thread).spans().near(range.startNanos() + range.lengthNanos() / 2, 0);
        return index < 0 ? Optional.empty() : Optional.of(Focus.ofSpan(recording, thread, index));
    }

    /** Unknown holders all have thread 0, and differ by their monitor. */
    private Optional<Focus> holder(Scope scope, int thread) {
        return Blocking.of(scope).rootCauses().stream()
                .filter(cause -> cause.thread() == thread)
                .filter(cause ->
                        thread != 0 || namesOf(cause.monitors().getFirst()).equals(names))
                .findFirst()
                .map(Focus.Cause::new);
    }

    private static Optional<Focus> deadlock(Recording recording, List<Integer> members) {
        ThreadFilter wanted = ThreadFilter.of(members.stream().mapToInt(Integer::intValue));
        return Deadlock.of(Scope.of(recording)).stream()
                .filter(deadlock -> ThreadFilter.of(membersOf(deadlock)).equals(wanted))
                .findFirst()
                .map(Focus.Ring::new);
    }

    private static Optional<Focus> dump(Recording recording, List<Integer> threads, long nanos) {
        List<ThreadDump> dumps = recording.facts().dumps();
        return IntStream.range(0, dumps.size())
                .filter(dump -> dumps.get(dump).timeNanos() == nanos)
                .boxed()
                .findFirst()
                .map(dump -> new Focus.Dumped(dump, threads));
    }
}
