package contrail.views.pages.blocking;

import static java.util.Objects.requireNonNullElse;

import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Holding;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StallWording;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.graph.Graph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds waiters → resource → holder → what the holder waited for, after any deadlocks. */
final class WaitGraph {
    /** A stall with less of the stalled time than this is left out, unless a chain leads to it. */
    private static final double SMALL_STALL = 0.05;

    private static final double SMALL_CAUSE = 0.1;
    private static final int MOST_DEADLOCKS = 4;
    private static final int MOST_STALLS = 5;
    private static final int MOST_CAUSES = 3;

    private final Stalls stalls;
    private final StallWording wording;
    private final WaitGraphBuilder graph;
    private final Set<StallId> added = new HashSet<>();
    private final boolean instant;
    private final int mostStalls;

    /** The graph, and a few words on what it leaves out, which are empty if it has everything. */
    record Built(Graph graph, String leftOut) {}

    private WaitGraph(Stalls stalls, TextOptions options, boolean instant, int mostStalls) {
        this.mostStalls = mostStalls;
        this.stalls = stalls;
        this.instant = instant;
        wording = new StallWording(stalls, options);
        graph = new WaitGraphBuilder(stalls.scope());
    }

    /** At an instant, the scope is one nanosecond long, so the times on the edges count threads. */
    static Built of(Stalls stalls, TextOptions options, boolean instant) {
        return new WaitGraph(stalls, options, instant, MOST_STALLS).build();
    }

    /** Only the costliest stall with its chain, for a pane that has no room for more. */
    static Built ofCostliest(Stalls stalls, TextOptions options, boolean instant) {
        return new WaitGraph(stalls, options, instant, 1).build();
    }

    private Built build() {
        List<Deadlock> deadlocks = Deadlock.of(stalls.scope());
        deadlocks.stream().limit(MOST_DEADLOCKS).forEach(graph::addDeadlock);
        List<Stall> others = stalls.apartFromDeadlocks();
        List<Stall> large = large(others, !deadlocks.isEmpty());
        Set<StallId> visited = new HashSet<>();
        large.forEach(stall -> addFromStartOfChain(stall, large, visited));
        long smaller =
                others.stream().filter(stall -> !added.contains(stall.id())).count();
        return new Built(graph.build(instant), leftOut(deadlocks.size() - MOST_DEADLOCKS, smaller));
    }

    private static String leftOut(int deadlocks, long stalls) {
        List<String> parts = new ArrayList<>();
        if (deadlocks > 0) {
            parts.add(Units.count(deadlocks, "more deadlock"));
        }
        if (stalls > 0) {
            parts.add(Units.count(stalls, "smaller stall"));
        }
        return String.join(" and ", parts);
    }

    private List<Stall> large(List<Stall> costliestFirst, boolean besideDeadlock) {
        long costliest =
                costliestFirst.isEmpty() ? 0 : costliestFirst.getFirst().stalledNanos();
        // A deadlock has no end, so it weighs as much as all the time.
        long deadlock = besideDeadlock ? stalls.scope().recordedRange().lengthNanos() : 0;
        double least = SMALL_STALL * Math.max(costliest, deadlock);
        return costliestFirst.stream()
                .filter(stall -> stall.stalledNanos() >= least)
                .limit(mostStalls)
                .toList();
    }

    /** Threads that are drawn as the holders of another stall are not drawn again as waiters. */
    private void addFromStartOfChain(Stall stall, List<Stall> large, Set<StallId> visited) {
        if (!visited.add(stall.id())) {
            return;
        }
        Optional<Stall> before = large.stream()
                .filter(other -> waitersAreHoldersOf(stall, other))
                .findFirst();
        before.ifPresent(other -> addFromStartOfChain(other, large, visited));
        if (before.isEmpty() || !added.contains(stall.id())) {
            addWaiters(stall);
        }
    }

    private static boolean waitersAreHoldersOf(Stall stall, Stall other) {
        List<Cause> holders = other.causes().stream()
                .filter(cause -> stall.id().equals(cause.waitsAt()))
                .toList();
        double share = holders.stream().mapToDouble(Cause::share).sum();
        long threads = holders.stream()
                .flatMapToInt(cause -> cause.threads().chosen())
                .distinct()
                .count();
        return !stall.id().equals(other.id())
                && share >= 0.5
                && 2 * threads > stall.incident().threadCount()
                && stall.incident().level() <= 2 * other.incident().level();
    }

