package contrail.model.threads.dumps;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.waits.DumpedWait;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A line of the tree of who blocks whom in one dump. Lines come in the order in which a tree is read, each under the
 * nearest one before it of a smaller depth.
 *
 * @param threads the thread itself, the members of a ring, or else those that wait directly under this line
 * @param behind how many threads stand under it, at any depth
 * @param inRing whether the line is a ring, or a member of one
 * @param deadlocked whether that ring is a deadlock
 */
public record WaitNode(
        Kind kind, int depth, List<ThreadSighting> threads, int behind, boolean inRing, boolean deadlocked) {
    /** A long chain is indented no further than this. */
    public static final int DEEPEST_INDENT = 24;

    public enum Kind {
        THREAD,
        /** Threads that wait for each other. */
        RING,
        /** The dump names the holder, but does not list it. */
        UNLISTED_HOLDER,
        /** A lock or a pool for which the dump gives no holder. */
        UNKNOWN_HOLDER
    }

    /** Rings first, then the trees with most threads. Of a narrowed series, its threads with all above and under them. */
    public static List<WaitNode> in(SelectedDumps series, int dump) {
        return new TreeBuilder(series, dump).build();
    }

    public ThreadSighting first() {
        return threads.getFirst();
    }

    /** Hangs each waiting thread of a dump under its holder. It does not recurse, since a chain can be very long. */
    private static final class TreeBuilder {
        /** Tells apart what threads wait for when nobody is known to hold it. */
        private record Unheld(Resource resource, long lockId) {}

        /** The rings that are deadlocks, each as the set of its threads. */
        private record Deadlocks(Set<Set<Integer>> rings) {
            static Deadlocks of(Recording recording) {
                return new Deadlocks(Deadlock.of(Scope.of(recording)).stream()
                        .map(Deadlock::ring)
                        .collect(Collectors.toSet()));
            }
        }

        private static final class Branch {
            private final Kind kind;
            private final List<ThreadSighting> threads = new ArrayList<>();
            private final List<Branch> children = new ArrayList<>();
            private @Nullable Branch parent;
            private int depth;
            private int behind;
            private boolean inRing;
            private boolean deadlocked;
            private boolean chosenAbove;
            private boolean chosenBelow;

            Branch(Kind kind) {
                this.kind = kind;
            }
        }

        private final SelectedDumps series;
        private final Recording recording;
        private final List<ThreadSighting> listed;
        private final Map<Integer, Branch> ofThread = new LinkedHashMap<>();
        private final Map<Integer, Branch> unlistedHolders = new HashMap<>();
        private final Map<Unheld, Branch> unknownHolders = new HashMap<>();
        private final List<Branch> all = new ArrayList<>();

        TreeBuilder(SelectedDumps series, int dump) {
            this.series = series;
            recording = series.scope().recording();
            listed = new ArrayList<>(DumpIndex.of(recording).threadsIn(dump));
            listed.sort(Comparator.comparing(ThreadSighting::thread, series.byName()));
        }

        List<WaitNode> build() {
            for (ThreadSighting sighting : listed) {
                Branch branch = add(Kind.THREAD);
                branch.threads.add(sighting);
                ofThread.put(sighting.thread(), branch);
            }
            for (Branch branch : ofThread.values()) {
                Cancellation.check();
                branch.parent = holderOf(branch.threads.getFirst());
            }
            cutRings();
            for (Branch branch : all) {
                if (branch.parent != null) {
                    branch.parent.children.add(branch);
                }
            }
            List<Branch> roots = all.stream()
                    .filter(branch -> branch.parent == null && !branch.children.isEmpty())
                    .toList();
            List<Branch> unranked = inReadingOrder(roots);
            markChosen(unranked);
            unranked.reversed().forEach(TreeBuilder::addToParent);
            return inReadingOrder(roots).stream()
                    .filter(TreeBuilder::isKept)
                    .map(branch -> new WaitNode(
                            branch.kind,
                            branch.depth,
                            List.copyOf(branch.threads),
                            branch.behind,
                            branch.inRing,
                            branch.deadlocked))
                    .toList();
        }

        private Branch add(Kind kind) {
            all.add(new Branch(kind));
            return all.getLast();
        }

        private @Nullable Branch holderOf(ThreadSighting waiter) {
            int owner = waiter.entry().owner();
            if (ofThread.containsKey(owner)) {
                return ofThread.get(owner);
            }
            Branch standIn = owner == 0
                    ? unknownHolderOf(waiter)
                    : unlistedHolders.computeIfAbsent(owner, _ -> add(Kind.UNLISTED_HOLDER));
            if (standIn != null) {
                standIn.threads.add(waiter);
            }
            return standIn;
        }

        /** Null unless the thread waits for something that other threads take and give back. */
        private @Nullable Branch unknownHolderOf(ThreadSighting waiter) {
            if (!waiter.state().isStalled()) {
                return null;
            }
            return DumpedWait.of(recording, waiter.entry())
                    .map(wait -> wait.place().resource())
                    .filter(resource -> resource.type().habit() == Resource.Habit.CONTENDED
                            || resource.type() == Resource.Type.PERMIT)
                    .map(resource ->
                            unknownHolders.computeIfAbsent(unheld(resource, waiter), _ -> add(Kind.UNKNOWN_HOLDER)))
                    .orElse(null);
        }

        /** Some pools give each waiter an object of its own to wait on, so there the object says nothing. */
        private static Unheld unheld(Resource resource, ThreadSighting waiter) {
            return new Unheld(
                    resource,
                    resource.kind() == StallKind.POOL ? 0 : waiter.entry().lockId());
        }

        /** A walk upwards that meets its own path has found a ring. Its members go under a root of their own. */
        private void cutRings() {
            Set<Branch> walked = new HashSet<>();
            for (Branch start : ofThread.values()) {
                List<Branch> path = new ArrayList<>();
                Branch at = start;
                while (at != null && walked.add(at)) {
                    path.add(at);
                    at = at.parent;
                }
                int ringStart = path.indexOf(at);
                if (ringStart >= 0) {
                    addRing(path.subList(ringStart, path.size()));
                }
            }
        }

        private void addRing(List<Branch> members) {
            Branch ring = add(Kind.RING);
            members.forEach(member -> ring.threads.addAll(member.threads));
            ring.threads.sort(Comparator.comparing(ThreadSighting::thread, series.byName()));
            Set<Integer> threads =
                    ring.threads.stream().map(ThreadSighting::thread).collect(Collectors.toSet());
            ring.inRing = true;
            ring.deadlocked =
                    recording.index(Deadlocks.class, Deadlocks::of).rings.contains(threads);
            for (Branch member : members) {
                member.parent = ring;
                member.inRing = true;
                member.deadlocked = ring.deadlocked;
            }
        }

        /** Each branch is followed by all under it. Of siblings, the one with most behind it comes first. */
        private static List<Branch> inReadingOrder(List<Branch> roots) {
            Comparator<Branch> rank = Comparator.<Branch, Boolean>comparing(branch -> !branch.deadlocked)
                    .thenComparingInt(branch -> -branch.behind);
            List<Branch> order = new ArrayList<>();
            Deque<Branch> pending = new ArrayDeque<>(roots.stream().sorted(rank).toList());
            while (!pending.isEmpty()) {
                Branch branch = pending.pop();
                branch.depth = branch.parent == null ? 0 : branch.parent.depth + 1;
                order.add(branch);
                branch.children.stream().sorted(rank).toList().reversed().forEach(pending::push);
            }
            return order;
        }

        private void markChosen(List<Branch> inOrder) {
            for (Branch branch : inOrder) {
                branch.chosenBelow = branch.kind == Kind.THREAD && series.includes(branch.threads.getFirst());
                branch.chosenAbove = branch.chosenBelow || (branch.parent != null && branch.parent.chosenAbove);
            }
        }

        private static void addToParent(Branch branch) {
            if (branch.parent != null) {
                branch.parent.behind += branch.behind + 1;
                branch.parent.chosenBelow |= branch.chosenBelow;
            }
        }

        /** A ring is shown whole or not at all. */
        private static boolean isKept(Branch branch) {
            boolean inKeptRing = branch.inRing && branch.parent != null && branch.parent.chosenBelow;
            return branch.chosenAbove || branch.chosenBelow || inKeptRing;
        }
    }
}
