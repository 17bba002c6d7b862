package contrail.model.topics.waiting;

import contrail.model.Scope;
import contrail.model.data.Durations;
import contrail.model.data.Key;
import contrail.model.data.Parallel;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.RankedRows;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.WaitEdge;
import contrail.model.threads.stalls.WaitGroup;
import contrail.model.threads.stalls.WaitsFor;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.wording.ActionWording;
import contrail.model.threads.wording.ContentionWording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of lock contention. */
public final class LockListings {
    /** A root cause with what is costly to work out. */
    public record Cause(RootCause cause, Durations holds, String doing) {}

    private LockListings() {}

    public static Listing<Cause> rootCauses(Blocking blocking) {
        List<Cause> rows = blocking.rootCauses().parallelStream()
                .map(cause -> new Cause(cause, cause.holdTimes(), mostly(cause)))
                .toList();
        return Listing.of(
                        "rootCauses",
                        "Root causes",
                        rows,
                        row -> Key.thread(blocking.scope().recording(), row.cause.thread()))
                .comparedBy("blockedNanos", "Blocked time", Topic.MONITOR_ENTERS)
                .with("thread", "Root cause", ValueType.TEXT, row -> name(blocking.scope(), row.cause.thread()))
                .with("blockedNanos", "Blocked others", ValueType.DURATION, row -> row.cause.blockedNanos())
                .with(
                        "share",
                        "Share",
                        ValueType.FRACTION,
                        row -> row.cause.blockedNanos() / (double) blocking.totalNanos())
                .with("holds", "Holds", ValueType.COUNT, row -> row.holds.count())
                .with("p99HoldNanos", "p99 hold", ValueType.DURATION, row -> row.holds.p99Nanos())
                .with("maxHoldNanos", "Max hold", ValueType.DURATION, row -> row.holds.maxNanos())
                .with("doing", "Mostly", ValueType.TEXT, Cause::doing);
    }

    public static Listing<Blocking.MonitorTime> monitors(Blocking blocking) {
        return Listing.of(
                        "monitors",
                        "Monitors",
                        blocking.monitors(),
                        row -> row.monitor().key())
                .comparedBy("blockedNanos", "Blocked time", Topic.MONITOR_ENTERS)
                .with("label", "Monitor", ValueType.TEXT, row -> row.monitor().label())
                .withWaits(Blocking.MonitorTime::time)
                .with("class", "Class", ValueType.TEXT, row -> row.monitor().className());
    }

    /** A queue has as many of these as the square of its length, so they are made only when they are read. */
    private static Listing<WaitEdge> edges(Scope scope) {
        return Listing.of(
                        "edges",
                        "Who waited for whom",
                        RankedRows.<WaitEdge>of(visitor -> WaitEdge.forEach(scope, visitor), WaitEdge::blockedNanos),
                        row -> Key.named(name(scope, row.waiter()), name(scope, row.holder()), row.monitorClass()))
                .with("waiter", "Waiter", ValueType.TEXT, row -> name(scope, row.waiter()))
                .with("holder", "Holder", ValueType.TEXT, row -> name(scope, row.holder()))
                .with("monitorClass", "Monitor class", ValueType.TEXT, WaitEdge::monitorClass)
                .with("blockedNanos", "Total", ValueType.DURATION, WaitEdge::blockedNanos)
                .with("inferredNanos", "Inferred", ValueType.DURATION, WaitEdge::inferredNanos);
    }

    public static Listing<Deadlock> deadlocks(Scope scope) {
        return deadlockColumns(scope).withRows(Deadlock.of(scope));
    }

    public static Listing<Deadlock> deadlockColumns(Scope scope) {
        Function<List<ThreadDump.Entry>, List<String>> names = entries -> entries.stream()
                .map(entry -> scope.recording().threadName(entry.thread()))
                .toList();
        return Listing.<Deadlock>of(
                        "deadlocks", "Deadlocks", List.of(), row -> new Key.Named(names.apply(row.members())))
                .with("threads", "Threads", ValueType.TEXT, row -> names.apply(row.members()))
                .with("stuckBehind", "Stuck behind them", ValueType.TEXT, row -> names.apply(row.behind()))
                .with("time", "First seen", ValueType.TIME, Deadlock::seenNanos);
    }

