package contrail.views.pages.blocking;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.model.Durations;
import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Units;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Monitor;
import contrail.model.blocking.RootCause;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.graph.Graph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Adds waiter → monitor → holder. Large pools become one node and small nodes fold into "others". A thread is drawn
 * on both sides unless it links a chain, so that a summed graph never looks like a deadlock.
 */
final class MonitorNodes {
    private static final int MOST_MONITORS = 6;
    private static final int MOST_PER_SIDE = 7;
    private static final int LARGEST_OPEN_WAITER_POOL = 6;
    private static final int LARGEST_OPEN_HOLDER_POOL = 2;

    /** With no more groups than this on a side, the small ones stay too. */
    private static final int FEW_GROUPS = 3;

    /** A thread links a chain if it both causes and suffers this share of the waiting. */
    private static final double LINK_SHARE = 0.05;

    private record Use(int thread, Monitor monitor) {}

    /** A thread that keeps a node of its own has its id here, and the others 0. */
    private record Pool(int thread, String name) {}

    private final WaitGraphBuilder graph;
    private final Blocking blocking;
    private final Recording recording;
    private final boolean instant;
    private final Map<Integer, Long> waited = new HashMap<>();
    private final Map<Integer, Long> held = new HashMap<>();
    private final Map<Integer, RootCause> culprits = new HashMap<>();
    private final Map<Monitor, Durations> shownMonitors = new HashMap<>();
    private final Set<Integer> links = new HashSet<>();

    MonitorNodes(WaitGraphBuilder graph, Blocking blocking, boolean instant) {
        this.graph = graph;
        this.blocking = blocking;
        this.recording = blocking.scope().recording();
        this.instant = instant;
        blocking.waits().forEach(wait -> waited.merge(wait.thread(), wait.nanos(), Long::sum));
        blocking.holds().forEach(hold -> held.merge(hold.thread(), hold.nanos(), Long::sum));
        blocking.culprits().stream()
                .filter(cause -> cause.thread() != 0)
                .forEach(cause -> culprits.put(cause.thread(), cause));
        chooseMonitors();
        findLinks();
    }

    void add() {
        Map<Integer, NodeKey> waiters = addSide(NodeKey.Side.WAITER, waited);
        Map<Integer, NodeKey> holders = addSide(NodeKey.Side.HOLDER, held);
        for (Blocking.Wait wait : blocking.waits()) {
            graph.link(
                    requireNonNull(waiters.get(wait.thread())),
                    addMonitor(wait.monitor()),
                    Graph.Role.PLAIN,
                    wait.nanos(),
                    0);
        }
        for (Blocking.Hold hold : blocking.holds()) {
            Graph.Role role = culprits.containsKey(hold.thread()) ? Graph.Role.CULPRIT : Graph.Role.PLAIN;
            graph.link(
                    addMonitor(hold.monitor()),
                    requireNonNull(holders.get(hold.thread())),
                    role,
                    hold.nanos(),
                    hold.inferredNanos());
        }
    }

    private void chooseMonitors() {
        List<Blocking.MonitorTime> all = blocking.monitors();
        int most = all.size() > MOST_MONITORS ? MOST_MONITORS - 1 : all.size();
        for (Blocking.MonitorTime monitor : all.subList(0, most)) {
            if (all.size() <= 2 || !isSmall(monitor.time().totalNanos())) {
                shownMonitors.put(monitor.monitor(), monitor.time());
            }
        }
    }

    /** Threads that take turns at one monitor also hold and wait, but are no chain. */
    private void findLinks() {
        Set<Use> holds = blocking.holds().stream()
                .map(hold -> new Use(hold.thread(), hold.monitor()))
                .collect(Collectors.toSet());
        waited.forEach((thread, nanos) -> {
            if (thread != 0 && Math.min(held.getOrDefault(thread, 0L), nanos) >= LINK_SHARE * blocking.totalNanos()) {
                links.add(thread);
            }
        });
        blocking.waits().stream()
                .filter(wait -> holds.contains(new Use(wait.thread(), wait.monitor())))
                .forEach(wait -> links.remove(wait.thread()));
    }

