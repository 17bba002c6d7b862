package contrail.views.pages.blocking;

import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Units;
import contrail.model.blocking.Contention;
import contrail.model.blocking.Deadlock;
import contrail.model.blocking.UnfinishedWaits;
import contrail.model.blocking.WaitGroup;
import contrail.model.facts.ThreadDump;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.graph.Graph;
import java.util.List;

/** Puts the graph of waits together: what thread dumps show, the monitors, and the other locks. */
final class WaitGraph {
    /** A part with less of the waiting time than this is left out or folded. */
    static final double SMALL_SHARE = 0.02;

    private static final int MOST_DEADLOCKS = 4;
    private static final int MOST_PARKS = 3;

    private WaitGraph() {}

    static Graph of(Contention contention, boolean instant) {
        Recording recording = contention.scope().recording();
        long totalNanos = contention.blocking().totalNanos();
        WaitGraphBuilder graph = new WaitGraphBuilder(recording);
        DumpNodes dumped = new DumpNodes(graph, recording, contention.deadlocks());
        for (Deadlock deadlock :
                contention.deadlocks().stream().limit(MOST_DEADLOCKS).toList()) {
            dumped.add(deadlock.everyone().toList(), new Focus.Ring(deadlock));
        }
        List<ThreadDump.Entry> unfinished = contention.unfinished().stream()
                .filter(waits -> waits.silentNanos() >= SMALL_SHARE * totalNanos)
                .flatMap(waits -> waits.waiters().stream())
                .map(UnfinishedWaits.Waiter::entry)
                .toList();
        dumped.add(unfinished, null);
        new MonitorNodes(graph, contention.blocking(), instant).add();
        contention.parks().stream()
                .limit(MOST_PARKS)
                .filter(parks -> parks.time().totalNanos() >= SMALL_SHARE * totalNanos)
                .forEach(parks -> addParks(graph, parks));
        graph.dropSmallEdges(totalNanos);
        return graph.build(instant);
    }

    private static void addParks(WaitGraphBuilder graph, WaitGroup parks) {
        Hit hit = new Hit(parks.name() + "\nClick for the longest wait", new Focus.Event(parks.longest()));
        Hit noOwner = new Hit("The JVM does not record who holds a java.util.concurrent lock", null);
        NodeKey waiters = new NodeKey.Parked(parks.name());
        NodeKey lock = new NodeKey.ParkedOn(parks.name());
        graph.put(
                waiters,
                new Graph.Vertex("parked threads", Units.count(parks.time().count(), "wait"), Graph.Role.PLAIN, hit));
        graph.put(lock, new Graph.Vertex(Names.simple(parks.name()), "", Graph.Role.HUB, hit));
        graph.put(new NodeKey.NoOwner(), new Graph.Vertex("owner not recorded", "", Graph.Role.QUIET, noOwner));
        graph.link(waiters, lock, Graph.Role.PLAIN, parks.time().totalNanos(), 0);
        graph.link(lock, new NodeKey.NoOwner(), Graph.Role.QUIET, 0, 0);
    }
}
