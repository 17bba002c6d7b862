package contrail.importers.xtrace;

import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Symbols;
import java.util.List;

/** Hands each tracepoint to the tracker that knows it, and collects their facts. */
final class Trackers {
    private final TraceThreads threads;
    private final TracepointTables tracepoints;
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
        tracepoints = new TracepointTables(symbols);
        calls = new CallTracker(symbols);
        stacks = new StackTracker(symbols, tracepoints, calls);
        handles = new HandleTracker(symbols, header);
        agents = new AgentTracker(symbols);
        monitors = new MonitorTracker(symbols);
        pauses = new PauseTracker(symbols);
        mounts = new MountTracker(symbols);
    }

    void accept(Tracepoint point, long threadAddress) {
        String component = point.component();
        int id = point.id();
        if (component.equals("j9trc")) {
            threads.lifeCycle(point);
        }
        point.setThread(threads.idOf(threadAddress));
        boolean isMethodLine = component.equals(MethodLine.COMPONENT);
        int message = tracepoints.add(point, isMethodLine && MethodLine.of(id).namesMethod());
        switch (component) {
            case MethodLine.COMPONENT -> calls.accept(point, message);
            case "j9trc_aux" -> stacks.accept(point);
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
            stacks.other(point, isMethodLine);
        }
    }

    private void acceptFromClassLibrary(Tracepoint point) {
        switch (point.id()) {
            case 35, 140 -> handles.accept(point);
            default -> mounts.transition(point);
        }
    }

    private void acceptFromVm(Tracepoint point) {
        switch (point.id()) {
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
        Facts.Builder facts = new Facts.Builder().modules(modules.build());
        List<ThreadInfo> allThreads = threads.build();
        stacks.finish();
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
            facts.cover(topic, TraceCoverage.of(topic, found, stillBlocked));
        }
        return new Recording(origin, span, allThreads, tables, facts.build(), problems);
    }

    private static boolean holdsCalls(EventTable table) {
        return table.type().name().matches("mt\\.(\\d|1[01])");
    }
}
