package contrail.importers.dump.entries;

import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.importers.dump.listed.NamedOwner;
import contrail.model.ThreadState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds, within one dump, the thread that holds the lock that another is trying to take. */
final class Owners {
    /** A thread that another waits for. It is inferred if the dump neither names it nor lists the lock as its own. */
    record Owner(ListedThread thread, boolean inferred) {}

    private record NameAndWait(String name, long lockId) {}

    private final Map<Long, ListedThread> holders = new HashMap<>();
    private final Map<Long, NamedOwner> named;
    private final ReadWriteQueues readWriteQueues;
    private final Map<Long, ListedThread> byJavaId = new HashMap<>();
    private final Map<Long, ListedThread> byAddress = new HashMap<>();
    private final Map<String, List<ListedThread>> byName = new HashMap<>();
    private final Map<NameAndWait, List<ListedThread>> byNameAndWait = new HashMap<>();
    private final Map<ListedThread, ListedThread> mountedOn = new HashMap<>();

    /** The threads' states must be settled. */
    Owners(ListedDump dump) {
        named = new HashMap<>(dump.owners);
        readWriteQueues = new ReadWriteQueues(dump);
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
            return readWriteQueues.aheadOf(waiter);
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
}
