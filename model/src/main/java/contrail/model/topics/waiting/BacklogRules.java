package contrail.model.topics.waiting;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.BusyThreads;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.Levels;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.wording.StallWording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A pool of threads that used to idle and no longer does, so that tasks queue where no event shows them. */
public final class BacklogRules {
    public static final List<Rule> ALL = List.of(Rule.of(
                    "executor-backlog",
                    "Waits for tasks and queues",
                    "A pool that used to idle between tasks works without a rest, and no slower wait explains it.",
                    BacklogRules::check,
                    Topic.PARKS)
            .explaining(BacklogRules::explains));

    @Threshold(rule = "executor-backlog", meaning = "How long a pool must go without idling")
    private static final long SHORTEST_NANOS = 3_000_000_000L;

    @Threshold(rule = "executor-backlog", meaning = "The share of its time that it must have idled before")
    private static final double IDLE_BEFORE = 0.2;

    private static final double NO_REST = 0.03;
    private static final double KNOWN_BUSY = 0.5;
    private static final int FEWEST_TASKS_BEFORE = 3;
    private static final int LARGEST_POOL = 1000;
    private static final int MOST_POOLS = 100;
    private static final long PART_NANOS = 500_000_000;
    private static final int MOST_PARTS = 240;

    record Backlog(int workers, long nanos, double idleShareBefore) {}

    private BacklogRules() {}

