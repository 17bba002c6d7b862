package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The collections of the heap, one row each. A row lasts as long as its collection, concurrent work included, so rows
 * may overlap. Its thread and stack are those of the call that asked for it, if one did. A size or a time that was not recorded is {@link Column#ABSENT}.
 */
public record GarbageCollections(EventTable table) implements Fact.InTable {

    public static final Field ID = new Field("gcId", "GC id", Field.Type.INTEGER);
    public static final Field NAME = new Field("name", "Collector", Field.Type.TEXT);
    public static final Field CAUSE = new Field("cause", "Cause", Field.Type.TEXT);
    public static final Field PAUSE = new Field("pause", "Pause", Field.Type.DURATION);
    public static final Field LONGEST_PAUSE = new Field("longestPause", "Longest pause", Field.Type.DURATION);
    public static final Field CPU = new Field("cpu", "CPU time of its pauses", Field.Type.DURATION);
    public static final Field BEFORE = new Field("heapBefore", "Heap before", Field.Type.BYTES);
    public static final Field AFTER = new Field("heapAfter", "Heap after", Field.Type.BYTES);

    /** The label of an {@link Extent}. */
    public static final Field EXTENT = new Field("extent", "Kind", Field.Type.TEXT);

    public static final EventType TYPE = new EventType(
            "collection",
            "Garbage collection",
            List.of(),
            List.of(ID, NAME, CAUSE, EXTENT, PAUSE, LONGEST_PAUSE, BEFORE, AFTER, CPU));

    public static final GarbageCollections NONE = new GarbageCollections(EventTable.empty(TYPE));

    private static final Pattern REQUESTED =
            Pattern.compile("(?i)system[. ]?gc|explicit|diagnostic command|heap (dump|inspection)|jvmti");

    /** How much of the heap a collection takes on. */
    public enum Extent {
        /** Young objects only, so old garbage is still in the heap after it. */
        YOUNG("young"),
        /** The young objects and a part of the old ones. */
        MIXED("mixed"),
        /** Finds the old garbage while the program runs, and leaves most of it to later mixed collections. */
        MARKING("marking"),
        /** The old objects too, while the program runs. What it allocates meanwhile is in the heap after it. */
        CONCURRENT("concurrent"),
        /** The whole heap, with the program stopped. What is in the heap after it is alive. */
        FULL("full"),
        UNKNOWN("unknown");

        private static final List<Extent> ALL = List.of(values());

        private final String label;

        Extent(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        /** Whether it frees old objects, so that the heap after it comes near to what is alive. */
        public boolean collectsOld() {
            return this == MIXED || this == CONCURRENT || this == FULL;
        }
    }

    /** Whether the cause is a call of the program or a tool, and not a lack of room. */
    public static boolean isRequested(@Nullable String cause) {
        return cause != null && REQUESTED.matcher(cause).find();
    }

    public static GarbageCollections of(Facts facts) {
        return facts.one(GarbageCollections.class, NONE);
    }

    public int size() {
        return table.size();
    }

    public @Nullable String name(int row) {
        return table.text(NAME.name(), row);
    }

    public @Nullable String cause(int row) {
        return table.text(CAUSE.name(), row);
    }

    public Extent extent(int row) {
        String label = table.text(EXTENT.name(), row);
        for (Extent extent : Extent.ALL) {
            if (extent.label.equals(label)) {
                return extent;
            }
        }
        return Extent.UNKNOWN;
    }

    /** For how long it stopped the program, in all its pauses. */
    public long pauseNanos(int row) {
        return table.column(PAUSE).get(row);
    }

    public long heapBeforeBytes(int row) {
        return table.column(BEFORE).get(row);
    }

    public long heapAfterBytes(int row) {
        return table.column(AFTER).get(row);
    }

    @Override
    public GarbageCollections moved(long shiftNanos, int[] threadMap) {
        return new GarbageCollections(table.moved(shiftNanos, threadMap));
    }
}
