package contrail.model.facts;

import contrail.model.table.Column;
import contrail.model.table.EventTable;
import java.util.List;

/**
 * Exceptions as they were made. The JVM may keep only a sample of them.
 *
 * @param message text id of each one's message
 */
public record Exceptions(EventTable table, Column message) implements Fact<Exceptions> {
    public static final FactKey<Exceptions> KEY = FactKey.fromOne(Exceptions.class);

    @Override
    public FactKey<Exceptions> key() {
        return KEY;
    }

    @Override
    public Exceptions moved(long shiftNanos, int[] threadMap) {
        return new Exceptions(table.moved(shiftNanos, threadMap), message);
    }

    @Override
    public List<EventTable> tables() {
        return List.of(table);
    }
}
