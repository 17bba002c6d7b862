package contrail.importers.xtrace;

import contrail.importers.meaning.TraceOptions;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.List;

/** Says which topics a trace covers, and which options would trace the rest. */
final class TraceCoverage {
    private static final Coverage NOT_IN_A_TRACE =
            Coverage.impossible("A trace cannot hold this. Open a flight recording of the same run beside it.");

    private TraceCoverage() {}

    /** The count is of the threads that still waited for a monitor when the trace ended. */
    static Coverage of(Topic topic, Facts found, int stillBlocked) {
        return switch (topic) {
            case MONITOR_ENTERS -> monitorEnters(found, stillBlocked);
            case CALLS -> traced(found.calls(), TraceOptions.CALLS);
            case HANDLES -> traced(found.handles(), TraceOptions.HANDLES);
            case AGENT_CALLS -> traced(found.agentCalls(), TraceOptions.AGENT_CALLS);
            case PAUSES -> traced(found.pauses(), TraceOptions.PAUSES);
            case COLLECTIONS -> traced(found.all(GarbageCollections.KEY), TraceOptions.PAUSES);
            case MODULE_EXPORTS -> traced(found.modules().exports(), TraceOptions.MODULES);
            case MODULE_READS -> traced(found.modules().reads(), TraceOptions.MODULES);
            default -> NOT_IN_A_TRACE;
        };
    }

    private static Coverage monitorEnters(Facts found, int stillBlocked) {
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
