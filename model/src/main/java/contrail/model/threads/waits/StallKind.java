package contrail.model.threads.waits;

import java.util.Locale;

/** The families of things that a thread can be held up by. Their names in JSON are a promise to programs. */
public enum StallKind {
    MONITOR,
    LOCK,
    POOL,
    FUTURE,
    CLASS_INIT,
    IO,
    SLEEP,
    PAUSE,
    OTHER;

    /** Whether another thread of this JVM can be what the waiter waits for. */
    public boolean hasHolder() {
        return this != IO && this != SLEEP && this != PAUSE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