    private void addWaiters(Stall stall) {
        boolean everyone = stall.kind() == StallKind.PAUSE;
        String label =
                everyone ? "all threads" : wording.threads(stall.incident().threads());
        int[] threads = stall.incident().threads().chosen().toArray();
        Focus focus = threads.length == 1 && !everyone ? new Focus.OneThread(threads[0]) : new Focus.Stall(stall.id());
        NodeKey waiters = new NodeKey.Waiters(
                everyone ? ThreadFilter.ALL : stall.incident().threads());
        graph.putIfAbsent(waiters, () -> new Graph.Vertex(label, "", Graph.Role.PLAIN, new Hit(label, focus)));
        graph.link(
                waiters,
                addResource(stall),
                Graph.Role.PLAIN,
                amount(stall, 1),
                stall.isFromDumps() ? amount(stall, 1) : 0);
    }

    private NodeKey addResource(Stall stall) {
        NodeKey key = new NodeKey.WaitedFor(stall.id());
        if (!added.add(stall.id())) {
            return key;
        }
        Method site = StallWording.site(stall);
        String holding = stall.kind() == StallKind.PAUSE
                ? "pauses of up to " + Units.duration(stall.incident().whole().longestNanos())
                : Holding.of(stall, stalls.scope().recording())
                        .map(WaitGraph::describe)
                        .orElse("");
        Hit hit = new Hit(wording.waiting(stall) + "\nClick for the stacks", new Focus.Stall(stall.id()));
        graph.put(
                key,
                new Graph.Vertex(
                        ResourceWording.label(stall.resource()),
                        ((site == null ? "" : "in " + site.sourceName()) + "\n" + holding).strip(),
                        Graph.Role.HUB,
                        hit));
        for (int i = 0; i < Math.min(MOST_CAUSES, stall.causes().size()); i++) {
            if (i == 0 || stall.causes().get(i).share() >= SMALL_CAUSE) {
                addHolder(stall, i);
            }
        }
        return key;
    }

    private void addHolder(Stall stall, int position) {
        Cause cause = stall.causes().get(position);
        NodeKey key = new NodeKey.Holder(stall.id(), position);
        Optional<Stall> next = stalls.holdersStall(cause);
        boolean passesBlameOn = next.flatMap(Stall::mainCause).isPresent();
        Graph.Role role = cause.isKnown() && !passesBlameOn && stall.mainCause().equals(Optional.of(cause))
                ? Graph.Role.CULPRIT
                : Graph.Role.PLAIN;
        String label = cause.isKnown() ? wording.holder(cause) : "holder not known";
        String note = cause.isKnown() ? note(cause, next.orElse(null)) : "";
        Hit hit = new Hit(label + "\n" + StallWording.evidence(cause), new Focus.Stall(stall.id()));
        graph.put(key, new Graph.Vertex(label, note, cause.isKnown() ? role : Graph.Role.QUIET, hit));
        long amount = amount(stall, cause.share());
        graph.link(
                new NodeKey.WaitedFor(stall.id()),
                key,
                cause.isKnown() ? role : Graph.Role.QUIET,
                amount,
                cause.isInferred() ? Math.max(1, amount) : 0);
        // A summed graph must never look like a deadlock, so no edge leads back along a chain.
        next.filter(link -> !leadsTo(link, stall, new HashSet<>()))
                .ifPresent(link -> graph.link(key, addResource(link), role, 0, 0));
    }

    private boolean leadsTo(Stall from, Stall target, Set<StallId> seen) {
        return from.id().equals(target.id())
                || (seen.add(from.id())
                        && graph.hasNode(new NodeKey.WaitedFor(from.id()))
                        && from.causes().stream()
                                .flatMap(cause -> stalls.holdersStall(cause).stream())
                                .anyMatch(next -> leadsTo(next, target, seen)));
    }

    /** What the node's label and the next node, if there is one, do not say already. */
    private String note(Cause cause, @Nullable Stall next) {
        if (next == null) {
            String doing = requireNonNullElse(StallWording.doing(cause), "work not recorded");
            Method site = cause.site() == null ? cause.holder() : cause.site();
            if (site == null || site.sourceName().equals(wording.holder(cause))) {
                return doing;
            }
            return doing + " in " + site.sourceName();
        }
        if (cause.thread() == 0) {
            return cause.holder() == null
                    ? ""
                    : Units.count(cause.threads().chosen().count(), "thread") + " in turn";
        }
        Method code = cause.holder();
        return code == null || code.equals(StallWording.site(next)) ? "" : "in " + code.sourceName();
    }

    /** The graph shows the incident, as the headline does. */
    private long amount(Stall stall, double share) {
        if (instant || stall.kind() == StallKind.PAUSE) {
            return Math.round(stall.stalledNanos() * share);
        }
        return stall.hasLength() ? Math.round(stall.incident().nanos() * share) : 0;
    }

    private static String describe(Holding holding) {
        String size = holding.size() > 1 ? Units.count(holding.size()) + " in use, each held " : "held ";
        return size + Units.duration(holding.typicalNanos()) + " (inferred)";
    }
}
