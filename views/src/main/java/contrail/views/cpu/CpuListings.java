package contrail.views.cpu;

import contrail.model.Scope;
import contrail.model.cpu.CpuSeries;
import contrail.model.cpu.ThreadCpu;
import contrail.model.facts.CpuLoad;
import contrail.model.facts.Topic;
import contrail.model.table.Column;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.util.List;

/** The tables of CPU load. */
public final class CpuListings {
    private CpuListings() {}

    public static Listing<Integer> readings(Scope scope) {
        CpuLoad load = scope.facts().cpuLoad();
        return Listing.of(
                        "samples",
                        "CPU load",
                        new CpuSeries(load).readingsIn(scope.range()).boxed().toList())
                .with("time", "Time", Cell.TIME, i -> load.timeNanos()[i])
                .with("jvmUser", "JVM user", Cell.FRACTION, i -> load.jvmUser()[i])
                .with("jvmSystem", "JVM system", Cell.FRACTION, i -> load.jvmSystem()[i])
                .with("machineTotal", "Machine", Cell.FRACTION, i -> load.machineTotal()[i]);
    }

    public static Listing<ThreadCpu> threads(Scope scope, List<ThreadCpu> ranked) {
        boolean sampled = scope.facts().coverage(Topic.CPU_SAMPLES).recorded();
        return Listing.of("threads", "Busiest threads", ranked)
                .with("name", "Thread", Cell.TEXT, row -> scope.recording().threadName(row.thread()))
                .with("peakCores", "Peak cores", Cell.DECIMAL, ThreadCpu::peakCores)
                .with(
                        "cpuNanos",
                        "CPU time",
                        Cell.DURATION,
                        row -> Double.isNaN(row.peakCores()) ? Column.ABSENT : row.cpuNanos())
                .with("samples", "Samples", Cell.COUNT, row -> sampled ? row.samples() : Column.ABSENT);
    }
}
