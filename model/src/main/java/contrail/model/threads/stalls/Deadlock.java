package contrail.model.threads.stalls;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Threads that wait for each other in a ring, as a thread dump shows them.
 *
 * @param seenNanos the first dump that shows it
 * @param members each waits for the next, and the last for the first
 * @param behind threads that wait for a member, directly or not, and are no part of the ring
 */
public record Deadlock(long seenNanos, List<ThreadDump.Entry> members, List<ThreadDump.Entry> behind) {
    /** How deep in a stack the call that parks may lie. */
    private static final int PARK_FRAMES = 5;

    /** Those seen by the end of the range that involve one of the scope's threads. A ring that a later dump shows dissolved was none. */
    public static List<Deadlock> of(Scope scope) {
        Map<Set<Integer>, Deadlock> found = new LinkedHashMap<>();
        Set<Set<Integer>> glimpsed = new HashSet<>();
        for (ThreadDump dump : scope.facts().dumps()) {
            found.values().removeIf(deadlock -> deadlock.isDissolvedIn(dump));
            if (dump.timeNanos() <= scope.range().endNanos()) {
                for (Deadlock deadlock : in(dump)) {
                    Set<Integer> ring = deadlock.ring();
                    // Threads that all give up in time are deadlocked only if a second dump still shows them so.
                    if (deadlock.members.stream().allMatch(Deadlock::givesUpInTime) && glimpsed.add(ring)) {
                        continue;
                    }
                    found.merge(
                            ring,
                            deadlock,
                            (first, later) -> dump.complete()
                                    ? new Deadlock(first.seenNanos, later.members, later.behind)
                                    : first);
                }
            }
        }
        return found.values().stream()
                .filter(deadlock ->
                        deadlock.everyone().anyMatch(entry -> scope.threads().includes(entry.thread())))
                .toList();
    }

    /** Some dumps name no owners, so only a member that stands in other code shows that it got on. */
    private boolean isDissolvedIn(ThreadDump later) {
        for (ThreadDump.Entry now : later.entries()) {
            for (ThreadDump.Entry member : members) {
                if (now.thread() == member.thread()
                        && now.owner() != member.owner()
                        && !now.stack().isEmpty()
                        && !placeOf(now).equals(placeOf(member))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Optional<String> placeOf(ThreadDump.Entry entry) {
        return entry.stack().stream()
                .map(frame -> frame.method().qualifiedName())
                .filter(name -> !name.matches("(java|jdk|sun)\\..*"))
                .findFirst();
    }

    public Stream<ThreadDump.Entry> everyone() {
        return Stream.concat(members.stream(), behind.stream());
    }

    /** Each thread waits for at most one other, so one walk from each finds every ring. */
    private static List<Deadlock> in(ThreadDump dump) {
        Map<Integer, ThreadDump.Entry> waiting = new LinkedHashMap<>();
        dump.entries().stream()
                .filter(entry -> entry.owner() != 0)
                .forEach(entry -> waiting.put(entry.thread(), entry));
        List<Deadlock> rings = new ArrayList<>();
        Map<Integer, Deadlock> ringOfThread = new HashMap<>();
        Set<Integer> walked = new HashSet<>();
        for (int first : waiting.keySet()) {
            List<ThreadDump.Entry> path = new ArrayList<>();
            int thread = first;
            while (waiting.get(thread) instanceof ThreadDump.Entry entry && walked.add(thread)) {
                path.add(entry);
                thread = entry.owner();
            }
            // The walk ended on its own path, which is a new ring, or on an earlier path, or at a thread that does not
            // wait.
            int ringStart = path.indexOf(waiting.get(thread));
            if (ringStart >= 0) {
                rings.add(new Deadlock(
                        dump.timeNanos(), List.copyOf(path.subList(ringStart, path.size())), new ArrayList<>()));
                ringOfThread.put(thread, rings.getLast());
            }
            if (ringOfThread.get(thread) instanceof Deadlock ring) {
                ring.behind.addAll(ringStart < 0 ? path : path.subList(0, ringStart));
                path.forEach(entry -> ringOfThread.put(entry.thread(), ring));
            }
        }
        return rings;
    }

    /** A thread in a timed {@code tryLock} breaks the ring when its time is up. */
    public static boolean givesUpInTime(ThreadDump.Entry entry) {
        return entry.state() == ThreadState.PARKED && hasTimeout(entry.stack());
    }

    public static boolean hasTimeout(List<Frame> stack) {
        return stack.stream()
                .limit(PARK_FRAMES)
                .anyMatch(frame -> frame.method().name().equals("parkNanos"));
    }

    /** The threads of the ring. */
    public Set<Integer> ring() {
        return members.stream().map(ThreadDump.Entry::thread).collect(Collectors.toSet());
    }
}
