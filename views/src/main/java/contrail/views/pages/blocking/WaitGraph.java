package contrail.views.pages.blocking;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Units;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Contention;
import contrail.model.blocking.Monitor;
import contrail.model.blocking.RootCause;
import contrail.model.blocking.UnfinishedWaits;
import contrail.model.blocking.WaitGroup;
import contrail.model.facts.ThreadDump;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.graph.Graph;
import contrail.views.graph.Graph.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds waiter → monitor → holder. Large pools become one node and small nodes fold into "others". A thread is drawn
 * on both sides unless it links a chain, so that a summed graph never looks like a deadlock.
 */
final class WaitGraph {
    private static final int MOST_MONITORS = 6;
    private static final int MOST_PER_SIDE = 7;
    private static final int LARGEST_OPEN_POOL = 6;
    private static final int MOST_DUMPED = 40;
    private static final double SMALL_SHARE = 0.02;

    private static final String OTHERS = "others";

    private final Recording recording;
    private final WaitGraphBuilder sketch = new WaitGraphBuilder();

    private WaitGraph(Recording recording) {
        this.recording = recording;
    }

    /** At an instant, the scope is one nanosecond long, so times on the edges count threads. */
    static Graph of(Contention contention, boolean instant) {
        WaitGraph graph = new WaitGraph(contention.blocking().scope().recording());
        Set<Integer> members = contention.deadlocks().stream()
                .flatMap(deadlock -> deadlock.members().stream())
                .map(ThreadDump.Entry::thread)
                .collect(Collectors.toSet());
        contention.deadlocks().stream()
                .limit(4)
                .forEach(deadlock -> graph.dumped(deadlock.everyone().toList(), members, new Focus.Ring(deadlock)));
        graph.dumped(
                contention.standstills().stream()
                        .filter(standstill -> standstill.silentNanos()
                                >= SMALL_SHARE * contention.blocking().totalNanos())
                        .flatMap(standstill -> standstill.waiters().stream())
                        .map(UnfinishedWaits.Waiter::entry)
                        .toList(),
                members,
                null);
        graph.waits(contention.blocking(), instant);
        contention.parks().stream()
                .limit(3)
                .filter(parks -> parks.time().totalNanos()
                        >= SMALL_SHARE * contention.blocking().totalNanos())
                .forEach(graph::parks);
        graph.sketch.dropSmallEdges(contention.blocking().totalNanos());
        return graph.sketch.build(instant);
    }

