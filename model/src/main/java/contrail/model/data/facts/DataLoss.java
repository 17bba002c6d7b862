package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import java.util.List;

/** How much the VM reported dropping before it reached the file. */
public record DataLoss(long bytes) implements Fact<DataLoss> {
    public static final FactKey<DataLoss> KEY = FactKey.fromOne(DataLoss.class);
    public static final DataLoss NONE = new DataLoss(0);

    @Override
    public FactKey<DataLoss> key() {
        return KEY;
    }

    @Override
    public DataLoss moved(long shiftNanos, int[] threadMap) {
        return this;
    }

    @Override
    public List<EventTable> tables() {
        return List.of();
    }
}