    private NodeKey addMonitor(Monitor monitor) {
        Durations time = shownMonitors.get(monitor);
        NodeKey key = time == null ? new NodeKey.OtherMonitors() : new NodeKey.OneMonitor(monitor);
        graph.putIfAbsent(key, () -> {
            if (time == null) {
                String label = Units.count(blocking.monitors().size() - shownMonitors.size(), "other monitor");
                return new Graph.Vertex(label, "", Graph.Role.HUB, new Hit("See the table of monitors", null));
            }
            String note = Units.count(time.count(), "wait") + (instant ? "" : ", " + Units.duration(time.totalNanos()));
            String tooltip =
                    requireNonNullElse(monitor.className(), "Class not recorded") + "\nClick for its holders over time";
            return new Graph.Vertex(monitor.label(), note, Graph.Role.HUB, new Hit(tooltip, new Focus.Lock(monitor)));
        });
        return key;
    }

    /** Adds the nodes of one side, and returns the node of each thread. */
    private Map<Integer, NodeKey> addSide(NodeKey.Side side, Map<Integer, Long> nanos) {
        List<List<Integer>> groups = groups(side, nanos);
        Map<Integer, NodeKey> keys = new HashMap<>();
        List<Integer> rest = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            List<Integer> group = groups.get(i);
            int thread = group.getFirst();
            boolean small = groups.size() > FEW_GROUPS && isSmall(sum(group, nanos));
            boolean noRoom = groups.size() > MOST_PER_SIDE && i >= MOST_PER_SIDE - 1;
            if ((small || noRoom) && !standsAlone(side, thread)) {
                rest.addAll(group);
                continue;
            }
            NodeKey key = new NodeKey.Threads(links.contains(thread) ? NodeKey.Side.LINK : side, thread);
            group.forEach(member -> keys.put(member, key));
            graph.put(
                    key,
                    group.size() > 1
                            ? graph.group(Names.pool(recording.threadName(thread)), group)
                            : vertex(side, thread));
        }
        if (!rest.isEmpty()) {
            rest.forEach(member -> keys.put(member, new NodeKey.OtherThreads(side)));
            graph.put(new NodeKey.OtherThreads(side), graph.group("others", rest));
        }
        return keys;
    }

    /** Large pools and single threads, the most time first. */
    private List<List<Integer>> groups(NodeKey.Side side, Map<Integer, Long> nanos) {
        Map<Pool, List<Integer>> pools = new LinkedHashMap<>();
        for (int thread : new TreeSet<>(nanos.keySet())) {
            Pool pool = standsAlone(side, thread)
                    ? new Pool(thread, "")
                    : new Pool(0, Names.pool(recording.threadName(thread)));
            pools.computeIfAbsent(pool, _ -> new ArrayList<>()).add(thread);
        }
        int largestOpen = side == NodeKey.Side.HOLDER ? LARGEST_OPEN_HOLDER_POOL : LARGEST_OPEN_WAITER_POOL;
        List<List<Integer>> groups = new ArrayList<>();
        for (List<Integer> pool : pools.values()) {
            if (pool.size() > largestOpen) {
                groups.add(pool);
            } else {
                pool.forEach(thread -> groups.add(List.of(thread)));
            }
        }
        groups.sort(Comparator.comparingLong(group -> -sum(group, nanos)));
        return groups;
    }

    private Graph.Vertex vertex(NodeKey.Side side, int thread) {
        boolean isHolder = side == NodeKey.Side.HOLDER;
        if (thread == 0) {
            Hit hit = new Hit("The recording does not show who it was", null);
            return new Graph.Vertex(
                    isHolder ? "holder not recorded" : "waiter not recorded", "", Graph.Role.QUIET, hit);
        }
        String name = recording.threadName(thread);
        RootCause cause = isHolder ? culprits.get(thread) : null;
        if (cause == null) {
            return new Graph.Vertex(name, "", Graph.Role.PLAIN, new Hit(name, new Focus.OneThread(thread)));
        }
        String note = "root cause of " + Units.percent(cause.blockedNanos() / (double) blocking.totalNanos());
        return new Graph.Vertex(
                name,
                note,
                Graph.Role.CULPRIT,
                new Hit(name + "\nClick for what it was doing", new Focus.Cause(cause)));
    }

    private boolean standsAlone(NodeKey.Side side, int thread) {
        boolean mattersAsHolder = thread == 0 || culprits.containsKey(thread);
        return links.contains(thread) || (side == NodeKey.Side.HOLDER && mattersAsHolder);
    }

    private boolean isSmall(long nanos) {
        return nanos < WaitGraph.SMALL_SHARE * blocking.totalNanos();
    }

    private static long sum(List<Integer> threads, Map<Integer, Long> nanos) {
        return threads.stream()
                .mapToLong(thread -> nanos.getOrDefault(thread, 0L))
                .sum();
    }
}
