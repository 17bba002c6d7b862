package contrail.importers.jfr.topics;

import contrail.importers.files.Faults;
import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.meaning.TraceOptions;
import contrail.model.Cancellation;
import contrail.model.data.Problem;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.DataLoss;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the facts of a flight recording. */
public final class Extractors {
    private static final Pattern BUILT_IN_EVENT = Pattern.compile(
            "(jdk|profiler|datadog)\\..*|http://www\\.oracle\\.com/(hotspot|jrockit)/.*|org\\.openjdk\\.jmc\\..*");

    /** Reads one topic from a run. */
    interface Extractor {
        /** Adds the topic's facts, and says how far the run covers it. */
        Coverage extract(Run run, Facts.Builder facts);
    }

    private Extractors() {}

    /** The switch has no default, so a new topic does not compile until it has its line here. */
    static Extractor of(Topic topic) {
        return switch (topic) {
            case MONITOR_ENTERS -> WaitTopics::monitorEnters;
            case MONITOR_WAITS -> WaitTopics::monitorWaits;
            case PARKS -> WaitTopics::parks;
            case SLEEPS -> WaitTopics::sleeps;
            case PINNING -> WaitTopics::pinning;
            case IO_TRANSFERS -> WaitTopics::transfers;
            case CPU_LOAD -> LoadTopics::cpuLoad;
            case THREAD_LOAD -> LoadTopics::threadLoad;
            case CPU_SAMPLES -> SampleTopics::cpu;
            case WALL_SAMPLES -> SampleTopics::wallClock;
            case ALLOCATION -> SampleTopics::allocation;
            case OLD_OBJECTS -> OldObjectTopic::extract;
            case PAUSES -> PauseTopic::extract;
            case COLLECTIONS -> CollectionTopic::extract;
            case THREAD_DUMPS -> DumpTopic::extract;
            case CALLS -> CallTopic::extract;
            case MODULE_EXPORTS -> Extractors::moduleExports;
            case MODULE_READS -> Extractors::moduleReads;
            case EXCEPTION_COUNTS -> ExceptionTopic::counts;
            case EXCEPTIONS -> ExceptionTopic::events;
            case HANDLES -> onlyTraced("opens and closes", TraceOptions.HANDLES);
            case AGENT_CALLS -> onlyTraced("JVMTI calls", TraceOptions.AGENT_CALLS);
            case JVM_DETAILS -> JvmDetailTopic::extract;
            case FLAGS -> JvmSettingTopics::flags;
            case AGENTS -> JvmSettingTopics::agents;
            case PROPERTIES -> JvmSettingTopics.pairs(JvmSettings.Kind.PROPERTIES, "jdk.InitialSystemProperty");
            case ENVIRONMENT -> JvmSettingTopics.pairs(JvmSettings.Kind.ENVIRONMENT, "jdk.InitialEnvironmentVariable");
            case RECORDER_SETTINGS -> JvmSettingTopics::recorder;
            case CPU_THROTTLING -> JvmEventTopics::throttling;
            case THREAD_COUNTS -> JvmEventTopics.readings(JvmEvents.Kind.THREAD_COUNTS, "jdk.JavaThreadStatistics");
            case THREAD_STARTS -> JvmEventTopics::threadStarts;
            case CLASS_COUNTS -> JvmEventTopics.readings(JvmEvents.Kind.CLASS_COUNTS, "jdk.ClassLoadingStatistics");
            case CLASS_LOADERS -> JvmEventTopics.readings(JvmEvents.Kind.LOADERS, "jdk.ClassLoaderStatistics");
            case VM_OPERATIONS -> JvmEventTopics::operations;
            case COMPILATIONS -> JvmEventTopics::compilations;
            case DEOPTIMISATIONS -> JvmEventTopics::deoptimisations;
            case CODE_CACHE -> JvmEventTopics::codeCache;
            case FOOTPRINT -> CollectionTopic::footprint;
            case METASPACE_FAILURES -> JvmEventTopics::metaspaceFailures;
        };
    }

    /** An extractor that fails costs only its topic, and adds a problem of the named source. */
    public static Facts extract(Run run, String source, List<Problem> problems) {
        return extract(run, Extractors::of, source, problems);
    }

