package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;

/** How the whole machine fared, as vmstat or top saw it. Each row covers the time since the reading before. */
public record MachineReadings(EventTable table) implements Fact.InTable {
    public static final Field RUN_QUEUE = new Field("runQueue", "Ready to run", Field.Type.INTEGER);
    public static final Field SWAPPED = new Field("swapped", "Swapped in and out, a second", Field.Type.BYTES);
    public static final Field STOLEN = new Field("stolen", "CPU taken by the host", Field.Type.FRACTION);
    public static final Field BUSY = new Field("busy", "CPU in use", Field.Type.FRACTION);
    public static final EventType TYPE =
            new EventType("machine", "Machine reading", List.of(), List.of(BUSY, STOLEN, RUN_QUEUE, SWAPPED));

    @Override
    public MachineReadings moved(long shiftNanos, int[] threadMap) {
        return new MachineReadings(table.moved(shiftNanos, threadMap));
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }
}
