package contrail.importers.dump.entries;

import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the threads of a dump into the model's entries. A thread's id is its place in the dump, counted from 1. */
final class DumpEntries {
    private final Interner interner;
    private final Map<ListedThread, Integer> ids = new HashMap<>();
    private final Owners owners;
    private final ClassInitialisers initialisers;

    private DumpEntries(ListedDump dump, Interner interner) {
        this.interner = interner;
        dump.threads.forEach(thread -> ids.put(thread, ids.size() + 1));
        owners = new Owners(dump);
        initialisers = new ClassInitialisers(dump);
    }

    static List<ThreadDump.Entry> of(ListedDump dump, Interner interner) {
        List.copyOf(dump.threads).forEach(thread -> listMounted(thread, dump));
        for (ListedThread thread : dump.threads) {
            thread.state = StateRule.of(thread);
            findMonitorOfWait(thread);
        }
        for (ListedThread thread : dump.threads) {
            if (thread.carrier != null) {
                takeOverFrom(thread.carrier, thread);
            }
        }
        DumpEntries entries = new DumpEntries(dump, interner);
        return dump.threads.stream().map(entries::entry).toList();
    }

    /** Management beans show a carrier as waiting for the virtual thread on it, and list that thread no further. */
    private static void listMounted(ListedThread thread, ListedDump dump) {
        if (thread.awaited != null
                && "java.lang.VirtualThread".equals(thread.awaited.className())
                && thread.owner != null) {
            ListedThread mounted = new ListedThread(thread.owner.name());
            mounted.javaId = thread.owner.javaId();
            mounted.virtual = true;
            mounted.carrier = thread;
            thread.awaited = null;
            thread.owner = null;
            dump.threads.add(mounted);
        }
    }

    /** Where a woken thread is blocked inside {@code wait()} on no named monitor, that is the last one that it locked. */
    private static void findMonitorOfWait(ListedThread thread) {
        boolean isWoken = thread.state == ThreadState.BLOCKED && StateRule.byStack(thread.stack) == ThreadState.WAITING;
        if (isWoken && thread.awaited == null && !thread.held.isEmpty()) {
            thread.awaited = thread.held.getFirst();
        }
    }

    /** A carrier runs no code of its own, so the locks and the wait that are listed under it are the virtual thread's. */
    private static void takeOverFrom(ListedThread carrier, ListedThread mounted) {
        mounted.held.addAll(carrier.held);
        carrier.held.clear();
        if (mounted.awaited == null && carrier.awaited != null) {
            mounted.awaited = carrier.awaited;
            mounted.state = carrier.state;
        }
        carrier.awaited = null;
        carrier.state = mounted.state == ThreadState.RUNNING ? ThreadState.RUNNING : ThreadState.UNKNOWN;
    }

    private ThreadDump.Entry entry(ListedThread thread) {
        Lock lock = thread.awaitsClass ? classLock(thread) : thread.awaited;
        Owners.Owner owner = thread.awaitsClass ? initialiser(thread) : owners.of(thread);
        String lockClass = lock == null ? null : lock.className();
        ThreadDump.Extras extras = new ThreadDump.Extras(
                thread.awaitsClass,
                owner != null && owner.inferred(),
                idOf(thread.carrier),
                thread.cpuNanos,
                thread.ageNanos,
                thread.heading,
                interner.lines(thread.lines));
        return new ThreadDump.Entry(
                idOf(thread),
                thread.state,
                interner.stack(thread.stack),
                lockClass == null ? null : interner.text(lockClass),
                lock == null ? 0 : lock.id(),
                owner == null ? 0 : idOf(owner.thread()),
                extras);
    }

    /** HotSpot gives no address for a class's lock. A negative number, which no address is, stands in. */
    private Lock classLock(ListedThread thread) {
        String className = initialisers.classAwaitedBy(thread);
        if (thread.awaited != null) {
            return new Lock(className, thread.awaited.id());
        }
        return new Lock(className, className == null ? 0 : Long.MIN_VALUE / 2 + className.hashCode());
    }

    private Owners.@Nullable Owner initialiser(ListedThread waiter) {
        ListedThread thread = initialisers.awaitedBy(waiter);
        return thread == null ? null : new Owners.Owner(thread, true);
    }

    private int idOf(@Nullable ListedThread thread) {
        return thread == null ? 0 : ids.getOrDefault(thread, 0);
    }
}
