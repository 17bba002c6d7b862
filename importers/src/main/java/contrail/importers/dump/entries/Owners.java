package contrail.importers.dump.entries;

import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.importers.dump.listed.NamedOwner;
import contrail.model.ThreadState;
import contrail.model.data.table.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds, within one dump, the thread that holds the lock that another is trying to take. */
final class Owners {
    /** A thread that another waits for. It is inferred if the dump neither names it nor lists the lock as its own. */
    record Owner(ListedThread thread, boolean inferred) {}

    private record NameAndWait(String name, long lockId) {}

    private final Map<Long, ListedThread> holders = new HashMap<>();
    private final Map<Long, NamedOwner> named;
    private final Map<Long, ListedThread> byJavaId = new HashMap<>();
    private final Map<Long, ListedThread> byAddress = new HashMap<>();
    private final Map<String, List<ListedThread>> byName = new HashMap<>();
    private final Map<NameAndWait, List<ListedThread>> byNameAndWait = new HashMap<>();
    private final Map<ListedThread, ListedThread> mountedOn = new HashMap<>();
    private final Map<Long, ListedThread> writers = new HashMap<>();
    private final Map<Long, Set<Frame>> readSites = new HashMap<>();
    private final Map<Long, Optional<ListedThread>> readers = new HashMap<>();
    private final List<ListedThread> threads;

    /** The threads' states must be settled. */
    Owners(ListedDump dump) {
        named = new HashMap<>(dump.owners);
        threads = dump.threads;
        dump.threads.forEach(this::index);
    }

    /** Null if none is known, and for a thread that is not trying to take a lock, such as one in {@code wait()}. */
    @Nullable
    Owner of(ListedThread waiter) {
        Lock lock = waiter.awaited;
        if (lock == null || (waiter.state != ThreadState.BLOCKED && waiter.state != ThreadState.PARKED)) {
            return null;
        }
        Owner owner = find(waiter, lock);
        if (owner == null) {
            return aheadAtReadWriteLock(waiter, lock);
        }
        // The VM names the carrier where the virtual thread on it holds the lock.
        ListedThread thread = mountedOn.getOrDefault(owner.thread(), owner.thread());
        // Monitors are reentrant, so a thread that seems to wait for its own has just got it.
        boolean hasJustEntered = thread.equals(waiter) && waiter.state == ThreadState.BLOCKED;
        return hasJustEntered ? null : new Owner(thread, owner.inferred());
    }

    private void index(ListedThread thread) {
        long awaitedId = thread.awaited == null ? 0 : thread.awaited.id();
        for (Lock lock : thread.held) {
            if (thread.awaited == null || lock.id() != awaitedId) {
                holders.put(lock.id(), thread);
            }
        }
        if (thread.awaited != null) {
            callerOf("$WriteLock", thread).ifPresent(_ -> writers.putIfAbsent(awaitedId, thread));
            callerOf("$ReadLock", thread)
                    .ifPresent(site -> readSites
                            .computeIfAbsent(awaitedId, _ -> new HashSet<>())
                            .add(site));
        }
        if (thread.awaited != null && thread.owner != null) {
            named.putIfAbsent(awaitedId, thread.owner);
        }
        if (thread.javaId != 0) {
            byJavaId.put(thread.javaId, thread);
        }
        if (thread.address != 0) {
            byAddress.put(thread.address, thread);
        }
        if (thread.carrier != null) {
            mountedOn.put(thread.carrier, thread);
        }
        byName.computeIfAbsent(thread.name, _ -> new ArrayList<>()).add(thread);
        byNameAndWait
                .computeIfAbsent(new NameAndWait(thread.name, awaitedId), _ -> new ArrayList<>())
                .add(thread);
    }

    /** An owner's id is surest, since two locks may have one hash code. A name is least sure. */
    private @Nullable Owner find(ListedThread waiter, Lock lock) {
        NamedOwner name = waiter.owner != null ? waiter.owner : named.get(lock.id());
        ListedThread thread = null;
        if (name != null) {
            thread = byJavaId.getOrDefault(name.javaId(), byAddress.get(name.address()));
        }
        if (thread == null) {
            thread = holders.get(lock.id());
        }
        if (thread != null) {
            return new Owner(thread, false);
        }
        return name == null || name.name().isEmpty() ? null : byName(name, waiter);
    }

    private @Nullable Owner byName(NamedOwner name, ListedThread waiter) {
        List<ListedThread> namesakes = byName.getOrDefault(name.name(), List.of());
        if (namesakes.size() == 1) {
            ListedThread only = namesakes.getFirst();
            boolean isAnother = only.javaId != 0 && name.javaId() != 0;
            return isAnother ? null : new Owner(only, false);
        } else if (name.awaitedLockId() != 0) {
            List<ListedThread> alike = byNameAndWait.get(new NameAndWait(name.name(), name.awaitedLockId()));
            return alike == null ? null : new Owner(alike.getFirst(), alike.size() > 1);
        } else if (namesakes.size() == 2 && namesakes.contains(waiter)) {
            return new Owner(namesakes.get(1 - namesakes.indexOf(waiter)), true);
        }
        return null;
    }

    /**
     * Infers who is ahead at a read-write lock, whose readers no dump lists. Waiting readers queue behind the waiting
     * writer. The writer waits for a thread that stands further on in a method where others wait to read. Null unless
     * the waiter is at such a lock, and a reader that holds it can be told.
     */
    private @Nullable Owner aheadAtReadWriteLock(ListedThread waiter, Lock lock) {
        ListedThread writer = writers.get(lock.id());
        if (writer == null || !readSites.containsKey(lock.id())) {
            return null;
        }
        ListedThread reader =
                readers.computeIfAbsent(lock.id(), this::findReader).orElse(null);
        if (reader == null) {
            return null;
        }
        return new Owner(callerOf("$ReadLock", waiter).isPresent() ? writer : reader, true);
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
