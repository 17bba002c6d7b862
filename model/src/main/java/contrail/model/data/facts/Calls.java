package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;

/**
 * Traced method calls. Calls at one depth of one thread do not overlap. A call whose entry or exit is missing reaches
 * to the edge of what is known, and is flagged, because its true length is not.
 */
public record Calls(
        EventTable table, Column method, Column depth, Column selfNanos, Column noEntry, Column noExit, Column threw)
        implements Fact.InTable {

    /** As in "java.lang.String.concat". */
    public static final Field METHOD = new Field("method", "Method", Field.Type.TEXT);

    public static final Field DESCRIPTOR = new Field("descriptor", "Descriptor", Field.Type.TEXT);
    /** 0 for a call with no traced caller. */
    public static final Field DEPTH = new Field("depth", "Depth", Field.Type.INTEGER);
    /** The duration less that of the calls directly inside. */
    public static final Field SELF = new Field("self", "Self time", Field.Type.DURATION);

    public static final Field ARGUMENTS = new Field("arguments", "Arguments", Field.Type.TEXT);
    public static final Field RESULT = new Field("result", "Return value", Field.Type.TEXT);
    public static final Field EXCEPTION = new Field("exception", "Exception", Field.Type.TEXT);
    /** This and the next two are 1 when they hold. */
    public static final Field THREW = new Field("threw", "Left by exception", Field.Type.BOOLEAN);

    public static final Field NO_ENTRY = new Field("noEntry", "Entry not recorded", Field.Type.BOOLEAN);
    public static final Field NO_EXIT = new Field("noExit", "Exit not recorded", Field.Type.BOOLEAN);
    public static final EventType TYPE = new EventType(
            "call",
            "Call",
            List.of(),
            List.of(
                    METHOD,
                    DESCRIPTOR,
                    DEPTH,
                    SELF,
                    ARGUMENTS,
                    RESULT,
                    EXCEPTION,
                    THREW,
                    NO_ENTRY,
                    NO_EXIT,
                    Field.FILE,
                    Field.LINE));

    public static Calls of(EventTable table) {
        return new Calls(
                table,
                table.column(METHOD),
                table.column(DEPTH),
                table.column(SELF),
                table.column(NO_ENTRY),
                table.column(NO_EXIT),
                table.column(THREW));
    }

    public boolean isComplete(int row) {
        return noEntry.get(row) != 1 && noExit.get(row) != 1;
    }

    @Override
    public Calls moved(long shiftNanos, int[] threadMap) {
        return of(table.moved(shiftNanos, threadMap));
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }
}
