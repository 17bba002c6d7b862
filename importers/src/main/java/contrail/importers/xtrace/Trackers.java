package contrail.importers.xtrace;

import contrail.model.Origin;
import contrail.model.Problem;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;
import contrail.model.facts.Topic;
import contrail.model.table.EventTable;
import contrail.model.table.Symbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Hands each tracepoint to the tracker that knows it, and collects their facts. */
final class Trackers {
    private final TraceThreads threads;
    private final Tracepoints tracepoints;
    private final CallTracker calls;
    private final StackTracker stacks;
    private final HandleTracker handles;
    private final AgentTracker agents;
    private final MonitorTracker monitors;
    private final PauseTracker pauses;
    private final MountTracker mounts;
    private final ModuleTracker modules = new ModuleTracker();

    Trackers(Symbols symbols, TraceHeader header) {
        threads = new TraceThreads(header);
        tracepoints = new Tracepoints(symbols);
        calls = new CallTracker(symbols);
        stacks = new StackTracker(symbols, tracepoints, calls);
        handles = new HandleTracker(symbols, header);
        agents = new AgentTracker(symbols);
        monitors = new MonitorTracker(symbols);
        pauses = new PauseTracker(symbols);
        mounts = new MountTracker(symbols);
    }

    void accept(Point point, long threadAddress) {
        String component = point.component();
        int id = point.id();
        if (component.equals("j9trc")) {
            threads.lifeCycle(point);
        }
        point.setThread(threads.idOf(threadAddress));
        boolean isMethodLine = component.equals("mt");
        int message = tracepoints.add(point, isMethodLine && CallTracker.isCall(id));
        switch (component) {
            case "mt" -> calls.accept(point, message);
            case "j9trc_aux" -> stacks.accept(point);
            case "j9thr" -> threads.rename(point);
            case "jcl_java", "jcl_net", "jcl_nio" -> handles.accept(point);
            case "j9jvmti" -> agents.accept(point);
            case "j9mm", "omrmm" -> pauses.collection(point);
            case "module" -> modules.accept(point);
            case "j9scar" -> {
                if (id == 140 || id == 35) {
                    handles.accept(point);
                } else {
                    mounts.transition(point);
                }
            }
            case "j9vm" -> {
                switch (id) {
                    case 258 -> monitors.blocks(point);
                    case 265 -> monitors.acquires(point);
                    case 111 -> monitors.releases(point);
                    case 371 -> pauses.stopped(point);
                    case 372 -> pauses.releasing(point);
                    case 794, 795 -> mounts.continuation(point);
                    default -> {}
                }
            }
            default -> {}
        }
        if (!component.equals("j9trc_aux")) {
            stacks.other(point, isMethodLine);
        }
    }

    Recording finish(Origin origin, TimeRange span, List<Problem> problems) {
        Facts.Builder facts = new Facts.Builder().modules(modules.build());
        List<ThreadInfo> allThreads = threads.build();
        stacks.finish();
        List<EventTable> tables = tracepoints.build();
        tables.stream()
                .filter(table -> !table.type().name().matches("mt\\.\\d+")
                        || tables.stream().noneMatch(Trackers::holdsCalls))
                .forEach(table -> facts.add(Tracepoints.marks(table)));
        calls.finish(span.endNanos(), allThreads, facts);
        handles.finish(span.endNanos(), facts);
        agents.finish(span.endNanos(), facts);
        mounts.finish(span.endNanos(), facts);
        int stillBlocked = monitors.finish(facts);
        cover(facts, pauses.finish(facts), stillBlocked);
        return new Recording(origin, span, allThreads, tables, facts.build(), problems);
    }

    private static boolean holdsCalls(EventTable table) {
        return table.type().name().matches("mt\\.(\\d|1[01])");
    }

    private static void cover(Facts.Builder facts, boolean paused, int stillBlocked) {
        Facts found = facts.build();
        Arrays.stream(Topic.values())
                .forEach(topic -> facts.cover(
                        topic,
                        Coverage.missing(
                                "A trace cannot hold this. Open a flight recording of the same run beside it.")));
        List<String> caveats = new ArrayList<>(
                List.of(
                        "A trace names neither a monitor's class nor its owner: owners are inferred from releases, and an address tells objects apart only between collections."));
        if (stillBlocked > 0) {
            caveats.add(
                    "Still blocked when the trace ends, and not counted: " + Units.count(stillBlocked, "thread") + ".");
        }
        facts.cover(
                Topic.MONITOR_ENTERS,
                new Coverage(
                        found.monitorWaits().isPresent(),
                        0,
                        "Trace with -Xtrace:iprint=tpnid{j9vm.111,j9vm.258,j9vm.265}.",
                        caveats));
        traced(facts, Topic.CALLS, !found.calls().isEmpty(), "methods={com/example/*},iprint=mt");
        traced(facts, Topic.HANDLES, !found.handles().isEmpty(), "iprint={jcl_java,jcl_net,jcl_nio}");
        traced(facts, Topic.AGENT_CALLS, !found.agentCalls().isEmpty(), "iprint=j9jvmti");
        traced(facts, Topic.PAUSES, paused, "iprint=j9mm{level1},iprint=tpnid{j9vm.371,j9vm.372}");
        traced(facts, Topic.MODULE_EXPORTS, !found.modules().exports().isEmpty(), "iprint=module");
        traced(facts, Topic.MODULE_READS, !found.modules().reads().isEmpty(), "iprint=module");
    }

    private static void traced(Facts.Builder facts, Topic topic, boolean found, String options) {
        facts.cover(topic, new Coverage(found, 0, "Trace with -Xtrace:" + options + ".", List.of()));
    }
}
