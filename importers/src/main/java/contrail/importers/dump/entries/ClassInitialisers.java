package contrail.importers.dump.entries;

import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.model.data.table.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Infers which thread initialises the class that another waits for. No dump names it, but its stack shows it. */
final class ClassInitialisers {
    private final Map<String, List<ListedThread>> byClass = new HashMap<>();
    private final List<ListedThread> all = new ArrayList<>();
    /** The threads that wait for a class outside any initialiser, by that class; under null if it is not named. */
    private final Map<@Nullable String, List<ListedThread>> outsideWaiters = new HashMap<>();

    ClassInitialisers(ListedDump dump) {
        for (ListedThread thread : dump.threads) {
            List<String> classes = classesOf(thread);
            classes.forEach(name ->
                    byClass.computeIfAbsent(name, _ -> new ArrayList<>()).add(thread));
            if (!classes.isEmpty()) {
                all.add(thread);
            } else if (thread.awaitsClass) {
                outsideWaiters
                        .computeIfAbsent(thread.awaitedClass, _ -> new ArrayList<>())
                        .add(thread);
            }
        }
    }

    /** Returns the only other thread in that class's initialiser; or in any class's, if the dump names none. */
    @Nullable
    ListedThread awaitedBy(ListedThread waiter) {
        List<ListedThread> candidates =
                waiter.awaitedClass == null ? all : byClass.getOrDefault(waiter.awaitedClass, List.of());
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
    @Nullable
    String classAwaitedBy(ListedThread waiter) {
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
