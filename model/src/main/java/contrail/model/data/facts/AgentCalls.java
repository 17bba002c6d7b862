package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.List;

/** Calls that a debugger or other agent made into the VM through JVMTI, as spans on the calling thread. */
public record AgentCalls(EventTable table) implements Fact.InTable {

    public static final Field FUNCTION = new Field("function", "Function", Field.Type.TEXT);
    /** The result's name, such as {@link #SUCCESS}; absent if the exit was not traced. */
    public static final Field RESULT = new Field("result", "Result", Field.Type.TEXT);

    public static final Field EXPLANATION = new Field("explanation", "Meaning", Field.Type.TEXT);
    public static final EventType TYPE = new EventType(
            "jvmti",
            "JVMTI call",
            List.of(),
            List.of(FUNCTION, RESULT, EXPLANATION, Calls.NO_ENTRY, Calls.NO_EXIT, Field.FILE, Field.LINE));
    public static final String SUCCESS = "JVMTI_ERROR_NONE";

    @Override
    public AgentCalls moved(long shiftNanos, int[] threadMap) {
        return new AgentCalls(table.moved(shiftNanos, threadMap));
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }
}
