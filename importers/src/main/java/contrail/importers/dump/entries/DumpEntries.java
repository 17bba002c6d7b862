package contrail.importers.dump.entries;

import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the threads of a dump into the model's entries. A thread's id is its place in the dump, counted from 1. */
final class DumpEntries {
    private final Interner interner;
    private final Map<ListedThread, Integer> ids = new HashMap<>();
    private final Owners owners;
    private final Map<String, List<ListedThread>> initialisersByClass = new HashMap<>();
    private final List<ListedThread> initialisers = new ArrayList<>();
    /** The threads that wait for a class outside any initialiser, by that class; under null if it is not named. */
    private final Map<@Nullable String, List<ListedThread>> outsideWaiters = new HashMap<>();

    private DumpEntries(ListedDump dump, Interner interner) {
        this.interner = interner;
        dump.threads.forEach(thread -> ids.put(thread, ids.size() + 1));
        owners = new Owners(dump);
        findInitialisers(dump);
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
        String className = classAwaitedBy(thread);
        if (thread.awaited != null) {
            return new Lock(className, thread.awaited.id());
        }
        return new Lock(className, className == null ? 0 : Long.MIN_VALUE / 2 + className.hashCode());
    }

    private Owners.@Nullable Owner initialiser(ListedThread waiter) {
        ListedThread thread = awaitedBy(waiter);
        return thread == null ? null : new Owners.Owner(thread, true);
    }

    private int idOf(@Nullable ListedThread thread) {
        return thread == null ? 0 : ids.getOrDefault(thread, 0);
    }

    /** Infers which thread initialises the class that another waits for. No dump names it, but its stack shows it. */
    private void findInitialisers(ListedDump dump) {
        for (ListedThread thread : dump.threads) {
            List<String> classes = classesOf(thread);
            classes.forEach(name -> initialisersByClass
                    .computeIfAbsent(name, _ -> new ArrayList<>())
                    .add(thread));
            if (!classes.isEmpty()) {
                initialisers.add(thread);
            } else if (thread.awaitsClass) {
                outsideWaiters
                        .computeIfAbsent(thread.awaitedClass, _ -> new ArrayList<>())
                        .add(thread);
            }
        }
    }

    /** Returns the only other thread in that class's initialiser; or in any class's, if the dump names none. */
    private @Nullable ListedThread awaitedBy(ListedThread waiter) {
        List<ListedThread> candidates = waiter.awaitedClass == null
                ? initialisers
                : initialisersByClass.getOrDefault(waiter.awaitedClass, List.of());
        List<ListedThread> others = candidates.stream()
                .filter(thread -> !thread.equals(waiter))
                .limit(2)
                .toList();
        if (others.isEmpty()) {
            return subclassInitialiser(waiter);
        }
        return others.size() == 1 ? others.getFirst() : null;
    }

    /**
     * A thread claims a class before it turns to the superclass, so it may wait for that with no initialiser on its stack.
     * If the waiter's own initialiser is awaited by only one thread, that thread must have claimed what the waiter needs.
     */
    private @Nullable ListedThread subclassInitialiser(ListedThread waiter) {
        List<String> ownClasses = classesOf(waiter);
        if (ownClasses.isEmpty()) {
            return null;
        }
        List<ListedThread> behind = new ArrayList<>();
        if (waiter.awaitedClass == null) {
            behind.addAll(outsideWaiters.getOrDefault(null, List.of()));
        }
        ownClasses.forEach(name -> behind.addAll(outsideWaiters.getOrDefault(name, List.of())));
        return behind.size() == 1 ? behind.getFirst() : null;
    }

    /** Returns the class that a thread waits for, or null if it is neither named nor the only one that it could be. */
    private @Nullable String classAwaitedBy(ListedThread waiter) {
        if (waiter.awaitedClass != null) {
            return waiter.awaitedClass;
        }
        ListedThread initialiser = awaitedBy(waiter);
        List<String> classes = initialiser == null ? List.of() : classesOf(initialiser);
        return classes.size() == 1 ? classes.getFirst() : null;
    }

    private static List<String> classesOf(ListedThread thread) {
        List<String> classes = new ArrayList<>();
        for (Frame frame : thread.stack) {
            if (frame.method().name().equals("<clinit>")) {
                classes.add(frame.method().className());
            }
        }
        return classes;
    }
}