    private void waits(Blocking blocking, boolean instant) {
        Map<Monitor, Blocking.MonitorTime> monitors = new HashMap<>();
        blocking.monitors().stream()
                .limit(blocking.monitors().size() > MOST_MONITORS ? MOST_MONITORS - 1 : MOST_MONITORS)
                .filter(time -> blocking.monitors().size() <= 2
                        || time.time().totalNanos() >= SMALL_SHARE * blocking.totalNanos())
                .forEach(time -> monitors.put(time.monitor(), time));
        Map<Integer, RootCause> causes = blocking.rootCauses().stream()
                .filter(cause -> cause.thread() != 0 && cause.blockedNanos() * 5 >= blocking.totalNanos())
                .collect(Collectors.toMap(RootCause::thread, cause -> cause));
        Map<Integer, Long> waited = blocking.waits().stream()
                .collect(Collectors.groupingBy(Blocking.Wait::thread, Collectors.summingLong(Blocking.Wait::nanos)));
        Map<Integer, Long> held = blocking.holds().stream()
                .collect(Collectors.groupingBy(Blocking.Hold::thread, Collectors.summingLong(Blocking.Hold::nanos)));
        Set<List<Object>> holds = blocking.holds().stream()
                .map(hold -> List.<Object>of(hold.thread(), hold.monitor()))
                .collect(Collectors.toSet());
        Set<Integer> takeTurns = blocking.waits().stream()
                .filter(wait -> holds.contains(List.of(wait.thread(), wait.monitor())))
                .map(Blocking.Wait::thread)
                .collect(Collectors.toSet());
        Set<Integer> chained = waited.keySet().stream()
                .filter(thread -> thread != 0
                        && !takeTurns.contains(thread)
                        && Math.min(held.getOrDefault(thread, 0L), waited.getOrDefault(thread, 0L)) * 20
                                >= blocking.totalNanos())
                .collect(Collectors.toSet());
        Map<Integer, Object> waiters = side("waiter", waited, chained, chained, Map.of(), blocking.totalNanos());
        Set<Integer> alone = new HashSet<>(chained);
        alone.addAll(causes.keySet());
        alone.add(0);
        Map<Integer, Object> holders = side("holder", held, alone, chained, causes, blocking.totalNanos());
        Function<Monitor, Object> monitorKey = monitor -> {
            Blocking.MonitorTime time = monitors.get(monitor);
            Object key = time == null ? OTHERS : monitor;
            sketch.vertices()
                    .computeIfAbsent(
                            key,
                            _ -> time == null
                                    ? new Graph.Vertex(
                                            Units.count(blocking.monitors().size() - monitors.size(), "other monitor"),
                                            "",
                                            Role.HUB,
                                            new Hit("See the table of monitors", null))
                                    : new Graph.Vertex(
                                            monitor.label(),
                                            Units.count(time.time().count(), "wait")
                                                    + (instant
                                                            ? ""
                                                            : ", "
                                                                    + Units.duration(time.time()
                                                                            .totalNanos())),
                                            Role.HUB,
                                            new Hit(
                                                    requireNonNullElse(monitor.className(), "Class not recorded")
                                                            + "\nClick for its holders over time",
                                                    new Focus.Lock(monitor))));
            return key;
        };
        blocking.waits()
                .forEach(wait -> sketch.link(
                        requireNonNull(waiters.get(wait.thread())),
                        monitorKey.apply(wait.monitor()),
                        Role.PLAIN,
                        wait.nanos(),
                        0));
        blocking.holds()
                .forEach(hold -> sketch.link(
                        monitorKey.apply(hold.monitor()),
                        requireNonNull(holders.get(hold.thread())),
                        causes.containsKey(hold.thread()) ? Role.CULPRIT : Role.PLAIN,
                        hold.nanos(),
                        hold.inferredNanos()));
    }

