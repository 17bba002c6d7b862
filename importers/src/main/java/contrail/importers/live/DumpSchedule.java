package contrail.importers.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * Takes the thread dumps of a watch. A dump pauses the JVM, so after each kind of dump, fifty times as long as it took
 * passes before the next of that kind.
 */
final class DumpSchedule {
    private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(3);
    private static final int REST_FACTOR = 50;

    /** To find the owners of locks, the JVM walks its heap in one pause. Above this size, that is done only on request. */
    private static final long LARGEST_HEAP_TO_WALK = 1L << 30;

    private static final Pattern WAIT_FOR_OWNED_LOCK =
            Pattern.compile("parking to wait for +<\\w+> \\(a java\\.util\\.concurrent\\.locks\\.Reentrant");

    /** When one kind of dump may next be taken. */
    private static final class Turn {
        private long dueNanos = System.nanoTime();

        boolean isDue() {
            return System.nanoTime() - dueNanos >= 0;
        }

        void restAfter(long startNanos) {
            long now = System.nanoTime();
            dueNanos = now + Math.max(SHORTEST_INTERVAL.toNanos(), REST_FACTOR * (now - startNanos));
        }
    }

    private final Link link;
    private final ChunkFolder folder;
    private final Turn plain = new Turn();
    private final Turn withOwners = new Turn();
    private final Turn virtual = new Turn();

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
            take();
        }
    }

    /** Takes a plain dump, and the costly kinds if it shows the need and they are due. */
    void take() throws IOException {
        String dump = timedDump(plain, false);
        if (withOwners.isDue()
                && WAIT_FOR_OWNED_LOCK.matcher(dump).find()
                && link.usedHeapBytes() <= LARGEST_HEAP_TO_WALK) {
            dump = timedDump(withOwners, true);
        }
        folder.addDump(Files.writeString(folder.draft(), dump), link.now(), ".txt");
        if (virtual.isDue() && showsVirtualThreads(dump)) {
            long start = System.nanoTime();
            Path draft = folder.draft();
            if (link.dumpVirtualThreads(draft)) {
                folder.addDump(draft, link.now(), ".json");
            }
            virtual.restAfter(start);
        }
    }

    private String timedDump(Turn turn, boolean withLockOwners) throws IOException {
        long start = System.nanoTime();
        String dump = link.threadDump(withLockOwners);
        turn.restAfter(start);
        return dump;
    }
}
