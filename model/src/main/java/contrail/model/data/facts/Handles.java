package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;

/**
 * Files and sockets from open to close, on the thread that opened them.
 *
 * @param table of {@link #TYPE}; a handle that was not closed lasts until its number is reused or the recording ends
 * @param failedOpens of {@link #FAILURE}
 * @param unmatchedCloses closes whose open was not traced, of any type; they are normal
 */
public record Handles(EventTable table, EventTable failedOpens, EventTable unmatchedCloses) implements Fact {

    public static final Field DESCRIPTOR = new Field("descriptor", "Descriptor", Field.Type.INTEGER);
    /** "file" or "socket". */
    public static final Field KIND = new Field("kind", "Kind", Field.Type.TEXT);

    public static final Field TARGET = new Field("target", "Path or peer", Field.Type.TEXT);
    /** In words, such as "write, create, truncate"; absent for a socket. */
    public static final Field MODE = new Field("mode", "Mode", Field.Type.TEXT);
    /** {@link #CLOSED}, {@link #STILL_OPEN} or {@link #REUSED}. */
    public static final Field OUTCOME = new Field("outcome", "Outcome", Field.Type.TEXT);

    public static final Field CLOSED_BY = new Field("closedBy", "Closed by", Field.Type.THREAD);
    /** The system's error number. */
    public static final Field ERROR = new Field("error", "Error number", Field.Type.INTEGER);
    /** The error in words, where its number is known. */
    public static final Field REASON = new Field("reason", "Reason", Field.Type.TEXT);

    public static final String CLOSED = "closed";
    public static final String STILL_OPEN = "not closed by the end";
    public static final String REUSED = "close not traced";

    public static final EventType TYPE = new EventType(
            "handle",
            "Handle",
            List.of(),
            List.of(DESCRIPTOR, KIND, TARGET, MODE, OUTCOME, CLOSED_BY, ERROR, Field.FILE, Field.LINE));
    public static final EventType FAILURE = new EventType(
            "failedOpen", "Failed open", List.of(), List.of(TARGET, MODE, ERROR, REASON, Field.FILE, Field.LINE));

    @Override
    public Handles moved(long shiftNanos, int[] threadMap) {
        return new Handles(
                table.moved(shiftNanos, threadMap),
                failedOpens.moved(shiftNanos, threadMap),
                unmatchedCloses.moved(shiftNanos, threadMap));
    }

    @Override
    public List<EventTable> tables() {
        return List.of(table, failedOpens, unmatchedCloses);
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }

    @Override
    public boolean isEmpty() {
        return tables().stream().allMatch(one -> one.size() == 0);
    }
}
