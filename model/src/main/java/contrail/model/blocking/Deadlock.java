package contrail.model.blocking;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.facts.ThreadDump;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    /** Those seen by the end of the range, since a deadlock does not end, that involve one of the scope's threads. */
    public static List<Deadlock> of(Scope scope) {
        Map<Set<Integer>, Deadlock> found = new LinkedHashMap<>();
        for (ThreadDump dump : scope.facts().dumps()) {
            if (dump.timeNanos() <= scope.range().endNanos()) {
                for (Deadlock deadlock : in(dump)) {
                    found.merge(
                            deadlock.members.stream()
                                    .map(ThreadDump.Entry::thread)
                                    .collect(Collectors.toSet()),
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

    public Stream<ThreadDump.Entry> everyone() {
        return Stream.concat(members.stream(), behind.stream());
    }

    public String sentence(Recording recording) {
        List<String> names = members.stream()
                .map(member -> recording.threadName(member.thread()))
                .toList();
        String ring = names.size() == 1
                ? names.getFirst() + " waits for itself"
                : String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.getLast()
                        + " wait for each other";
        return "Deadlock: " + ring
                + (behind.isEmpty()
                        ? ""
                        : behind.size() == 1
                                ? ", and "
                                        + recording.threadName(behind.getFirst().thread()) + " is stuck behind them"
                                : ", and " + behind.size() + " threads are stuck behind them");
    }

    /** Each thread waits for at most one other, so one walk from each finds every ring. */
    private static List<Deadlock> in(ThreadDump dump) {
        Map<Integer, ThreadDump.Entry> waiting = new LinkedHashMap<>();
        dump.entries().stream()
                .filter(entry -> entry.owner() != 0)
                .forEach(entry -> waiting.put(entry.thread(), entry));
        List<Deadlock> rings = new ArrayList<>();
        Map<Integer, Deadlock> leadsTo = new HashMap<>();
        Set<Integer> walked = new HashSet<>();
        for (int first : waiting.keySet()) {
            List<ThreadDump.Entry> path = new ArrayList<>();
            int thread = first;
            for (ThreadDump.Entry entry = waiting.get(thread);
                    entry != null && walked.add(thread);
                    entry = waiting.get(thread)) {
                path.add(entry);
                thread = entry.owner();
            }
            int ringStart = path.indexOf(waiting.get(thread));
            Deadlock ring = ringStart < 0
                    ? leadsTo.get(thread)
                    : new Deadlock(
                            dump.timeNanos(), List.copyOf(path.subList(ringStart, path.size())), new ArrayList<>());
            if (ring != null) {
                if (ringStart >= 0) {
                    rings.add(ring);
                }
                ring.behind.addAll(ringStart < 0 ? path : path.subList(0, ringStart));
                path.forEach(entry -> leadsTo.put(entry.thread(), ring));
            }
        }
        return rings;
    }
}
