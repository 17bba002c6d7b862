package contrail.model.rules;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.table.Column;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.waits.WaitSource;
import java.util.Locale;

/** Whether what a finding tells had ended when the recording did. */
public enum Status {
    OVER("This was over before the recording ended."),
    ONGOING("This was still going at the end of the recording."),
    UNKNOWN("Whether this has ended is not known.");

    /** Readings come once a second, and a wait's event only when it ends. */
    private static final long NEAR_END_NANOS = 1_500_000_000;

    /** Marks the figures of a finding whose status goes without saying, such as a deadlock or a crash. */
    public interface Permanent {
        default Status status() {
            return ONGOING;
        }
    }

    private final String sentence;

    Status(String sentence) {
        this.sentence = sentence;
    }

    /** Silence after the evidence is no recovery: its threads must be seen to run, to idle or to end. */
    static Status of(Scope evidence, Scope selection) {
        Recording recording = evidence.recording();
        long margin = recording.origin().kind() == Origin.Kind.THREAD_DUMP
                ? 0
                : Math.clamp(evidence.recordedRange().lengthNanos() / 4, 1, NEAR_END_NANOS);
        long end = evidence.recordedRange().endNanos();
        if ((recording.span().lengthNanos() == 0 && evidence.range().lengthNanos() <= WaitSource.INSTANT_NANOS)
                || recording.isPartial()
                || evidence.range().equals(TimeRange.ALWAYS)) {
            return UNKNOWN;
        } else if (!evidence.threads().isAll()
                && evidence.threadIds()
                        .allMatch(thread -> recording.threads().get(thread).endNanos() != Column.ABSENT)) {
            return OVER;
        } else if (end >= lastSeen(evidence) - margin) {
            return ONGOING;
        } else if (!selection.isWholeTime() && end >= selection.recordedRange().endNanos() - margin) {
            return UNKNOWN;
        } else if (evidence.threads().isAll() || margin == 0) {
            return OVER;
        }
        TimeRange after = TimeRange.between(end, recording.span().endNanos());
        long recovered = evidence.threadIds()
                .filter(thread -> movesOn(recording, thread, after))
                .count();
        // A pool that has calmed down uses only a few of its threads.
        return recovered * 5 >= evidence.threadIds().count() ? OVER : UNKNOWN;
    }

    /** Logs may go on after the threads were followed, and they speak only of the whole JVM. */
    private static long lastSeen(Scope evidence) {
        Recording recording = evidence.recording();
        boolean isLogged = evidence.threads().isAll() && !recording.watched().touches(evidence.range());
        return isLogged ? recording.extent().endNanos() : recording.watched().endNanos();
    }

    private static boolean movesOn(Recording recording, int thread, TimeRange after) {
        Lane lane = Lanes.of(recording).lane(thread);
        return lane.life().endNanos() < after.endNanos()
                || lane.nanos(ThreadState.IDLE, after) + lane.nanos(ThreadState.RUNNING, after) > 0;
    }

    public String sentence() {
        return sentence;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