    public static Listing<EventRef> stuck(Scope scope) {
        WaitIndex index = WaitIndex.of(scope.recording());
        return Listing.of(
                        "waitingInDump",
                        "Still waiting in the last thread dump",
                        Stalls.unfinishedWaitsForLocks(scope),
                        row -> Key.thread(scope.recording(), row.thread()))
                .with("waiter", "Waiter", ValueType.TEXT, row -> name(scope, row.thread()))
                .with(
                        "holder",
                        "Holder",
                        ValueType.TEXT,
                        row -> name(
                                scope,
                                WaitsFor.main(scope.recording(), row)
                                        .map(WaitsFor::holder)
                                        .orElse(0)))
                .with(
                        "monitorClass",
                        "Lock class",
                        ValueType.TEXT,
                        row -> index.spotOf(row.table(), row.row()).source().subject(row.row()));
    }

    public static Listing<WaitGroup> parks(Scope scope) {
        return Listing.of(
                        "parks",
                        "java.util.concurrent locks (owner not recorded)",
                        WaitGroup.lockParks(scope),
                        row -> Key.named(row.name()))
                .with("class", "Lock class (owner not recorded)", ValueType.TEXT, WaitGroup::name)
                .withWaits(WaitGroup::time);
    }

    public static Listing<WaitGroup> callSites(Scope scope) {
        return Listing.of("callSites", "Call sites", WaitGroup.byCallSite(scope), row -> Key.named(row.name()))
                .comparedBy("blockedNanos", "Blocked time", Topic.MONITOR_ENTERS)
                .with("frame", "Call site", ValueType.TEXT, WaitGroup::name)
                .withWaits(WaitGroup::time);
    }

    public static Listing<WaitGroup> waiters(Scope scope) {
        return Listing.of(
                        "waiters",
                        "Waiting threads",
                        WaitGroup.byThread(scope),
                        row -> Key.thread(scope.recording(), row.longest().thread()))
                .with("thread", "Thread", ValueType.TEXT, WaitGroup::name)
                .withWaits(WaitGroup::time);
    }

    private static String mostly(RootCause cause) {
        if (cause.cutNanos() > 0) {
            return "not recorded, or beyond a chain that was cut";
        }
        Optional<String> main = cause.mainActivity().map(activity -> ActionWording.of(activity.action()));
        return main.orElseGet(() -> cause.doing().isEmpty() ? "not recorded" : "mixed or not recorded");
    }

    private static @Nullable String name(Scope scope, int thread) {
        return thread == 0 ? null : scope.recording().threadName(thread);
    }

    public static Result result(Query query) {
        Scope scope = query.scope();

        List<Function<Scope, Listing<?>>> tables = List.of(
                _ -> rootCauses(Blocking.of(scope)),
                _ -> monitors(Blocking.of(scope)),
                LockListings::deadlocks,
                LockListings::stuck,
                LockListings::parks,
                LockListings::edges,
                LockListings::callSites);
        List<Listing<?>> listings = Parallel.map(tables, table -> table.apply(scope));
        Blocking blocking = Blocking.of(scope);
        String headline = ContentionWording.headline(scope, query.text());
        List<String> limits = new ArrayList<>(ContentionWording.limits(scope.facts()));
        ContentionWording.cutChains(blocking).ifPresent(limits::add);
        Map<String, Object> values = Map.of(
                "totalBlockedNanos",
                blocking.totalNanos(),
                "recorded",
                scope.facts().coverage(Topic.MONITOR_ENTERS).recorded(),
                "headline",
                headline,
                "notes",
                limits);
        return new Result(
                query.source(),
                Stream.concat(Stream.of(headline, ContentionWording.ONLY_MONITORS), limits.stream())
                        .toList(),
                values,
                listings);
    }
}
