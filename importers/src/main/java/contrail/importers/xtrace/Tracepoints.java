package contrail.importers.xtrace;

import contrail.model.facts.Activities;
import contrail.model.table.EventTable;
import contrail.model.table.EventType;
import contrail.model.table.Field;
import contrail.model.table.Symbols;
import contrail.model.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Every line as an event: a table per tracepoint, with the stacks that {@code jstacktrace} adds later. */
final class Tracepoints {
    private static final Field MESSAGE = new Field("message", "Message", Field.Type.TEXT);
    private static final Field RECEIVER = new Field("this", "Receiver", Field.Type.ADDRESS);
    private static final String THIS = ", this = 0x";

    private final Symbols symbols;
    private final Map<String, Int2ObjectOpenHashMap<TableBuilder>> builders = new HashMap<>();
    private final SliceCache<Integer> methodMessages;

    /** By file in the high half and line in the low. */
    private final Long2IntOpenHashMap stacks = new Long2IntOpenHashMap();

    Tracepoints(Symbols symbols) {
        this.symbols = symbols;
        methodMessages = new SliceCache<>(symbols::intern);
    }

    /** Returns the text id of the message. An entry's receiver has its own column, so that its messages repeat. */
    int add(Point point, boolean isCall) {
        Int2ObjectOpenHashMap<TableBuilder> ofComponent =
                builders.computeIfAbsent(point.component(), _ -> new Int2ObjectOpenHashMap<>());
        TableBuilder table = ofComponent.get(point.id());
        boolean hasReceiver = isCall && point.id() <= 2;
        if (table == null) {
            String name = point.component() + "." + point.id();
            table = new TableBuilder(
                    new EventType(
                            name,
                            name,
                            List.of("Tracepoints", point.component()),
                            hasReceiver
                                    ? List.of(MESSAGE, Field.FILE, Field.LINE, RECEIVER)
                                    : List.of(MESSAGE, Field.FILE, Field.LINE)),
                    symbols);
            ofComponent.put(point.id(), table);
        }
        table.add(point.nanos(), 0, point.thread(), 0).set(1, point.file()).set(2, point.line());
        int length = hasReceiver ? splitReceiver(point, table) : point.length();
        int message = isCall ? methodMessages.get(point.chars(), 0, length) : symbols.intern(point.message());
        table.set(0, message);
        return message;
    }

    void attachStack(long fileAndLine, int stack) {
        stacks.put(fileAndLine, stack);
    }

    List<EventTable> build() {
        return builders.values().stream()
                .flatMap(some -> some.values().stream())
                .map(TableBuilder::build)
                .map(table -> stacks.isEmpty()
                        ? table
                        : table.withStacks(row -> stacks.get(table.column(1).get(row) << Integer.SIZE
                                | table.column(2).get(row))))
                .toList();
    }

    static Activities marks(EventTable table) {
        return new Activities(Activities.Kind.MARK, table, table.column(MESSAGE));
    }

    private static int splitReceiver(Point point, TableBuilder table) {
        char[] chars = point.chars();
        long address = 0;
        int at = point.length();
        for (int shift = 0; at > 0 && shift < Long.SIZE && HexFormat.isHexDigit(chars[at - 1]); shift += 4) {
            address |= (long) HexFormat.fromHexDigit(chars[--at]) << shift;
        }
        for (int i = THIS.length() - 1; i >= 0; i--) {
            if (at == 0 || chars[--at] != THIS.charAt(i)) {
                return point.length();
            }
        }
        table.set(3, address);
        return at;
    }
}
