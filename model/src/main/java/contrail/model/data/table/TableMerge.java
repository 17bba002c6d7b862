package contrail.model.data.table;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins tables of one type name into one sorted table. Equal starts keep the order of the parts. */
public final class TableMerge {
    /** A table, and what its thread ids become; null keeps them. All parts of a merge share their symbols. */
    public record Part(EventTable table, int @Nullable [] threadMap) {}

    private TableMerge() {}

    /** The result has every field that any part has, matched by name and type. */
    public static EventTable merge(List<Part> parts) {
        Part first = parts.getFirst();
        if (parts.size() == 1) {
            return first.threadMap == null ? first.table : first.table.moved(0, first.threadMap);
        }
        EventType type = unionType(parts);
        Column[] columns = new Column[EventTable.FIRST_FIELD + type.fields().size()];
        if (followEachOther(parts)) {
            Arrays.setAll(columns, index -> Column.joined(sources(parts, type, index)));
        } else {
            int[] partOfRow = interleave(parts);
            Arrays.parallelSetAll(columns, index -> gather(type, index, parts, partOfRow));
        }
        return new EventTable(
                type,
                first.table.symbols(),
                columns,
                parts.stream()
                        .mapToLong(part -> part.table.longestNanos())
                        .max()
                        .orElseThrow(),
                parts.stream()
                        .mapToLong(part -> part.table.lastEndNanos())
                        .max()
                        .orElseThrow());
    }

    /** Joins two tables that have symbols of their own. */
    public static EventTable ofSources(EventTable first, EventTable second) {
        Symbols symbols = new Symbols();
        return merge(Stream.of(first, second)
                .map(table -> new Part(new SymbolMove(table.symbols(), symbols).move(table), null))
                .toList());
    }

    private static EventType unionType(List<Part> parts) {
        Map<String, Field> fields = new LinkedHashMap<>();
        parts.forEach(part -> part.table
                .type()
                .fields()
                .forEach(field -> fields.putIfAbsent(field.name() + " " + field.type(), field)));
        EventType type = parts.getFirst().table.type();
        return new EventType(type.name(), type.label(), type.category(), List.copyOf(fields.values()), type.privacy());
    }

    /** Whether the parts can be joined without unpacking them, as the batches of a log that is in order can. */
    private static boolean followEachOther(List<Part> parts) {
        for (int i = 1; i < parts.size(); i++) {
            EventTable before = parts.get(i - 1).table;
            EventTable after = parts.get(i).table;
            if (!before.raw(EventTable.START).fillsPages()
                    || (after.size() > 0 && after.start(0) < before.start(before.size() - 1))) {
                return false;
            }
        }
        return parts.stream().allMatch(part -> part.threadMap == null);
    }

    /** Says which part each row of the result comes from. */
    private static int[] interleave(List<Part> parts) {
        int[] partOfRow = new int
                [Math.toIntExact(
                        parts.stream().mapToLong(part -> part.table.size()).sum())];
        int[] next = new int[parts.size()];
        long[] head = new long[parts.size()];
        IntHeapPriorityQueue queue = new IntHeapPriorityQueue(
                (a, b) -> head[a] != head[b] ? Long.compare(head[a], head[b]) : Integer.compare(a, b));
        for (int part = 0; part < parts.size(); part++) {
            if (parts.get(part).table.size() > 0) {
                head[part] = parts.get(part).table.start(0);
                queue.enqueue(part);
            }
        }
        for (int row = 0; row < partOfRow.length; row++) {
            int part = queue.firstInt();
            partOfRow[row] = part;
            EventTable table = parts.get(part).table;
            if (++next[part] < table.size()) {
                head[part] = table.start(next[part]);
                queue.changed();
            } else {
                queue.dequeueInt();
            }
        }
        return partOfRow;
    }

    private static Column gather(EventType type, int index, List<Part> parts, int[] partOfRow) {
        Column[] sources = sources(parts, type, index);
        int[] next = new int[sources.length];
        boolean threads = EventTable.holdsThreads(type, index);
        int[][] maps =
                parts.stream().map(part -> threads ? part.threadMap : null).toArray(int[][]::new);
        long first = sources[0].size() == 0 ? 0 : sources[0].get(0);
        if ((!threads || first == 0) && Arrays.stream(sources).allMatch(source -> source.isAlways(first))) {
            return Column.constant(partOfRow.length, first);
        }
        return Column.ofPages(partOfRow.length, (from, count, values) -> {
            for (int i = 0; i < count; i++) {
                int part = partOfRow[from + i];
                long value = sources[part].get(next[part]++);
                values[i] = maps[part] == null ? value : maps[part][(int) value];
            }
        });
    }

    private static Column[] sources(List<Part> parts, EventType type, int index) {
        return parts.stream()
                .map(part -> index < EventTable.FIRST_FIELD
                        ? part.table.raw(index)
                        : part.table.column(type.fields().get(index - EventTable.FIRST_FIELD)))
                .toArray(Column[]::new);
    }
}
