package contrail.model.data.table;

/**
 * One field of an event type. Start, duration, thread and stack belong to every event and are not fields.
 *
 * @param isContextual whether its value holds for all that its thread does during the event
 */
public record Field(String name, String label, Type type, boolean isContextual) {
    public Field(String name, String label, Type type) {
        this(name, label, type, false);
    }

    /** What the long in a column means, and with it the unit. */
    public enum Type {
        INTEGER,
        /** The bits of a double. */
        DECIMAL,
        /** The bits of a double, where 1 is 100%. */
        FRACTION,
        BOOLEAN,
        BYTES,
        /** The bits of a double. */
        BYTES_PER_SECOND,
        /** The bits of a double. */
        BITS_PER_SECOND,
        /** The bits of a double. */
        HERTZ,
        ADDRESS,
        /** Nanoseconds; {@code Long.MAX_VALUE} is "forever". */
        DURATION,
        /** Nanoseconds since the epoch. */
        TIME,
        /** A string id. Classes, methods, modules and structures are kept as their text. */
        TEXT,
        THREAD,
        STACK,
        /** The id of a path of {@link Link}s, from a root of the heap to an object. */
        PATH;

        public long absent() {
            return switch (this) {
                case TEXT, THREAD, STACK, PATH -> 0;
                case DECIMAL, FRACTION, BYTES_PER_SECOND, BITS_PER_SECOND, HERTZ ->
                    Double.doubleToRawLongBits(Double.NaN);
                default -> Column.ABSENT;
            };
        }
    }

    /** With {@link #LINE}, leads from an event to the text that it was read from. Holds a source's name. */
    public static final Field FILE = new Field("sourceFile", "Source file", Type.TEXT);

    /** The line in {@link #FILE}, counted from 1. */
    public static final Field LINE = new Field("sourceLine", "Source line", Type.INTEGER);
}
