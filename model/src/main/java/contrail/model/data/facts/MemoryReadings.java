package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;

/**
 * Sizes of one part of the memory over time. A kind may have several facts, whose readings complement each other.
 *
 * @param name the kind's label, or that of a part of the native memory
 * @param bytes the size at the start of each row, or {@link Column#ABSENT}
 */
public record MemoryReadings(Kind kind, String name, EventTable table, Column bytes) implements Fact.InTable {

    public enum Kind {
        HEAP_USED("Heap used"),
        HEAP_COMMITTED("Heap committed"),
        METASPACE("Metaspace"),
        /** All that the JVM has taken from the system, the heap included. */
        NATIVE("Native memory"),
        RESIDENT("Resident size"),
        DIRECT("Direct buffers"),
        /** With the files that the kernel caches for it. */
        CONTAINER("Container's use"),
        /** One of the categories that the native memory is made of. */
        PART("Part of the native memory");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    @Override
    public MemoryReadings moved(long shiftNanos, int[] threadMap) {
        return new MemoryReadings(kind, name, table.moved(shiftNanos, threadMap), bytes);
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return kind != Kind.HEAP_USED
                && kind != Kind.HEAP_COMMITTED
                && base.all(MemoryReadings.class).stream().anyMatch(other -> other.kind == kind);
    }

    public MemoryReadings(Kind kind, EventTable table, Column bytes) {
        this(kind, kind.label(), table, bytes);
    }
}
