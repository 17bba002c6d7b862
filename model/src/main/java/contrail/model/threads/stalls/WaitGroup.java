package contrail.model.threads.stalls;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.data.Durations;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Waits that have something in common, clipped to the range.
 *
 * @param longest the longest of them
 */
public record WaitGroup(String name, Durations time, EventRef longest) {

    /** Monitor waits by the frame that tried to enter. Like the others, largest first. */
    public static List<WaitGroup> byCallSite(Scope scope) {
        EventTable table = Ownership.of(scope.recording()).table();
        return group(
                scope,
                table,
                table::stack,
                row -> table.stack(row) == 0
                        ? "no stack recorded"
                        : table.symbols().frame(table.stack(row)).toString(),
                false);
    }

    /** Monitor waits by the thread that waited. */
    public static List<WaitGroup> byThread(Scope scope) {
        EventTable table = Ownership.of(scope.recording()).table();
        return group(scope, table, table::thread, row -> scope.recording().threadName(table.thread(row)), true);
    }

    /** Parks on {@code java.util.concurrent} locks by class. Idle pools, conditions and latches are left out. */
    public static List<WaitGroup> lockParks(Scope scope) {
        WaitIndex index = WaitIndex.of(scope.recording());
        return scope.facts().waits().stream()
                .filter(parks -> parks.kind() == Waits.Kind.PARK)
                .map(Waits::table)
                .flatMap(table ->
                        group(scope, table, table::stack, row -> lockClass(index.spotOf(table, row), row), false)
                                .stream())
                .toList();
    }

    private static @Nullable String lockClass(WaitSite spot, int row) {
        Resource lock = spot.place().resource();
        return lock.kind() == StallKind.LOCK ? requireNonNullElse(spot.source().subject(row), "not recorded") : null;
    }

    /** Rows of one key have one name, and a null name drops them. Keys of equal name merge unless kept apart. */
    private static List<WaitGroup> group(
            Scope scope,
            EventTable table,
            IntUnaryOperator keyOfRow,
            IntFunction<@Nullable String> nameOfRow,
            boolean keepApart) {
        Sum dropped = new Sum("");
        Int2ObjectOpenHashMap<Sum> byKey = new Int2ObjectOpenHashMap<>();
        Map<String, Sum> byName = new LinkedHashMap<>();
        scope.forEachRow(table, row -> {
            int key = keyOfRow.applyAsInt(row);
            Sum sum = byKey.get(key);
            if (sum == null) {
                String name = nameOfRow.apply(row);
                String group = keepApart ? Integer.toString(key) : name;
                sum = name == null ? dropped : byName.computeIfAbsent(group, _ -> new Sum(name));
                byKey.put(key, sum);
            }
            if (!sum.equals(dropped)) {
                sum.add(row, scope.clippedNanos(table, row));
            }
        });
        return byName.values().stream()
                .map(sum -> new WaitGroup(sum.name, Durations.of(sum.durations), new EventRef(table, sum.longestRow)))
                .sorted(Comparator.comparing(WaitGroup::time, Durations.LARGEST_FIRST))
                .toList();
    }

    private static final class Sum {
        private final String name;
        private final LongArrayList durations = new LongArrayList();
        private long longestNanos = -1;
        private int longestRow;

        Sum(String name) {
            this.name = name;
        }

        void add(int row, long nanos) {
            durations.add(nanos);
            if (nanos > longestNanos) {
                longestNanos = nanos;
                longestRow = row;
            }
        }
    }
}
