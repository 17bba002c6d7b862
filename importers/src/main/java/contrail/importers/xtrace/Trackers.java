package contrail.importers.xtrace;

import contrail.importers.meaning.TraceOptions;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Symbols;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.List;

/** Hands each tracepoint to the tracker that knows it, and collects their facts. */
final class Trackers {
    private static final Coverage NOT_IN_A_TRACE =
            Coverage.impossible("A trace cannot hold this. Open a flight recording of the same run beside it.");
    private final TraceThreads threads;
    private final TracepointTables tracepoints;
    private final CallTracker calls;
    private final HandleTracker handles;
    private final AgentTracker agents;
    private final MonitorTracker monitors;
    private final PauseTracker pauses;
    private final MountTracker mounts;
    private final ModuleTracker modules = new ModuleTracker();

    Trackers(Symbols symbols, TraceHeader header) {
        threads = new TraceThreads(header);
        calls = new CallTracker(symbols);
        tracepoints = new TracepointTables(symbols, calls);
        handles = new HandleTracker(symbols, header);
        agents = new AgentTracker(symbols);
        monitors = new MonitorTracker(symbols);
        pauses = new PauseTracker(symbols);
        mounts = new MountTracker(symbols);
    }

    void accept(Tracepoint point) {
        String component = point.component;
        int id = point.id;
        if (component.equals("j9trc")) {
            threads.lifeCycle(point);
        }
        point.thread = threads.idOf(point.threadAddress);
        boolean isMethodLine = component.equals(MethodLine.COMPONENT);
        int message = tracepoints.add(point, isMethodLine && MethodLine.of(id).namesMethod());
        switch (component) {
            case MethodLine.COMPONENT -> calls.accept(point, message);
            case "j9trc_aux" -> tracepoints.addFrame(point);
            case "j9thr" -> threads.rename(point);
            case "jcl_java", "jcl_net", "jcl_nio" -> handles.accept(point);
            case "j9jvmti" -> agents.accept(point);
            case "j9mm", "omrmm" -> pauses.collection(point);
            case "module" -> modules.accept(point);
            case "j9scar" -> acceptFromClassLibrary(point);
            case "j9vm" -> acceptFromVm(point);
            default -> {}
        }
        if (!component.equals("j9trc_aux")) {
            tracepoints.noteLine(point, isMethodLine);
        }
    }

    private void acceptFromClassLibrary(Tracepoint point) {
        switch (point.id) {
            case 35, 140 -> handles.accept(point);
            default -> mounts.transition(point);
        }
    }

    private void acceptFromVm(Tracepoint point) {
        switch (point.id) {
            case 258 -> monitors.blocks(point);
            case 265 -> monitors.acquires(point);
            case 111 -> monitors.releases(point);
            case 371 -> pauses.stopped(point);
            case 372 -> pauses.releasing(point);
            case 794, 795 -> mounts.continuation(point);
            default -> {}
        }
    }

    Recording finish(Origin origin, TimeRange span, List<Problem> problems) {
        Facts.Builder facts = new Facts.Builder().add(modules.build());
        List<ThreadInfo> allThreads = threads.build();

        List<EventTable> tables = tracepoints.build();
        // Method lines are drawn as calls, and as marks only if there is no entry or exit among them.
        boolean hasCalls = tables.stream().anyMatch(Trackers::holdsCalls);
        for (EventTable table : tables) {
            if (!hasCalls || !table.type().name().matches("mt\\.\\d+")) {
                facts.add(TracepointTables.marks(table));
            }
        }
        calls.finish(span.endNanos(), allThreads, facts);
        handles.finish(span.endNanos(), facts);
        agents.finish(span.endNanos(), facts);
        mounts.finish(span.endNanos(), facts);
        int stillBlocked = monitors.finish(facts);
        pauses.finish(facts);
        Facts found = facts.build();
        for (Topic topic : Topic.values()) {
            facts.cover(topic, coverage(topic, found, stillBlocked));
        }
        return new Recording(origin, span, allThreads, tables, facts.build(), problems);
    }

    private static boolean holdsCalls(EventTable table) {
        return table.type().name().matches("mt\\.(\\d|1[01])");
    }

    /**
     * Says which topics a trace covers, and which options would trace the rest. The count is of the threads that still
     * waited for a monitor when the trace ended.
     */
    private static Coverage coverage(Topic topic, Facts found, int stillBlocked) {
        return switch (topic) {
            case MONITOR_ENTERS -> monitorCoverage(found, stillBlocked);
            case CALLS -> traced(found.calls(), TraceOptions.CALLS);
            case HANDLES -> traced(found.handles(), TraceOptions.HANDLES);
            case AGENT_CALLS -> traced(found.agentCalls(), TraceOptions.AGENT_CALLS);
            case PAUSES -> traced(found.pauses(), TraceOptions.PAUSES);
            case COLLECTIONS -> traced(found.all(GarbageCollections.class), TraceOptions.PAUSES);
            case MODULE_EXPORTS -> traced(found.modules().exports(), TraceOptions.MODULES);
            case MODULE_READS -> traced(found.modules().reads(), TraceOptions.MODULES);
            default -> NOT_IN_A_TRACE;
        };
    }

    private static Coverage monitorCoverage(Facts found, int stillBlocked) {
        List<String> caveats = new ArrayList<>();
        caveats.add(
                "A trace names neither a monitor's class nor its owner: owners are inferred from releases, and an address tells objects apart only between collections.");
        if (stillBlocked > 0) {
            caveats.add(
                    "Still blocked when the trace ends, and not counted: " + Units.count(stillBlocked, "thread") + ".");
        }
        String advice = "Trace with " + TraceOptions.MONITORS + ".";
        return new Coverage(found.monitorWaits().isPresent(), 0, advice, caveats);
    }

    private static Coverage traced(List<?> found, String options) {
        return new Coverage(!found.isEmpty(), 0, "Trace with " + options + ".", List.of());
    }
}
