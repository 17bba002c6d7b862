package contrail.importers.dump.entries;

import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.model.ThreadState;
import contrail.model.data.table.Frame;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Infers who is ahead at a read-write lock, whose readers no dump lists. Waiting readers queue behind the waiting writer.
 * The writer waits for a thread that stands further on in a method where others wait to read.
 */
final class ReadWriteQueues {
    private final Map<Long, ListedThread> writers = new HashMap<>();
    private final Map<Long, Set<Frame>> readSites = new HashMap<>();
    private final Map<Long, Optional<ListedThread>> readers = new HashMap<>();
    private final List<ListedThread> threads;

    ReadWriteQueues(ListedDump dump) {
        threads = dump.threads;
        for (ListedThread thread : threads) {
            if (thread.awaited instanceof Lock lock) {
                callerOf("$WriteLock", thread).ifPresent(_ -> writers.putIfAbsent(lock.id(), thread));
                callerOf("$ReadLock", thread)
                        .ifPresent(site -> readSites
                                .computeIfAbsent(lock.id(), _ -> new HashSet<>())
                                .add(site));
            }
        }
    }

    /** Null unless the waiter is at such a lock, and a reader that holds it can be told. */
    Owners.@Nullable Owner aheadOf(ListedThread waiter) {
        Lock lock = waiter.awaited;
        ListedThread writer = lock == null ? null : writers.get(lock.id());
        if (lock == null || writer == null || !readSites.containsKey(lock.id())) {
            return null;
        }
        ListedThread reader =
                readers.computeIfAbsent(lock.id(), this::findReader).orElse(null);
        if (reader == null) {
            return null;
        }
        return new Owners.Owner(callerOf("$ReadLock", waiter).isPresent() ? writer : reader, true);
    }

    private Optional<ListedThread> findReader(long lockId) {
        Set<Frame> sites = readSites.getOrDefault(lockId, Set.of());
        return threads.stream()
                .filter(thread -> thread.state != ThreadState.RUNNING
                        && (thread.awaited == null || thread.awaited.id() != lockId))
                .filter(thread -> thread.stack.stream()
                        .anyMatch(frame -> sites.stream()
                                .anyMatch(site -> site.method().equals(frame.method()) && frame.line() > site.line())))
                .findFirst();
    }

    private static Optional<Frame> callerOf(String side, ListedThread thread) {
        return thread.stack.stream()
                .dropWhile(frame -> !frame.method().className().endsWith("ReentrantReadWriteLock" + side))
                .skip(1)
                .findFirst();
    }
}
