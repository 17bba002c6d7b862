package contrail.views.blocking;

import contrail.model.Durations;
import contrail.model.Scope;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Contention;
import contrail.model.blocking.Deadlock;
import contrail.model.blocking.RootCause;
import contrail.model.blocking.Standstill;
import contrail.model.blocking.WaitEdge;
import contrail.model.blocking.WaitGroup;
import contrail.model.facts.ThreadDump;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tables of lock contention. */
public final class LockListings {
    /** Finding what a holder did costs a pass over its events, so only the first few get it. */
    private static final int EXPLAINED_CAUSES = 8;

    /** A root cause with what is costly to work out. */
    public record Cause(RootCause cause, Durations holds, String doing) {}

    private LockListings() {}

    public static Listing<Cause> rootCauses(Blocking blocking) {
        List<RootCause> causes = blocking.rootCauses();
        return Listing.of(
                        "rootCauses",
                        "Root causes",
                        IntStream.range(0, causes.size())
                                .parallel()
                                .mapToObj(i -> explain(causes.get(i), i < EXPLAINED_CAUSES))
                                .toList())
                .with("thread", "Root cause", Cell.TEXT, row -> name(blocking.scope(), row.cause.thread()))
                .with("blockedNanos", "Blocked others", Cell.DURATION, row -> row.cause.blockedNanos())
                .with("share", "Share", Cell.FRACTION, row -> row.cause.blockedNanos() / (double) blocking.totalNanos())
                .with("holds", "Holds", Cell.COUNT, row -> row.holds.count())
                .with("p99HoldNanos", "p99 hold", Cell.DURATION, row -> row.holds.p99Nanos())
                .with("maxHoldNanos", "Max hold", Cell.DURATION, row -> row.holds.maxNanos())
                .with("doing", "Mostly", Cell.TEXT, Cause::doing);
    }

    public static Listing<Blocking.MonitorTime> monitors(Blocking blocking) {
        return Listing.of("monitors", "Monitors", blocking.monitors())
                .with("label", "Monitor", Cell.TEXT, row -> row.monitor().label())
                .withWaits(Blocking.MonitorTime::time)
                .with("class", "Class", Cell.TEXT, row -> row.monitor().className());
    }

    public static Listing<WaitEdge> edges(Scope scope) {
        return Listing.of("edges", "Who waited for whom", WaitEdge.of(scope))
                .with("waiter", "Waiter", Cell.TEXT, row -> name(scope, row.waiter()))
                .with("holder", "Holder", Cell.TEXT, row -> name(scope, row.holder()))
                .with("monitorClass", "Monitor class", Cell.TEXT, WaitEdge::monitorClass)
                .with("blockedNanos", "Total", Cell.DURATION, WaitEdge::blockedNanos)
                .with("inferredNanos", "Inferred", Cell.DURATION, WaitEdge::inferredNanos);
    }

    public static Listing<Deadlock> deadlocks(Contention contention) {
        Function<List<ThreadDump.Entry>, List<String>> names = entries -> entries.stream()
                .map(entry -> contention.blocking().scope().recording().threadName(entry.thread()))
                .toList();
        return Listing.of("deadlocks", "Deadlocks", contention.deadlocks())
                .with("threads", "Threads", Cell.TEXT, row -> names.apply(row.members()))
                .with("stuckBehind", "Stuck behind them", Cell.TEXT, row -> names.apply(row.behind()))
                .with("time", "First seen", Cell.TIME, Deadlock::seenNanos);
    }

    public static Listing<ThreadDump.Entry> stuck(Contention contention) {
        Scope scope = contention.blocking().scope();
        return Listing.of(
                        "waitingInDump",
                        "Still waiting in the last thread dump",
                        contention.standstills().stream()
                                .flatMap(standstill -> standstill.waiters().stream())
                                .map(Standstill.Waiter::entry)
                                .toList())
                .with("waiter", "Waiter", Cell.TEXT, row -> name(scope, row.thread()))
                .with("holder", "Holder", Cell.TEXT, row -> name(scope, row.owner()))
                .with("monitorClass", "Lock class", Cell.TEXT, ThreadDump.Entry::lockClass);
    }

    public static Listing<WaitGroup> parks(Contention contention) {
        return Listing.of("parks", "java.util.concurrent locks (owner not recorded)", contention.parks())
                .with("class", "Lock class (owner not recorded)", Cell.TEXT, WaitGroup::name)
                .withWaits(WaitGroup::time);
    }

    public static Listing<WaitGroup> callSites(Scope scope) {
        return Listing.of("callSites", "Call sites", WaitGroup.byCallSite(scope))
                .with("frame", "Call site", Cell.TEXT, WaitGroup::name)
                .withWaits(WaitGroup::time);
    }

    static Listing<WaitGroup> waiters(Scope scope) {
        return Listing.of("waiters", "Waiting threads", WaitGroup.byThread(scope))
                .with("thread", "Thread", Cell.TEXT, WaitGroup::name)
                .withWaits(WaitGroup::time);
    }

    private static Cause explain(RootCause cause, boolean withDoing) {
        Durations holds = cause.holdTimes();
        return new Cause(
                cause,
                holds,
                !withDoing
                        ? ""
                        : cause.doing().stream()
                                .findFirst()
                                .map(main ->
                                        main.nanos() * 2 >= holds.totalNanos() ? main.what() : "mixed or not recorded")
                                .orElse("not recorded"));
    }

    private static @Nullable String name(Scope scope, int thread) {
        return thread == 0 ? null : scope.recording().threadName(thread);
    }
}
