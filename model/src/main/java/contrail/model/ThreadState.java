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
    UNKNOWN("Unknown");

    public static final List<ThreadState> ALL = List.of(values());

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
}
