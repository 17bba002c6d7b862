package contrail.model;

import java.util.List;
import java.util.Locale;

/** What a thread was doing. The order is that of legends and of stacked bars. */
public enum ThreadState {
    RUNNING("Running"),
    BLOCKED("Blocked"),
    WAITING("Waiting"),
    PARKED("Parked"),
    SLEEPING("Sleeping"),
    IO("I/O"),
    /** It waits for work, in whichever way. No source gives this state: it is what lanes show for such a wait. */
    IDLE("Idle"),
    UNKNOWN("Unknown");

    public static final List<ThreadState> ALL = List.of(values());

    /** In a lane, these are waits in the middle of work. */
    public static final List<ThreadState> STALLED = List.of(BLOCKED, WAITING, PARKED, SLEEPING, IO);

    private final String label;

    ThreadState(String label) {
        this.label = label;
    }

    /** For the middle of a sentence. */
    public String phrase() {
        return this == IO ? "in I/O" : label.toLowerCase(Locale.ROOT);
    }

    public String label() {
        return label;
    }

    /** What a lane shows for this state. */
    public ThreadState orIdle(boolean waitsForWork) {
        return waitsForWork ? IDLE : this;
    }

    public boolean isStalled() {
        return STALLED.contains(this);
    }
}
