package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CPU load of the machine, the process and each thread. */
final class LoadTopics {
    private static final String FROM_SAMPLES = "Where no reading covers the time, load is inferred from samples.";

    private LoadTopics() {}

    static Coverage cpuLoad(Run run, Facts.Builder facts) {
        CpuLoad load = process(run);
        facts.add(load);
        return new EventCoverage(run.tables(), "jdk.CPULoad").byData(load.size() > 0);
    }

    static CpuLoad process(Run run) {
        CpuLoad shares = processShares(run.tables());
        return onMachine(shares, Processors.of(run.tables(), shares, new ThreadReadings(run).all()));
    }

    static Coverage threadLoad(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        ThreadReadings readings = new ThreadReadings(run);
        CpuLoad shares = processShares(tables);
        Processors processors = Processors.of(tables, shares, readings.all());
        boolean found = false;
        if (processors.perThreadUnit() > 0) {
            EventTable loads = ThreadLoads.of(run, readings, processors.perThreadUnit(), onMachine(shares, processors));
            facts.add(ThreadLoad.of(loads, note(loads, processors)));
            found = loads.size() > 0;
        }
        return new EventCoverage(tables, ThreadReadings.TYPE, "jdk.CPUInformation").byData(found);
    }

    /** A value that is no share, such as a negative one, is NaN. */
    static float[] fractions(EventTable table, String field) {
        Column column = RunTables.decimals(table, field);
        float[] values = new float[table.size()];
        for (int row = 0; row < values.length; row++) {
            float value = (float) column.getDouble(row);
            values[row] = value >= 0 && Float.isFinite(value) ? value : Float.NaN;
        }
        return values;
    }

    /** The load of the process, before it is known what it is a share of. */
    private static CpuLoad processShares(RunTables tables) {
        EventTable table = tables.get("jdk.CPULoad");
        float[] user = fractions(table, "jvmUser");
        float[] system = fractions(table, "jvmSystem");
        // OpenJ9's first reading is a placeholder.
        if (tables.openJ9() && table.size() > 0 && user[0] == 0 && system[0] == 0) {
            user[0] = Float.NaN;
            system[0] = Float.NaN;
        }
        long[] times = IntStream.range(0, table.size()).mapToLong(table::start).toArray();
        return new CpuLoad(times, user, system, fractions(table, "machineTotal"), 0, Double.NaN);
    }

    private static CpuLoad onMachine(CpuLoad shares, Processors processors) {
        return new CpuLoad(
                shares.timeNanos(),
                shares.jvmUser(),
                shares.jvmSystem(),
                shares.machineTotal(),
                processors.machine(),
                processors.limitCores(),
                processors.machineNote());
    }

    private static @Nullable String note(EventTable loads, Processors processors) {
        Column inferred = loads.column(ThreadLoad.INFERRED);
        if (IntStream.range(0, loads.size()).noneMatch(row -> inferred.get(row) == 1)) {
            return processors.threadNote();
        }
        return processors.threadNote() == null ? FROM_SAMPLES : processors.threadNote() + " " + FROM_SAMPLES;
    }
}
