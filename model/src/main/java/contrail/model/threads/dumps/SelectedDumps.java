package contrail.model.threads.dumps;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The dumps in a scope's range, narrowed to its threads and to those that a search finds. */
public final class SelectedDumps {
    private final Scope scope;
    private final DumpIndex index;
    private final String searched;
    private final Predicate<ThreadSighting> search;
    private final List<DumpCensus> dumps = new ArrayList<>();

    private SelectedDumps(Scope scope, String searched) {
        this.scope = scope;
        this.searched = searched;
        index = DumpIndex.of(scope.recording());
        search = searched.isEmpty() ? _ -> true : search(scope.recording(), searched);
        List<ThreadDump> all = scope.facts().dumps();
        for (int dump = 0; dump < all.size(); dump++) {
            Cancellation.check();
            long nanos = all.get(dump).timeNanos();
            if (scope.range().contains(nanos)) {
                dumps.add(DumpCensus.of(dump, nanos, threadsIn(dump)));
            }
        }
    }

    public static SelectedDumps of(Scope scope) {
        return scope.cached(SelectedDumps.class, _ -> new SelectedDumps(scope, ""));
    }

    /** Only threads with the text in their name or in a method of their stack, in any case. */
    public static SelectedDumps matching(Scope scope, String text) {
        return text.isEmpty() ? of(scope) : new SelectedDumps(scope, text);
    }

    public Scope scope() {
        return scope;
    }

    /** Empty without a search. */
    public String searched() {
        return searched;
    }

    /** In order of time. Their positions in the recording follow each other without a gap. */
    public List<DumpCensus> dumps() {
        return Collections.unmodifiableList(dumps);
    }

    /** Empty if the dump at this position of the recording lies outside the range. */
    public Optional<DumpCensus> at(int dump) {
        int position = dumps.isEmpty() ? -1 : dump - dumps.getFirst().dump();
        return position >= 0 && position < dumps.size() ? Optional.of(dumps.get(position)) : Optional.empty();
    }

    /** The last dump that lists every thread, or else the last. */
    public Optional<DumpCensus> last() {
        return ThreadDump.lastIn(scope)
                .flatMap(last -> at(scope.facts().dumps().lastIndexOf(last)))
                .or(() -> dumps.reversed().stream().findFirst());
    }

    /** The dump with most stalled threads; of several, the last. */
    public Optional<DumpCensus> worst() {
        ToIntFunction<DumpCensus> stalled =
                census -> ThreadState.STALLED.stream().mapToInt(census::count).sum();
        return Stream.concat(last().stream(), dumps.reversed().stream()).max(Comparator.comparingInt(stalled));
    }

    public boolean includes(ThreadSighting sighting) {
        return scope.threads().includes(sighting.thread()) && search.test(sighting);
    }

    /** In the dump's own order. */
    public List<ThreadSighting> threadsIn(int dump) {
        return index.threadsIn(dump).stream().filter(this::includes).toList();
    }

    /** The thread in every dump of the range that lists it, also where the search does not find it. */
    public List<ThreadSighting> history(int thread) {
        if (dumps.isEmpty()) {
            return List.of();
        }
        return index.history(thread, dumps.getFirst().dump(), dumps.getLast().dump());
    }

    /** Orders threads so that "worker-2" comes before "worker-10". */
    Comparator<Integer> byName() {
        Map<Integer, String> keys = new HashMap<>();
        Function<Integer, String> keyOf =
                thread -> Names.sortKey(scope.recording().threadName(thread));
        return Comparator.<Integer, String>comparing(thread -> keys.computeIfAbsent(thread, keyOf))
                .thenComparing(Comparator.naturalOrder());
    }

    /** Finds the threads whose name holds a text, and those with a method on their stack that holds it. */
    private static Predicate<ThreadSighting> search(Recording recording, String text) {
        BitSet threads = new BitSet();
        for (int thread = 1; thread < recording.threads().size(); thread++) {
            threads.set(thread, Names.contains(recording.threadName(thread), text));
        }
        Map<Method, Boolean> methods = new HashMap<>();
        Predicate<Frame> holdsText = frame ->
                methods.computeIfAbsent(frame.method(), method -> Names.contains(method.qualifiedName(), text));
        List<List<Frame>> all = DumpIndex.of(recording).stacks();
        BitSet stacks = new BitSet();
        for (int stack = 0; stack < all.size(); stack++) {
            Cancellation.check();
            stacks.set(stack, all.get(stack).stream().anyMatch(holdsText));
        }
        return sighting -> threads.get(sighting.thread()) || stacks.get(sighting.stackId());
    }
}
