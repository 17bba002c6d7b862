package contrail.views.blocking;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Units;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Contention;
import contrail.model.blocking.Monitor;
import contrail.model.blocking.RootCause;
import contrail.model.blocking.WaitGroup;
import contrail.model.facts.ThreadDump;
import contrail.views.Focus;
import contrail.views.draw.Hit;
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
import java.util.stream.IntStream;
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
    private static final int MOST_TIMED_EDGES = 24;
    private static final double SMALL_SHARE = 0.02;

    /** An edge with less of the time than this is not drawn. */
    private static final double LEAST_EDGE_SHARE = 0.005;

    private static final String OTHERS = "others";

    private record Link(Object from, Object to, Role role) {}

    private final Recording recording;
    private final Map<Object, Graph.Vertex> vertices = new LinkedHashMap<>();

    /** The time on each link, and how much of it is inferred. */
    private final Map<Link, long[]> links = new LinkedHashMap<>();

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
        graph.dumped(contention.stuck(), members, null);
        graph.waits(contention.blocking(), instant);
        contention.parks().stream()
                .limit(3)
                .filter(parks -> parks.time().totalNanos()
                        >= SMALL_SHARE * contention.blocking().totalNanos())
                .forEach(graph::parks);
        graph.dropSmallEdges(contention.blocking().totalNanos());
        return graph.build(instant);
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
            vertices.computeIfAbsent(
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
                                                            + Units.duration(
                                                                    time.time().totalNanos())),
                                    Role.HUB,
                                    new Hit(
                                            requireNonNullElse(monitor.className(), "Class not recorded")
                                                    + "\nClick for its holders over time",
                                            new Focus.Lock(monitor))));
            return key;
        };
        blocking.waits()
                .forEach(wait -> link(
                        requireNonNull(waiters.get(wait.thread())),
                        monitorKey.apply(wait.monitor()),
                        Role.PLAIN,
                        wait.nanos(),
                        0));
        blocking.holds()
                .forEach(hold -> link(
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
            vertices.put(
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
                                                            + Units.percent(cause.blockedNanos() / (double) totalNanos),
                                                    Role.CULPRIT,
                                                    new Hit(
                                                            name + "\nClick for what it was doing",
                                                            new Focus.Cause(cause)))
                                            : new Graph.Vertex(
                                                    name, "", Role.PLAIN, new Hit(name, new Focus.OneThread(thread))));
        }
        if (!rest.isEmpty()) {
            rest.forEach(member -> keys.put(member, side + OTHERS));
            vertices.put(side + OTHERS, group(OTHERS, rest));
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
            vertices.put(
                    entry.thread(),
                    group.size() > 1
                            ? group(
                                    Names.pool(name),
                                    group.stream().map(ThreadDump.Entry::thread).toList())
                            : new Graph.Vertex(
                                    name,
                                    role == Role.DANGER
                                            ? "deadlocked"
                                            : ring != null ? "stuck behind it" : "waiting in the dump",
                                    role,
                                    new Hit(name, role == Role.DANGER ? ring : new Focus.OneThread(entry.thread()))));
            vertices.putIfAbsent(
                    lock,
                    new Graph.Vertex(
                            Names.shortest(requireNonNullElse(entry.lockClass(), "lock")),
                            "",
                            Role.HUB,
                            new Hit(
                                    requireNonNullElse(entry.lockClass(), "Class not recorded")
                                            + "\nFrom a thread dump",
                                    ring)));
            vertices.putIfAbsent(
                    entry.owner(),
                    entry.owner() == 0
                            ? new Graph.Vertex("holder not recorded", "", Role.QUIET, new Hit("", null))
                            : new Graph.Vertex(
                                    recording.threadName(entry.owner()),
                                    "holder in the dump",
                                    Role.CULPRIT,
                                    new Hit(recording.threadName(entry.owner()), new Focus.OneThread(entry.owner()))));
            link(entry.thread(), lock, role, 0, 0);
            if (!links.containsKey(new Link(lock, entry.owner(), Role.DANGER))) {
                link(lock, entry.owner(), role, 0, 0);
            }
        });
    }

    private void parks(WaitGroup parks) {
        Hit hit = new Hit(parks.name() + "\nClick for the longest wait", new Focus.Event(parks.longest()));
        vertices.put(
                List.of(parks.name()),
                new Graph.Vertex("parked threads", Units.count(parks.time().count(), "wait"), Role.PLAIN, hit));
        vertices.put(parks, new Graph.Vertex(Names.simple(parks.name()), "", Role.HUB, hit));
        vertices.put(
                "no owner",
                new Graph.Vertex(
                        "owner not recorded",
                        "",
                        Role.QUIET,
                        new Hit("The JVM does not record who holds a java.util.concurrent lock", null)));
        link(List.of(parks.name()), parks, Role.PLAIN, parks.time().totalNanos(), 0);
        link(parks, "no owner", Role.QUIET, 0, 0);
    }

    private void link(Object from, Object to, Role role, long nanos, long inferredNanos) {
        long[] sums = links.computeIfAbsent(new Link(from, to, role), _ -> new long[2]);
        sums[0] += nanos;
        sums[1] += inferredNanos;
    }

    /** Edges from thread dumps have no time, and always stay. */
    private void dropSmallEdges(long totalNanos) {
        List<Link> timed = links.entrySet().stream()
                .filter(link -> link.getValue()[0] > 0)
                .sorted(Comparator.comparingLong(link -> -link.getValue()[0]))
                .map(Map.Entry::getKey)
                .toList();
        IntStream.range(0, timed.size())
                .filter(i -> i >= MOST_TIMED_EDGES
                        || (i >= 4 && requireNonNull(links.get(timed.get(i)))[0] < LEAST_EDGE_SHARE * totalNanos))
                .forEach(i -> links.remove(timed.get(i)));
        vertices.keySet()
                .retainAll(links.keySet().stream()
                        .flatMap(link -> Stream.of(link.from, link.to))
                        .collect(Collectors.toSet()));
    }

    private Graph build(boolean instant) {
        List<Object> keys = List.copyOf(vertices.keySet());
        List<Graph.Vertex> nodes = List.copyOf(vertices.values());
        long heaviest = links.values().stream().mapToLong(sums -> sums[0]).max().orElse(0);
        return new Graph(
                nodes,
                links.entrySet().stream()
                        .map(entry -> {
                            long nanos = entry.getValue()[0];
                            int from = keys.indexOf(entry.getKey().from);
                            int to = keys.indexOf(entry.getKey().to);
                            String amount =
                                    nanos == 0 ? "" : instant ? Units.count(nanos, "thread") : Units.duration(nanos);

                            return new Graph.Edge(
                                    from,
                                    to,
                                    amount,
                                    entry.getKey().role == Role.DANGER ? 0.4 : nanos / (double) Math.max(1, heaviest),
                                    entry.getValue()[1] * 2 > nanos,
                                    entry.getKey().role,
                                    nodes.get(from).label() + " → "
                                            + nodes.get(to).label() + "\n" + amount + (instant ? "" : " of waiting")
                                            + (entry.getValue()[1] > 0
                                                    ? ", " + Units.percent(entry.getValue()[1] / (double) nanos)
                                                            + " inferred"
                                                    : ""));
                        })
                        .toList());
    }
}
