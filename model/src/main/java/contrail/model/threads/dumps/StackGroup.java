package contrail.model.threads.dumps;

import contrail.model.ThreadState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Threads that one dump shows with the same state and stack.
 *
 * @param stacks 1, except for the group into which the idle ones are folded
 */
public record StackGroup(List<ThreadSighting> threads, int stacks) {
    private record Likeness(int stackId, ThreadState state, boolean idle) {}

    /** The largest first, and the idle ones after all others. */
    public static List<StackGroup> in(SelectedDumps series, int dump) {
        List<ThreadSighting> byName = new ArrayList<>(series.threadsIn(dump));
        byName.sort(Comparator.comparing(ThreadSighting::thread, series.byName()));
        Map<Likeness, List<ThreadSighting>> alike = new LinkedHashMap<>();
        for (ThreadSighting sighting : byName) {
            Likeness likeness =
                    new Likeness(sighting.stackId(), sighting.entry().state(), sighting.isIdle());
            alike.computeIfAbsent(likeness, _ -> new ArrayList<>()).add(sighting);
        }
        return alike.values().stream()
                .map(threads -> new StackGroup(List.copyOf(threads), 1))
                .sorted(Comparator.comparing(StackGroup::isIdle).thenComparingInt(group -> -group.threads.size()))
                .toList();
    }

    /** The idle groups become one, which comes last. */
    public static List<StackGroup> withIdleFolded(List<StackGroup> groups) {
        List<StackGroup> folded = new ArrayList<>(groups);
        folded.removeIf(StackGroup::isIdle);
        List<ThreadSighting> idle = groups.stream()
                .filter(StackGroup::isIdle)
                .flatMap(group -> group.threads.stream())
                .toList();
        if (!idle.isEmpty()) {
            folded.add(new StackGroup(idle, groups.size() - folded.size()));
        }
        return folded;
    }

    /** The thread that stands for all. */
    public ThreadSighting first() {
        return threads.getFirst();
    }

    public boolean isIdle() {
        return first().isIdle();
    }
}
