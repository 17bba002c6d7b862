package contrail.model.data;

import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.data.table.EventRef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names a thing by what the recording says about it. Unlike an id or a row number, it survives a new snapshot. */
public sealed interface Key {
    /** A thread. The ids are 0 where they are not recorded. */
    record OfThread(String name, long javaId, long osId) implements Key {}

    /** A monitor. The class is null if it is not recorded. */
    record OfMonitor(@Nullable String className, long address) implements Key {}

    record OfEvent(String type, long startNanos, long durationNanos, OfThread thread) implements Key {}

    /** A reading or another thing of which there is one at a time. */
    record OfTime(long nanos) implements Key {}

    /** Anything that its names identify, such as a method or an export. */
    record Named(List<String> names) implements Key {}

    static OfThread thread(Recording recording, int thread) {
        ThreadInfo info = recording.threads().get(thread);
        return new OfThread(info.name(), info.javaId(), info.osId());
    }

    static OfEvent event(Recording recording, EventRef event) {
        return new OfEvent(
                event.table().type().name(), event.start(), event.duration(), thread(recording, event.thread()));
    }

    /** A name that is not recorded counts as empty. */
    static Named named(@Nullable String... names) {
        List<String> known = new ArrayList<>();
        for (String name : names) {
            known.add(name == null ? "" : name);
        }
        return new Named(List.copyOf(known));
    }
}
