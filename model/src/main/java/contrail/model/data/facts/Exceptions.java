package contrail.model.data.facts;

import contrail.model.Scope;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.function.IntConsumer;

/**
 * Exceptions or errors as they were made, which is not always where or whether they were thrown.
 *
 * @param type text id of each one's class
 * @param message text id of each one's message
 * @param repeated 1 for a row about an error that another row, here or in another of these facts, is about too
 * @param isSample whether the recorder kept only some
 */
public record Exceptions(EventTable table, Column type, Column message, Column repeated, boolean isSample)
        implements Fact.InTable {

    private static final int FEWEST_AT_ONE_TIME = 5;

    /** False if many events have one time, as on JDK 25 when error events were never on: it takes their clock for these too. */
    public boolean hasTimes() {
        return table.size() < FEWEST_AT_ONE_TIME || table.start(0) != table.start(table.size() - 1);
    }

    /** Visits one row for each exception in the scope. */
    public void forEach(Scope scope, IntConsumer visitor) {
        scope.forEachRow(table, row -> {
            if (repeated.get(row) == 0) {
                visitor.accept(row);
            }
        });
    }

    @Override
    public Exceptions moved(long shiftNanos, int[] threadMap) {
        return new Exceptions(table.moved(shiftNanos, threadMap), type, message, repeated, isSample);
    }
}
