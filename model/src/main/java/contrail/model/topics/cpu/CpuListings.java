package contrail.model.topics.cpu;

import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables of CPU load. */
public final class CpuListings {
    private CpuListings() {}

    public static Listing<Integer> readings(Scope scope) {
        CpuLoad load = scope.facts().cpuLoad();
        return Listing.of(
                        "samples",
                        "CPU load",
                        new CpuSeries(load).readingsIn(scope.range()).boxed().toList(),
                        i -> new Key.OfTime(load.timeNanos()[i]))
                .with("time", "Time", ValueType.TIME, i -> load.timeNanos()[i])
                .with("jvmUser", "JVM user", ValueType.FRACTION, i -> load.jvmUser()[i])
                .with("jvmSystem", "JVM system", ValueType.FRACTION, i -> load.jvmSystem()[i])
                .with("machineTotal", "Machine", ValueType.FRACTION, i -> load.machineTotal()[i]);
    }

    public static Listing<ThreadCpu> threads(Scope scope, List<ThreadCpu> ranked) {
        boolean sampled = scope.facts().coverage(Topic.CPU_SAMPLES).recorded();
        return Listing.of("threads", "Busiest threads", ranked, row -> Key.thread(scope.recording(), row.thread()))
                .comparedBy("cpuNanos", "CPU time", Topic.THREAD_LOAD)
                .with("name", "Thread", ValueType.TEXT, row -> scope.recording().threadName(row.thread()))
                .with("peakCores", "Peak cores", ValueType.DECIMAL, ThreadCpu::peakCores)
                .with(
                        "cpuNanos",
                        "CPU time",
                        ValueType.DURATION,
                        row -> row.hasReadings() ? row.cpuNanos() : Column.ABSENT)
                .with("samples", "Samples", ValueType.COUNT, row -> sampled ? row.samples() : Column.ABSENT)
                .with(
                        "inferredCpuNanos",
                        "Inferred CPU time",
                        ValueType.DURATION,
                        row -> row.hasReadings() ? row.inferredNanos() : Column.ABSENT);
    }

    public static Result result(Query query) {
        Scope scope = query.scope();
        CpuSeries series = new CpuSeries(scope.facts().cpuLoad());
        List<String> notes = new ArrayList<>(query.missing(Topic.CPU_LOAD, Topic.THREAD_LOAD));
        Optional.ofNullable(scope.facts().cpuLoad().note()).ifPresent(notes::add);
        Optional.ofNullable(scope.facts().threadLoad().note()).ifPresent(notes::add);
        long invalid = series.readingsIn(scope.range()).filter(series::hasGap).count();
        return new Result(
                query.source(),
                notes,
                Map.of("notes", notes, "invalidReadings", invalid),
                List.of(readings(scope), threads(scope, ThreadCpu.byPeak(scope))));
    }
}
