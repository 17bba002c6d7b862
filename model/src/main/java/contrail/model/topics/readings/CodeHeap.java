package contrail.model.topics.readings;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.table.EventRef;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A reading of one part of the code cache. */
public record CodeHeap(EventRef reading) {
    /** The last reading of each part up to the scope's end. */
    public static List<CodeHeap> lastIn(Scope scope) {
        Scope untilEnd = scope.with(
                new TimeRange(TimeRange.ALWAYS.startNanos(), scope.range().endNanos()));
        Map<String, CodeHeap> last = new TreeMap<>();
        for (EventRef reading : JvmEvents.in(untilEnd, JvmEvents.Kind.CODE_HEAPS)) {
            CodeHeap heap = new CodeHeap(reading);
            last.put(heap.name(), heap);
        }
        return List.copyOf(last.values());
    }

    public String name() {
        return requireNonNullElse(reading.text(JvmEvents.CODE_HEAP), "CodeCache");
    }

    public long sizeBytes() {
        return Math.max(
                0, JvmEvents.amount(reading, JvmEvents.CODE_END) - JvmEvents.amount(reading, JvmEvents.CODE_START));
    }

    public long usedBytes() {
        return Math.max(0, sizeBytes() - JvmEvents.amount(reading, JvmEvents.CODE_FREE));
    }

    public double usedShare() {
        return usedBytes() / (double) sizeBytes();
    }

    /** Since the JVM started; null if that is not recorded. */
    public @Nullable Long timesFull() {
        return reading.number(JvmEvents.TIMES_FULL);
    }
}
