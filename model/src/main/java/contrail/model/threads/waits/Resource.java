package contrail.model.threads.waits;

import org.jspecify.annotations.Nullable;

/**
 * What a thread waited for.
 *
 * @param name tells it from others of its type: a class, a path or a peer; null if nothing does
 */
public record Resource(Type type, @Nullable String name) {
    /** What waiting for a resource means in a healthy program. */
    public enum Habit {
        /** It waits only when others have taken the resource, so any long wait is trouble. */
        CONTENDED,
        /** It waits as part of its work, so only an unusual wait is trouble. */
        WORK,
        /** As {@link #WORK}, but a thread may also wait for work in this way. */
        WORK_OR_REST
    }

    public enum Type {
        MONITOR(StallKind.MONITOR, Habit.CONTENDED),
        /** The monitor of a map's entry, held while its value is computed. */
        MAP_ENTRY(StallKind.MONITOR, Habit.CONTENDED),
        LOCK(StallKind.LOCK, Habit.CONTENDED),
        READ_LOCK(StallKind.LOCK, Habit.CONTENDED),
        WRITE_LOCK(StallKind.LOCK, Habit.CONTENDED),
        CONNECTION(StallKind.POOL, Habit.CONTENDED),
        POOLED_OBJECT(StallKind.POOL, Habit.CONTENDED),
        PERMIT(StallKind.POOL, Habit.WORK_OR_REST),
        QUEUE_ITEM(StallKind.POOL, Habit.WORK_OR_REST),
        QUEUE_SPACE(StallKind.OTHER, Habit.CONTENDED),
        CACHE_LOAD(StallKind.FUTURE, Habit.CONTENDED),
        FUTURE(StallKind.FUTURE, Habit.WORK_OR_REST),
        LATCH(StallKind.FUTURE, Habit.WORK_OR_REST),
        CLASS_INIT(StallKind.CLASS_INIT, Habit.CONTENDED),
        /** A condition, {@code Object.wait} or a bare park. */
        SIGNAL(StallKind.OTHER, Habit.WORK_OR_REST),
        /** A virtual thread waited and kept its carrier from others. The name is the reason. */
        PINNED_CARRIER(StallKind.OTHER, Habit.WORK),
        /** A traced park, whose untraced callers may be a lock's, a queue's or a future's. */
        TRACED_PARK(StallKind.OTHER, Habit.WORK_OR_REST),
        SLEEP(StallKind.SLEEP, Habit.WORK_OR_REST),
        /** A sleep between two attempts at something that failed. */
        RETRY(StallKind.SLEEP, Habit.WORK_OR_REST),
        /** The JDK collects and sleeps when a new direct buffer would pass the limit. */
        DIRECT_MEMORY(StallKind.SLEEP, Habit.CONTENDED),
        /** A client waits on a future for what its I/O thread reads. */
        RESPONSE(StallKind.IO, Habit.WORK_OR_REST),
        SOCKET_READ(StallKind.IO, Habit.WORK_OR_REST),
        SOCKET_WRITE(StallKind.IO, Habit.WORK),
        CONNECT(StallKind.IO, Habit.WORK),
        NAME_LOOKUP(StallKind.IO, Habit.WORK),
        /** Its output or its end. */
        CHILD_PROCESS(StallKind.IO, Habit.WORK_OR_REST),
        NATIVE_CALL(StallKind.IO, Habit.WORK_OR_REST),
        /** A stream whose path is not known, which may be a pipe or standard input. */
        STREAM_READ(StallKind.IO, Habit.WORK_OR_REST),
        FILE_READ(StallKind.IO, Habit.WORK),
        FILE_WRITE(StallKind.IO, Habit.WORK),
        /** Memory that a concurrent collector has yet to free. */
        FREE_HEAP(StallKind.OTHER, Habit.CONTENDED),
        GC_PAUSE(StallKind.PAUSE, Habit.CONTENDED),
        SAFEPOINT(StallKind.PAUSE, Habit.CONTENDED);

        private final StallKind kind;
        private final Habit habit;

        Type(StallKind kind, Habit habit) {
            this.kind = kind;
            this.habit = habit;
        }

        public StallKind kind() {
            return kind;
        }

        public Habit habit() {
            return habit;
        }
    }

    public StallKind kind() {
        return type.kind();
    }
}
