package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Link;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sampled objects that were still in the heap when the JVM last listed them. A row starts when its object was
 * allocated, and has the thread and the stack that allocated it.
 *
 * @param hasPaths whether it searched for their roots. An object without a path is then most likely garbage
 */
public record OldObjects(EventTable table, boolean hasPaths) implements Fact.InTable {

    public static final Field CLASS = new Field("object", "Object", Field.Type.TEXT);
    public static final Field AGE = new Field("objectAge", "Age", Field.Type.DURATION);
    public static final Field PATH = new Field("path", "Path from the root", Field.Type.PATH);
    public static final EventType TYPE = new EventType("oldObject", "Old object", List.of(), List.of(CLASS, AGE, PATH));
    public static final OldObjects NONE = new OldObjects(EventTable.empty(TYPE), false);

    /** The sentence that says how to record stacks and paths. */
    public static final String ADVICE = "Record with -XX:StartFlightRecording:settings=profile,path-to-gc-roots=true, "
            + "or add path-to-gc-roots=true to jcmd JFR.dump. The search for roots pauses the JVM.";

    public static OldObjects of(Facts facts) {
        return facts.one(OldObjects.class, NONE);
    }

    public @Nullable String className(int row) {
        return table.text(CLASS.name(), row);
    }

    /** Root first; empty if none was recorded. */
    public List<Link> path(int row) {
        return Link.path(table.symbols(), table.column(PATH).getInt(row));
    }

    @Override
    public OldObjects moved(long shiftNanos, int[] threadMap) {
        return new OldObjects(table.moved(shiftNanos, threadMap), hasPaths);
    }
}
