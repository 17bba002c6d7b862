package contrail.importers.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Takes the thread dumps of a watch. A dump pauses the JVM, so after each, fifty times as long as it took passes before
 * the next of its kind.
 *
 * <p>A full dump adds lock owners and virtual threads to a plain one, where that shows the need. Between slow full dumps,
 * plain ones only look for a deadlock. To keep them all would hide the owners and virtual threads for most of the time.
 */
final class DumpSchedule {
    private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(3);
    private static final int REST_FACTOR = 50;

    /** A dump that takes longer is not put down to chance. */
    private static final Duration LONGEST_CHANCE = Duration.ofSeconds(1);

    /** To find the owners of locks, the JVM walks its heap in one pause. Above this size, that is done only on request. */
    private static final long LARGEST_HEAP_TO_WALK = 1L << 30;

    private static final Pattern WAIT_FOR_OWNED_LOCK =
            Pattern.compile("parking to wait for +<\\w+> \\(a java\\.util\\.concurrent\\.locks\\.Reentrant");
    private static final Pattern DEADLOCK = Pattern.compile("Found one Java-level deadlock");

    /** When one kind of dump may next be taken. */
    private static final class Turn {
        private long dueNanos = System.nanoTime();
        private long lastCostNanos;

        boolean isDue() {
            return System.nanoTime() - dueNanos >= 0;
        }

        /** One slow dump may have met a collection or a busy machine, so the lesser of the last two counts. */
        void restAfter(long startNanos) {
            long now = System.nanoTime();
            long taken = now - startNanos;
            long cost = taken > LONGEST_CHANCE.toNanos() ? taken : Math.min(lastCostNanos, taken);
            lastCostNanos = taken;
            dueNanos = startNanos + Math.max(SHORTEST_INTERVAL.toNanos(), REST_FACTOR * cost);
        }
    }

    private final Link link;
    private final ChunkFolder folder;
    private final Turn plain = new Turn();
    private final Turn full = new Turn();
    private long deadlocks;

    DumpSchedule(Link link, ChunkFolder folder) {
        this.link = link;
        this.folder = folder;
    }

    /** The JDK starts these helpers with the first virtual thread. */
    static boolean showsVirtualThreads(String dump) {
        return dump.contains("\"VirtualThread-un") || dump.contains("Carrying virtual thread");
    }

    void takeIfDue() throws IOException {
        if (plain.isDue()) {
            take(full.isDue());
        }
    }

    void takeFull() throws IOException {
        take(true);
    }

    private void take(boolean wanted) throws IOException {
        long start = System.nanoTime();
        String dump = link.threadDump(false);
        plain.restAfter(start);
        long deadlocksBefore = deadlocks;
        deadlocks = DEADLOCK.matcher(dump).results().count();
        if (wanted || deadlocks > deadlocksBefore) {
            try {
                keepInFull(dump);
            } finally {
                full.restAfter(start);
            }
        }
    }

    private void keepInFull(String plainDump) throws IOException {
        boolean withOwners =
                WAIT_FOR_OWNED_LOCK.matcher(plainDump).find() && link.usedHeapBytes() <= LARGEST_HEAP_TO_WALK;
        String dump = withOwners ? link.threadDump(true) : plainDump;
        Instant time = link.now();
        Path virtual = folder.draft();
        boolean withVirtual = showsVirtualThreads(dump) && link.dumpVirtualThreads(virtual);
        Path text = Files.writeString(folder.draft(), dump);
        folder.addDumps(withVirtual ? List.of(text, virtual) : List.of(text), time);
    }
}
