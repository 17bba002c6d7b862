package contrail.model.data.table;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;

/** Moves tables to new symbols, which then hold only what those tables use. The old symbols stay as they are. */
public final class SymbolMove {
    private final Symbols from;
    private final Symbols to;
    private final Int2IntOpenHashMap texts = new Int2IntOpenHashMap();
    private final Int2IntOpenHashMap stacks = new Int2IntOpenHashMap();

    public SymbolMove(Symbols from) {
        this(from, new Symbols());
    }

    public SymbolMove(Symbols from, Symbols to) {
        this.from = from;
        this.to = to;
    }

    public Symbols target() {
        return to;
    }

    /** Returns the same events on the new symbols. The table must use the old ones. */
    public EventTable move(EventTable table) {
        List<Field> fields = table.type().fields();
        Column[] columns = new Column[EventTable.FIRST_FIELD + fields.size()];
        Arrays.setAll(columns, table::raw);
        columns[EventTable.STACK] = moveStacks(table.stacks());
        for (int i = 0; i < fields.size(); i++) {
            Column column = table.column(i);
            columns[EventTable.FIRST_FIELD + i] = switch (fields.get(i).type()) {
                case TEXT -> moveTexts(column);
                case STACK, PATH -> moveStacks(column);
                default -> column;
            };
        }
        return new EventTable(table.type(), to, columns, table.longestNanos(), table.lastEndNanos());
    }

    private Column moveTexts(Column ids) {
        return Column.of(
                ids.size(), row -> texts.computeIfAbsent(ids.getInt(row), (int id) -> to.intern(from.text(id))));
    }

    private Column moveStacks(Column ids) {
        return Column.of(
                ids.size(),
                row -> stacks.computeIfAbsent(ids.getInt(row), (int id) -> to.internStack(from.frames(id))));
    }
}
