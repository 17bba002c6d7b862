package contrail.importers.jfr;

import contrail.model.ThreadInfo;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;
import contrail.model.facts.Samples;
import contrail.model.facts.Topic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What the run was set up to record, and how to record the rest. */
final class RunCoverage {
    private static final Set<Topic> BEYOND_OPENJ9 =
            Set.of(Topic.IO_TRANSFERS, Topic.ALLOCATION, Topic.PINNING, Topic.WALL_SAMPLES);

    private final RunTables tables;
    private final Facts.Builder facts;

    private RunCoverage(RunTables tables, Facts.Builder facts) {
        this.tables = tables;
        this.facts = facts;
    }

    static void add(RunTables tables, List<ThreadInfo> threads, Facts.Builder facts) {
        Facts found = facts.build();
        RunCoverage coverage = new RunCoverage(tables, facts);
        List<String> caveats = new ArrayList<>(List.of("A wait is recorded only when it ends."));
        if (tables.profiler() && !tables.has("jdk.ThreadCPULoad") && !tables.has("jdk.GCConfiguration")) {
            caveats.add("The profiler samples lock waits and never names a holder.");
        }
        if (threads.stream().anyMatch(ThreadInfo::virtual)) {
            caveats.add("Virtual threads that unmount to wait for a monitor may leave no event.");
        }
        coverage.onOccurrence(Topic.MONITOR_ENTERS, caveats, "jdk.JavaMonitorEnter");
        coverage.onOccurrence(Topic.MONITOR_WAITS, List.of(), "jdk.JavaMonitorWait");
        coverage.onOccurrence(Topic.PARKS, List.of(), "jdk.ThreadPark");
        coverage.onOccurrence(Topic.SLEEPS, List.of(), "jdk.ThreadSleep");
        coverage.onOccurrence(
                Topic.IO_TRANSFERS, List.of(), "jdk.FileRead", "jdk.FileWrite", "jdk.SocketRead", "jdk.SocketWrite");
        coverage.onOccurrence(
                Topic.PAUSES, List.of(), "jdk.GCPhasePause", "jdk.GarbageCollection", "jdk.ExecuteVMOperation");
        coverage.onOccurrence(Topic.PINNING, List.of(), "jdk.VirtualThreadPinned");
        coverage.byData(Topic.CPU_LOAD, found.cpuLoad().size() > 0, "jdk.CPULoad");
        coverage.byData(
                Topic.THREAD_LOAD, found.threadLoad().table().size() > 0, "jdk.ThreadCPULoad", "jdk.CPUInformation");
        coverage.byData(Topic.CPU_SAMPLES, !found.samples(Samples.Kind.CPU).isEmpty(), "jdk.ExecutionSample");
        coverage.byData(
                Topic.ALLOCATION, !found.samples(Samples.Kind.ALLOCATION).isEmpty(), "jdk.ObjectAllocationSample");
        coverage.byData(Topic.THREAD_DUMPS, !found.dumps().isEmpty(), "jdk.ThreadDump");
        coverage.byData(Topic.MODULE_EXPORTS, !found.modules().exports().isEmpty(), "jdk.ModuleExport");
        coverage.byData(Topic.MODULE_READS, !found.modules().reads().isEmpty(), "jdk.ModuleRequire");
        facts.cover(
                Topic.WALL_SAMPLES,
                new Coverage(
                        !found.samples(Samples.Kind.WALL).isEmpty(),
                        0,
                        "Record with async-profiler: asprof -e wall -o jfr.",
                        List.of()));
        facts.cover(
                Topic.CALLS,
                new Coverage(
                        !found.calls().isEmpty(),
                        0,
                        "On JDK 25, record with -XX:StartFlightRecording:method-trace=com.example.Type; on OpenJ9, with -Xtrace:methods={com/example/*},maximal=mt.",
                        List.of()));
        facts.cover(
                Topic.HANDLES,
                Coverage.missing(
                        "Only an OpenJ9 trace holds opens and closes: -Xtrace:iprint={jcl_java,jcl_net,jcl_nio}."));
        facts.cover(Topic.AGENT_CALLS, Coverage.missing("Only an OpenJ9 trace holds them: -Xtrace:iprint=j9jvmti."));
    }

    /** For events that are written when something happens, so that having none says something if they were on. */
    private void onOccurrence(Topic topic, List<String> caveats, String... types) {
        boolean on = Arrays.stream(types)
                .anyMatch(type -> tables.has(type) || tables.settings().isEnabled(type));
        if (tables.openJ9()) {
            // OpenJ9 has no settings. Monitor enters came with the release that brought thread statistics.
            on |= topic == Topic.MONITOR_ENTERS
                    ? tables.has("jdk.JavaThreadStatistics") || tables.has("jdk.ThreadDump")
                    : topic != Topic.PAUSES && !BEYOND_OPENJ9.contains(topic);
        }
        facts.cover(
                topic,
                new Coverage(
                        on,
                        tables.openJ9() ? 0 : tables.settings().nanos(types[0], "threshold"),
                        advice(topic, types),
                        caveats));
    }

    private void byData(Topic topic, boolean found, String... types) {
        String advice = tables.settings().isEnabled(types[0]) && !tables.has(types[0])
                ? types[0] + " was on, but the recording holds no such event."
                : advice(topic, types);
        facts.cover(topic, new Coverage(found, 0, advice, List.of()));
    }

    private String advice(Topic topic, String... types) {
        if (tables.openJ9()) {
            return BEYOND_OPENJ9.contains(topic)
                    ? "OpenJ9's recorder does not write these events."
                    : "OpenJ9 has no switch for this. Use a current release, and end the recording with jcmd JFR.dump or JFR.stop.";
        }
        return "Record with -XX:StartFlightRecording:"
                + Arrays.stream(types).map(type -> type + "#enabled=true").collect(Collectors.joining(","))
                + " (JDK 17 or later).";
    }
}
