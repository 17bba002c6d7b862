package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.JvmEvents.Kind;
import contrail.model.data.text.Units;

/** The JVM's own work: its threads, classes, compiler and safepoints, and its container's throttling. */
final class JvmEventTopics {
    private JvmEventTopics() {}

    static Coverage threadStarts(Run run, Facts.Builder facts) {
        return add(run, facts, Kind.THREAD_STARTS, "jdk.ThreadStart")
                .recordedByOpenJ9(true)
                .bySettings();
    }

    /** Outside a container the event is on but never written, and nothing is throttled. */
    static Coverage throttling(Run run, Facts.Builder facts) {
        String type = "jdk.ContainerCPUThrottling";
        RunTables tables = run.tables();
        Coverage coverage =
                add(run, facts, Kind.THROTTLING, type).unknownToOpenJ9().bySettings();
        boolean hasQuota = tables.firstNumber("jdk.ContainerConfiguration", "cpuQuota") > 0;
        if (coverage.recorded() && hasQuota && !tables.has(type)) {
            return Coverage.missing(
                    "The recording ended before the first reading. Record with -XX:StartFlightRecording:" + type
                            + "#period=1s (JDK 17 or later).");
        }
        return coverage;
    }

    static Coverage compilations(Run run, Facts.Builder facts) {
        add(run, facts, Kind.COMPILER_COUNTS, "jdk.CompilerStatistics");
        return events(run, facts, Kind.COMPILATIONS, "jdk.Compilation");
    }

    static Coverage deoptimisations(Run run, Facts.Builder facts) {
        return events(run, facts, Kind.DEOPTIMISATIONS, "jdk.Deoptimization");
    }

    static Coverage codeCache(Run run, Facts.Builder facts) {
        add(run, facts, Kind.CODE_HEAPS, "jdk.CodeCacheStatistics");
        add(run, facts, Kind.CODE_CACHE_FULL, "jdk.CodeCacheFull");
        add(run, facts, Kind.COMPILER_RESTARTS, "jdk.JITRestart");
        return new EventCoverage(run.tables(), "jdk.CodeCacheStatistics", "jdk.CodeCacheFull")
                .unknownToOpenJ9()
                .bySettings();
    }

    static Coverage operations(Run run, Facts.Builder facts) {
        add(run, facts, Kind.SAFEPOINT_LATENCIES, "jdk.SafepointLatency");
        String waitType = "jdk.SafepointBegin";
        Coverage waits = events(run, facts, Kind.SAFEPOINT_WAITS, waitType);
        EventCoverage coverage =
                add(run, facts, Kind.OPERATIONS, "jdk.ExecuteVMOperation").unknownToOpenJ9();
        if (!waits.recorded()) {
            coverage.caveat("The time to reach a safepoint is not recorded. " + waits.advice());
        } else if (waits.thresholdNanos() > 0) {
            coverage.caveat("The time to reach a safepoint is recorded from " + Units.duration(waits.thresholdNanos())
                    + " on.");
        }
        return coverage.bySettings();
    }

    static Coverage metaspaceFailures(Run run, Facts.Builder facts) {
        add(run, facts, Kind.METASPACE_SIZES, "jdk.MetaspaceSummary");
        return events(run, facts, Kind.METASPACE_FAILURES, "jdk.MetaspaceOOM");
    }

    /** For an event that is written periodically. */
    static Extractors.Extractor readings(Kind kind, String type) {
        return (run, facts) -> add(run, facts, kind, type).byData(run.tables().has(type));
    }

    private static Coverage events(Run run, Facts.Builder facts, Kind kind, String type) {
        return add(run, facts, kind, type).unknownToOpenJ9().bySettings();
    }

    private static EventCoverage add(Run run, Facts.Builder facts, Kind kind, String type) {
        facts.add(new JvmEvents(kind, run.tables().get(type)));
        return new EventCoverage(run.tables(), type);
    }
}