    private static void check(Scope scope, Rule.Report report) {
        Recording recording = scope.recording();
        Map<String, Integer> rests = new TreeMap<>();
        for (WaitSite site : WaitIndex.of(recording).spots()) {
            boolean takesTasks = site.verdict() == WaitSite.Verdict.IDLE
                    && site.place().context() == WaitPlace.Context.IDLE
                    && site.source().origin() == WaitSource.Origin.EVENTS
                    && site.place().resource().kind().hasHolder();
            if (takesTasks) {
                site.threads().stream().forEach(thread -> rests.merge(recording.poolName(thread), 1, Integer::sum));
            }
        }
        scope
                .threadIds()
                .boxed()
                .filter(thread ->
                        thread != 0 && !recording.threads().get(thread).virtual())
                .collect(Collectors.groupingBy(recording::poolName, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .filter(pool ->
                        rests.containsKey(pool.getKey()) && pool.getValue().size() <= LARGEST_POOL)
                .limit(MOST_POOLS)
                .forEach(pool ->
                        judge(scope, ThreadFilter.of(pool.getValue().stream().mapToInt(Integer::intValue)), report));
    }

    private static void judge(Scope scope, ThreadFilter workers, Rule.Report report) {
        List<Lane> lanes =
                workers.chosen().mapToObj(Lanes.of(scope.recording())::lane).toList();
        TimeRange busy = longestWithoutRest(lanes, scope.recordedRange());
        TimeRange before = new TimeRange(scope.recordedRange().startNanos(), busy.startNanos());
        double idleBefore = share(lanes, ThreadState.IDLE, before);
        if (busy.lengthNanos() < SHORTEST_NANOS
                || idleBefore < IDLE_BEFORE
                || tasks(lanes, before) < FEWEST_TASKS_BEFORE) {
            return;
        }
        Scope evidence = new Scope(scope.recording(), busy, workers);
        Optional<Stall> stall = Stalls.of(scope).all().stream()
                .filter(one -> one.kind() != StallKind.PAUSE
                        && concerns(one.incident().threads(), one.incident().window(), evidence))
                .findFirst();
        boolean isRelapse = StallRules.warnings(scope).stream()
                .anyMatch(first -> Relapse.of(first, scope)
                        .filter(again -> concerns(first.threads(), again, evidence))
                        .isPresent());
        if (stall.filter(one -> Alarm.isRaised(one, scope) && gotSlower(one)).isPresent()
                || holdsOthersUp(scope, evidence)
                || isRelapse) {
            return;
        }
        StallWording wording = new StallWording(Stalls.of(scope), report.options());
        boolean computes = stall.isEmpty() || share(lanes, ThreadState.RUNNING, busy) >= KNOWN_BUSY;
        Optional<String> code = computes
                ? BusyThreads.busiestOwnMethod(evidence).map(Method::sourceName)
                : stall.map(one -> StallWording.underCaller(one.callers()));
        String title = report.options().when(busy) + ", " + wording.threads(workers) + " had no idle time for "
                + Units.duration(busy.lengthNanos())
                + ", so a backlog of tasks queued for that executor (inferred)."
                + code.filter(name -> !name.isEmpty())
                        .map(name -> " The time went to " + name + ".")
                        .orElse("");
        String detail = "Before, the pool idled " + Units.percent(idleBefore)
                + " of the time. How long tasks waited in its queue is not recorded.";
        report.about(new Backlog(lanes.size(), busy.lengthNanos(), idleBefore))
                .add(
                        Finding.Severity.WARNING,
                        title,
                        detail,
                        evidence,
                        Rule.Loss.of(
                                0,
                                stall.filter(_ -> !computes).map(Stall::stack).orElse(List.of())));
    }

    /** An idle wait that has not ended leaves no event, so the workers must be seen at work. */
    private static TimeRange longestWithoutRest(List<Lane> lanes, TimeRange recorded) {
        int parts = Math.clamp(recorded.lengthNanos() / PART_NANOS, 1, MOST_PARTS);
        Levels grid = new Levels(recorded, parts);
        TimeRange longest = new TimeRange(recorded.startNanos(), recorded.startNanos());
        int first = 0;
        for (int part = 0; part < parts; part++) {
            Cancellation.check();
            TimeRange range = grid.range(part, part);
            if (share(lanes, ThreadState.IDLE, range) > NO_REST
                    || share(lanes, ThreadState.UNKNOWN, range) > 1 - KNOWN_BUSY) {
                first = part + 1;
            } else if (grid.range(first, part).lengthNanos() > longest.lengthNanos()) {
                longest = grid.range(first, part);
            }
        }
        return longest;
    }

    /** Where no worker lives, all is unknown. */
    private static double share(List<Lane> lanes, ThreadState state, TimeRange range) {
        long alive = lanes.stream()
                .mapToLong(lane -> range.overlapNanos(lane.life()))
                .sum();
        if (alive == 0) {
            return state == ThreadState.UNKNOWN ? 1 : 0;
        }
        return lanes.stream().mapToLong(lane -> lane.nanos(state, range)).sum() / (double) alive;
    }

    private static long tasks(List<Lane> lanes, TimeRange range) {
        return lanes.stream()
                .mapToLong(lane -> IntStream.range(0, lane.spans().size())
                        .takeWhile(span -> lane.spans().end(span) < range.endNanos() - PART_NANOS)
                        .filter(span -> lane.shown(span) == ThreadState.IDLE)
                        .count())
                .sum();
    }

    /** Then the slow wait is the cause, and the backlog only follows. */
    private static boolean gotSlower(Stall stall) {
        return stall.kind().hasHolder()
                || stall.incident().typicalNanos() >= 2 * stall.incident().typicalBeforeNanos();
    }

    private static boolean holdsOthersUp(Scope scope, Scope backlog) {
        return StallRules.warnings(scope).stream()
                .anyMatch(stall -> stall.mainCause()
                        .filter(cause ->
                                concerns(cause.threads(), stall.incident().window(), backlog))
                        .isPresent());
    }

    private static boolean concerns(ThreadFilter threads, TimeRange window, Scope backlog) {
        return backlog.range().overlapNanos(window) * 2 > backlog.range().lengthNanos()
                && threads.chosen().anyMatch(backlog.threads()::includes);
    }

    private static boolean explains(Finding backlog, Finding effect) {
        boolean isItsWork = effect.rule().equals("busy-thread")
                && effect.evidence().threads().equals(backlog.evidence().threads())
                && effect.overlaps(backlog);
        return isItsWork
                || StallRules.mayWaitFor(effect, backlog)
                || (effect.stall() != null
                        && !effect.evidence().threads().isAll()
                        && concerns(
                                effect.evidence().threads(), effect.evidence().range(), backlog.evidence()));
    }
}
