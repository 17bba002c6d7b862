package contrail.model.threads;

import contrail.model.ThreadState;
import java.util.List;

/** What a lane shows. A wait for work is idle whatever its {@link ThreadState}, so the other waits here are stalls. */
public enum LaneState {
    RUNNING(ThreadState.RUNNING.label()),
    BLOCKED(ThreadState.BLOCKED.label()),
    WAITING(ThreadState.WAITING.label()),
    PARKED(ThreadState.PARKED.label()),
    SLEEPING(ThreadState.SLEEPING.label()),
    IO(ThreadState.IO.label()),
    IDLE("Idle"),
    UNKNOWN(ThreadState.UNKNOWN.label());

    public static final List<LaneState> ALL = List.of(values());
    public static final List<LaneState> STALLED = List.of(BLOCKED, WAITING, PARKED, SLEEPING, IO);

    private final String label;

    LaneState(String label) {
        this.label = label;
    }

    public static LaneState of(ThreadState state, boolean idle) {
        if (idle) {
            return IDLE;
        }
        return switch (state) {
            case RUNNING -> RUNNING;
            case BLOCKED -> BLOCKED;
            case WAITING -> WAITING;
            case PARKED -> PARKED;
            case SLEEPING -> SLEEPING;
            case IO -> IO;
            case UNKNOWN -> UNKNOWN;
        };
    }

    public boolean isStalled() {
        return STALLED.contains(this);
    }

    public String label() {
        return label;
    }
}
