package contrail.importers.dump.listed;

import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.table.Column;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a dump says of itself and of its process. */
public final class DumpHeader {
    /** Where a dump's time comes from. */
    public enum Clock {
        /** The dump gives it, with a zone. */
        ZONED,
        /** It is given without a zone. It is read as UTC, and moved to the reader's zone later. */
        LOCAL,
        /** A log collector or a web server gives it. */
        OUTSIDE,
        NONE
    }
    /** A class loader, and how many classes it has. */
    public record Loader(String name, long address, long classes) {}

    public long timeNanos = Column.ABSENT;
    public Clock clock = Clock.NONE;
    public long uptimeNanos = Column.ABSENT;

    /** Added up over the collector's threads. */
    public long collectorCpuNanos;

    public @Nullable JvmFailure failure;
    public long processId;
    /** When the JVM started, as written. */
    public @Nullable String startTime;

    public @Nullable String vm;

    public @Nullable String jvmArguments;

    public @Nullable String mainArguments;
    /** The zone of the machine, as written. */
    public @Nullable String zone;

    /** The sizes of the memory that it gives. */
    public final Map<MemoryReadings.Kind, Long> memoryBytes = new EnumMap<>(MemoryReadings.Kind.class);

    /** The categories of its native memory. */
    public final Map<String, Long> nativeBytes = new LinkedHashMap<>();

    /** The lines of a javacore's GC history, the latest first. */
    public final List<String> history = new ArrayList<>();

    public long maxHeapBytes = Column.ABSENT;

    /** Whether the text breaks off before the last thread. */
    public boolean cut;
    /** Whether it is JSON, which a tool may take beside a text dump because only that lists virtual threads. */
    public boolean json;

    /** Whether the layout has neither states nor locks. */
    public boolean stacksOnly;

    // Only a javacore gives the rest. A number is Column.ABSENT if it says nothing.
    public final Map<JvmDetails.Detail, Object> details = new EnumMap<>(JvmDetails.Detail.class);
    public final List<JvmSettings.Setting> properties = new ArrayList<>();
    public final List<JvmSettings.Setting> environment = new ArrayList<>();
    public final List<Loader> loaders = new ArrayList<>();

    public long daemonThreads = Column.ABSENT;
    public long periods = Column.ABSENT;
    public long throttledPeriods = Column.ABSENT;
    public long throttledNanos = Column.ABSENT;
    public long codeCacheBytes = Column.ABSENT;

    /** Sets the time, unless the new one is absent. */
    public void setTime(long nanos, Clock source) {
        if (nanos != Column.ABSENT) {
            timeNanos = nanos;
            clock = source;
        }
    }
}