    /** Adds the nodes of one side, and returns the node of each thread. */
    private Map<Integer, Object> side(
            String side,
            Map<Integer, Long> nanos,
            Set<Integer> alone,
            Set<Integer> chained,
            Map<Integer, RootCause> causes,
            long totalNanos) {
        List<List<Integer>> groups = nanos.keySet().stream()
                .sorted()
                .collect(Collectors.groupingBy(
                        thread -> alone.contains(thread) ? (Object) thread : Names.pool(recording.threadName(thread)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(pool -> pool.size() > (side.equals("holder") ? 2 : LARGEST_OPEN_POOL)
                        ? Stream.of(pool)
                        : pool.stream().map(List::of))
                .sorted(Comparator.comparingLong(group -> -group.stream()
                        .mapToLong(thread -> nanos.getOrDefault(thread, 0L))
                        .sum()))
                .toList();
        Map<Integer, Object> keys = new HashMap<>();
        List<Integer> rest = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            List<Integer> group = groups.get(i);
            int thread = group.getFirst();
            boolean small = groups.size() > 3
                    && group.stream()
                                    .mapToLong(member -> nanos.getOrDefault(member, 0L))
                                    .sum()
                            < SMALL_SHARE * totalNanos;
            if ((small || (groups.size() > MOST_PER_SIDE && i >= MOST_PER_SIDE - 1)) && !alone.contains(thread)) {
                rest.addAll(group);
                continue;
            }
            Object key = List.of(chained.contains(thread) ? "link" : side, thread);
            group.forEach(member -> keys.put(member, key));
            RootCause cause = causes.get(thread);
            String name = recording.threadName(thread);
            sketch.vertices()
                    .put(
                            key,
                            group.size() > 1
                                    ? group(Names.pool(name), group)
                                    : thread == 0
                                            ? new Graph.Vertex(
                                                    side + " not recorded",
                                                    "",
                                                    Role.QUIET,
                                                    new Hit("The recording does not show who it was", null))
                                            : cause != null
                                                    ? new Graph.Vertex(
                                                            name,
                                                            "root cause of "
                                                                    + Units.percent(
                                                                            cause.blockedNanos() / (double) totalNanos),
                                                            Role.CULPRIT,
                                                            new Hit(
                                                                    name + "\nClick for what it was doing",
                                                                    new Focus.Cause(cause)))
                                                    : new Graph.Vertex(
                                                            name,
                                                            "",
                                                            Role.PLAIN,
                                                            new Hit(name, new Focus.OneThread(thread))));
        }
        if (!rest.isEmpty()) {
            rest.forEach(member -> keys.put(member, side + OTHERS));
            sketch.vertices().put(side + OTHERS, group(OTHERS, rest));
        }
        return keys;
    }

    private Graph.Vertex group(String name, List<Integer> threads) {
        return new Graph.Vertex(
                name,
                Units.count(threads.size(), "thread"),
                Role.PLAIN,
                new Hit(
                        threads.stream()
                                .limit(8)
                                .map(recording::threadName)
                                .collect(Collectors.joining("\n", "", threads.size() > 8 ? "\n…" : "")),
                        null));
    }

    private void dumped(List<ThreadDump.Entry> entries, Set<Integer> members, @Nullable Focus ring) {
        Set<Integer> owners = entries.stream().map(ThreadDump.Entry::owner).collect(Collectors.toSet());
        Map<List<Object>, List<ThreadDump.Entry>> groups = entries.stream()
                .collect(Collectors.groupingBy(
                        entry -> List.of(
                                entry.lockId(),
                                owners.contains(entry.thread())
                                        ? (Object) entry.thread()
                                        : Names.pool(recording.threadName(entry.thread()))),
                        LinkedHashMap::new,
                        Collectors.toList()));
        groups.values().stream().limit(MOST_DUMPED).forEach(group -> {
            ThreadDump.Entry entry = group.getFirst();
            Role role = members.contains(entry.thread()) ? Role.DANGER : Role.PLAIN;
            String name = recording.threadName(entry.thread());
            Object lock = List.of("dumped lock", entry.lockId());
            sketch.vertices()
                    .put(
                            entry.thread(),
                            group.size() > 1
                                    ? group(
                                            Names.pool(name),
                                            group.stream()
                                                    .map(ThreadDump.Entry::thread)
                                                    .toList())
                                    : new Graph.Vertex(
                                            name,
                                            role == Role.DANGER
                                                    ? "deadlocked"
                                                    : ring != null ? "stuck behind it" : "waiting in the dump",
                                            role,
                                            new Hit(
                                                    name,
                                                    role == Role.DANGER ? ring : new Focus.OneThread(entry.thread()))));
            sketch.vertices()
                    .putIfAbsent(
                            lock,
                            new Graph.Vertex(
                                    Names.shortest(requireNonNullElse(entry.lockClass(), "lock")),
                                    "",
                                    Role.HUB,
                                    new Hit(
                                            requireNonNullElse(entry.lockClass(), "Class not recorded")
                                                    + "\nFrom a thread dump",
                                            ring)));
            sketch.vertices()
                    .putIfAbsent(
                            entry.owner(),
                            entry.owner() == 0
                                    ? new Graph.Vertex("holder not recorded", "", Role.QUIET, new Hit("", null))
                                    : new Graph.Vertex(
                                            recording.threadName(entry.owner()),
                                            "holder in the dump",
                                            Role.CULPRIT,
                                            new Hit(
                                                    recording.threadName(entry.owner()),
                                                    new Focus.OneThread(entry.owner()))));
            sketch.link(entry.thread(), lock, role, 0, 0);
            if (!sketch.hasLink(lock, entry.owner(), Role.DANGER)) {
                sketch.link(lock, entry.owner(), role, 0, 0);
            }
        });
    }

    private void parks(WaitGroup parks) {
        Hit hit = new Hit(parks.name() + "\nClick for the longest wait", new Focus.Event(parks.longest()));
        sketch.vertices()
                .put(
                        List.of(parks.name()),
                        new Graph.Vertex(
                                "parked threads", Units.count(parks.time().count(), "wait"), Role.PLAIN, hit));
        sketch.vertices().put(parks, new Graph.Vertex(Names.simple(parks.name()), "", Role.HUB, hit));
        sketch.vertices()
                .put(
                        "no owner",
                        new Graph.Vertex(
                                "owner not recorded",
                                "",
                                Role.QUIET,
                                new Hit("The JVM does not record who holds a java.util.concurrent lock", null)));
        sketch.link(List.of(parks.name()), parks, Role.PLAIN, parks.time().totalNanos(), 0);
        sketch.link(parks, "no owner", Role.QUIET, 0, 0);
    }
}
