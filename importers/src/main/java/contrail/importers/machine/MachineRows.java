package contrail.importers.machine;

import contrail.importers.meaning.LogRecording;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.MachineReadings;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.stream.IntStream;

/** Builds the readings of a whole machine. */
final class MachineRows {
    private final TableBuilder rows = new TableBuilder(MachineReadings.TYPE, new Symbols());

    /** Shares are from 0 to 1, or NaN. The counts may be {@code Column.ABSENT}. */
    void add(TimeRange time, double idle, double stolen, long runQueue, long swappedBytes) {
        rows.add(time.startNanos(), time.lengthNanos(), 0, 0)
                .set(MachineReadings.BUSY, Double.doubleToRawLongBits(1 - idle))
                .set(MachineReadings.STOLEN, Double.doubleToRawLongBits(stolen))
                .set(MachineReadings.RUN_QUEUE, runQueue)
                .set(MachineReadings.SWAPPED, swappedBytes);
    }

    void addTo(LogRecording recording) {
        EventTable table = rows.build();
        if (table.size() == 0) {
            return;
        }
        float[] busy = new float[table.size()];
        for (int row = 0; row < busy.length; row++) {
            busy[row] = (float) table.column(MachineReadings.BUSY).getDouble(row);
        }
        long[] times =
                IntStream.range(0, busy.length).mapToLong(table::end).sorted().toArray();
        recording.facts.add(new MachineReadings(table)).add(CpuLoad.ofMachine(times, busy));
        recording.tables.add(table);
        recording.records(Topic.CPU_LOAD);
    }
}
