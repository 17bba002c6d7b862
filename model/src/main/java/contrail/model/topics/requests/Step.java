package contrail.model.topics.requests;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Method;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.WaitsFor;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.ResourceWording;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a thread's time in which it did one thing.
 *
 * @param state running, one of the waits, or unknown
 * @param stall what it waited for, and where; null if no wait shows it
 * @param event the wait or the sample that shows it
 */
public record Step(
        TimeRange range,
        ThreadState state,
        @Nullable Method site,
        @Nullable StallId stall,
        @Nullable EventRef event) {
    public static final String CPU = "cpu";
    public static final String UNKNOWN = "unknown";

    /** A stall's kind, "cpu" or "unknown". */
    public String kind() {
        if (stall != null) {
            return stall.resource().kind().toString();
        }
        return switch (state) {
            case RUNNING -> CPU;
            case UNKNOWN -> UNKNOWN;
            case IO -> StallKind.IO.toString();
            case BLOCKED -> StallKind.MONITOR.toString();
            case SLEEPING -> StallKind.SLEEP.toString();
            case WAITING, PARKED, IDLE -> StallKind.OTHER.toString();
        };
    }

    /** As in "waiting for a connection in HikariPool.getConnection". */
    public String doing() {
        String what = switch (state) {
            case RUNNING -> "computing";
            case SLEEPING -> "sleeping";
            case UNKNOWN -> "in what was not recorded";
            default ->
                stall != null
                        ? "waiting for " + ResourceWording.of(stall.resource())
                        : state.phrase().replace("in I/O", "waiting for I/O");
        };
        return site == null ? what : what + " in " + site.sourceName();
    }

    /** It may be slow the first time. */
    public Optional<WaitsFor> holder(Recording recording) {
        return event == null || stall == null || !stall.resource().kind().hasHolder()
                ? Optional.empty()
                : WaitsFor.main(recording, event);
    }

    Step during(long start, long end) {
        return new Step(new TimeRange(start, end), state, site, stall, event);
    }
}
