package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;

/** Lines of a log with a time and a level. They are context: no rule judges them. */
public record LoggedLines(boolean areTrouble, EventTable table) implements Fact.InTable {
    public static final Field LEVEL = new Field("level", "Level", Field.Type.TEXT);
    public static final Field THREAD = new Field("threadName", "Thread in the line", Field.Type.TEXT);
    public static final Field MESSAGE = new Field("message", "Message", Field.Type.TEXT);
    public static final EventType TYPE =
            new EventType("logLine", "Log line", List.of(), List.of(LEVEL, THREAD, MESSAGE, Field.FILE, Field.LINE));

    @Override
    public LoggedLines moved(long shiftNanos, int[] threadMap) {
        return new LoggedLines(areTrouble, table.moved(shiftNanos, threadMap));
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }
}
