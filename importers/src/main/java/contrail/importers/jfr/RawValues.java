package contrail.importers.jfr;

import java.lang.invoke.VarHandle;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;

/** Reads what the JDK's parser has put into an object, without a search by name. Needs the {@link JdkInternals}. */
final class RawValues {
    private static final VarHandle VALUES = JdkInternals.handle(RecordedObject.class, "objects", Object[].class);
    private static final VarHandle START = JdkInternals.handle(RecordedEvent.class, "startTimeTicks", long.class);
    private static final VarHandle END = JdkInternals.handle(RecordedEvent.class, "endTimeTicks", long.class);

    private RawValues() {}

    /** In the order of the fields. An event's start and duration are not among them, and a structure is an array. */
    static Object[] of(RecordedObject object) {
        return (Object[]) VALUES.get(object);
    }

    static long startTicks(RecordedEvent event) {
        return (long) START.get(event);
    }

    static long endTicks(RecordedEvent event) {
        return (long) END.get(event);
    }
}
