package contrail.importers.dump;

import contrail.model.table.Column;
import org.jspecify.annotations.Nullable;

/** What a dump says of itself and of its process. */
final class DumpHeader {
    /** Where a dump's time comes from. */
    enum Clock {
        /** The dump gives it, with a zone. */
        ZONED,
        /** The dump gives it without a zone, and it is read as UTC. */
        LOCAL,
        /** A log collector or a web server gives it. */
        OUTSIDE,
        NONE
    }

    long timeNanos = Column.ABSENT;
    Clock clock = Clock.NONE;
    long uptimeNanos = Column.ABSENT;
    long processId;
    /** When the JVM started, as written. */
    @Nullable
    String startTime;

    @Nullable
    String vm;

    @Nullable
    String jvmArguments;

    @Nullable
    String mainArguments;
    /** The zone of the machine, as written. */
    @Nullable
    String zone;

    /** Whether the text breaks off before the last thread. */
    boolean cut;
    /** Whether the layout has neither states nor locks. */
    boolean stacksOnly;

    /** Sets the time, unless the new one is absent. */
    void setTime(long nanos, Clock source) {
        if (nanos != Column.ABSENT) {
            timeNanos = nanos;
            clock = source;
        }
    }
}