    static Facts extract(Run run, Function<Topic, Extractor> extractors, String source, List<Problem> problems) {
        Facts.Builder facts = new Facts.Builder();
        addApplicationEvents(run.tables(), facts);
        addDataLoss(run.tables(), facts);
        Throttles.find(run.tables(), facts);
        addJvmStart(run.tables(), facts);
        addShutdown(run.tables(), facts);
        for (Topic topic : Topic.values()) {
            try {
                facts.cover(topic, extractors.apply(topic).extract(run, facts));
            } catch (RuntimeException e) {
                Cancellation.check();
                problems.add(Faults.report(source, "Left out: " + topic.label() + ".", e));
                facts.cover(topic, Coverage.missing("A fault in Contrail kept it from being read."));
            }
        }
        return facts.build();
    }

    private static Extractor onlyTraced(String subject, String options) {
        return (run, _) -> Coverage.impossible(
                run.tables().openJ9()
                        ? "Only a trace holds " + subject + ". Trace with " + options + "."
                        : "This VM does not record " + subject + ".");
    }

    private static void addApplicationEvents(RunTables tables, Facts.Builder facts) {
        tables.byName().forEach((name, table) -> {
            if (!BUILT_IN_EVENT.matcher(name).matches()) {
                facts.add(new Activities(Activities.Kind.APPLICATION, table, Column.constant(table.size(), 0)));
            }
        });
    }

    private static void addDataLoss(RunTables tables, Facts.Builder facts) {
        EventTable losses = tables.get("jdk.DataLoss");
        Column amounts = RunTables.numbers(losses, "amount");
        facts.add(new DataLoss(IntStream.range(0, losses.size())
                .mapToLong(row -> Math.max(0, amounts.get(row)))
                .sum()));
    }

    private static void addJvmStart(RunTables tables, Facts.Builder facts) {
        long nanos = tables.firstNumber("jdk.JVMInformation", "jvmStartTime");
        if (nanos > 0) {
            facts.add(new JvmStart(nanos, true));
        }
    }

    /** The module graph. It is one fact that holds both exports and reads, and is added with the exports. */
    private static Coverage moduleExports(Run run, Facts.Builder facts) {
        facts.add(run.modules());
        boolean found = !run.modules().exports().isEmpty();
        if (run.modules().sketchy()) {
            return new Coverage(
                    found,
                    0,
                    "For the true map, trace with " + TraceOptions.MODULES + " and open that trace.",
                    List.of());
        }
        return new EventCoverage(run.tables(), "jdk.ModuleExport").byData(found);
    }

    private static Coverage moduleReads(Run run, Facts.Builder facts) {
        return new EventCoverage(run.tables(), "jdk.ModuleRequire")
                .byData(!run.modules().reads().isEmpty());
    }

    /** A JVM whose last thread ended has not died. */
    private static void addShutdown(RunTables tables, Facts.Builder facts) {
        for (EventTable table : List.of(tables.get("jdk.Shutdown"), tables.get("jdk.DumpReason"))) {
            for (int row = 0; row < table.size(); row++) {
                String reason = RunTables.text(table, "reason", row);
                List<Frame> stack = new EventRef(table, row).stack();
                boolean bySignal = stack.stream()
                        .anyMatch(frame -> frame.method().className().startsWith("java.lang.Terminator"));
                JvmFailure.Kind kind = switch (reason) {
                    case "Out of Memory", "CrashOnOutOfMemoryError" -> JvmFailure.Kind.OUT_OF_MEMORY;
                    case "VM Error", "Crash" -> JvmFailure.Kind.CRASH;
                    case "Shutdown requested from Java" -> JvmFailure.Kind.EXIT;
                    default -> null;
                };
                String how = bySignal ? "by a signal" : "by System.exit";
                if (kind != null) {
                    facts.add(new JvmFailure(
                            table.start(row),
                            kind,
                            kind == JvmFailure.Kind.EXIT ? how : "",
                            "",
                            stack,
                            JvmFailure.Memory.UNKNOWN,
                            "recording"));
                }
            }
        }
    }
}
