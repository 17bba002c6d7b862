package contrail.model.findings;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.facts.Topic;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs every rule. */
public final class Findings {
    private static final List<Rule> RULES = List.of(
            new Rule("deadlock", "Deadlocks", List.of(Topic.THREAD_DUMPS), LockRules::deadlock),
            // It stands before the rules for what it causes, and so comes first where they cost the same.
            new Rule(LeakRules.ID, "Memory leaks", List.of(Topic.COLLECTIONS), LeakRules::leak),
            new Rule("unfinished-wait", "Waits that never ended", List.of(Topic.THREAD_DUMPS), LockRules::unfinished),
            new Rule(
                    "lock-contention",
                    "Lock contention",
                    List.of(Topic.MONITOR_ENTERS, Topic.PARKS),
                    StallRules::locks),
            new Rule("pool-wait", "Waits for pools", List.of(Topic.PARKS, Topic.MONITOR_WAITS), StallRules::pools),
            new Rule(
                    "stalled-work",
                    "Waits for tasks and queues",
                    List.of(Topic.PARKS, Topic.MONITOR_WAITS, Topic.SLEEPS),
                    StallRules::others),
            new Rule("unrecorded-waits", "Waits of virtual threads", List.of(), VirtualRules::unrecordedWaits),
            new Rule(
                    ExceptionRules.STORM,
                    "Exceptions",
                    List.of(Topic.EXCEPTION_COUNTS, Topic.EXCEPTIONS),
                    ExceptionRules::storm),
            new Rule("cpu-saturation", "CPU saturation", List.of(Topic.CPU_LOAD), CpuRules::saturation),
            new Rule("busy-thread", "CPU load per thread", List.of(Topic.THREAD_LOAD), CpuRules::busyThread),
            new Rule("metaspace-full", "A full metaspace", List.of(Topic.METASPACE_FAILURES), LimitRules::metaspace),
            new Rule("long-pause", "GC pauses and safepoints", List.of(Topic.PAUSES), VmRules::longPauses),
            new Rule("heap-full", "Garbage collections", List.of(Topic.COLLECTIONS), HeapRules::full),
            new Rule("gc-overhead", "Garbage collections", List.of(Topic.COLLECTIONS), HeapRules::overhead),
            new Rule("full-gc", "Garbage collections", List.of(Topic.COLLECTIONS), HeapRules::repeatedFull),
            new Rule("pinned-virtual-thread", "Pinned virtual threads", List.of(Topic.PINNING), VirtualRules::pinning),
            new Rule(
                    "carriers-taken",
                    "Carriers of virtual threads",
                    List.of(Topic.THREAD_DUMPS),
                    VirtualRules::takenCarriers),
            new Rule("slow-io", "Slow I/O", List.of(Topic.IO_TRANSFERS), StallRules::transfers),
            new Rule("unclosed-handle", "Handles never closed", List.of(Topic.HANDLES), TraceRules::unclosedHandles),
            new Rule("jvmti-failure", "Failing JVMTI calls", List.of(Topic.AGENT_CALLS), TraceRules::failedAgentCalls),
            new Rule(LimitRules.THROTTLED, "CPU throttling", List.of(Topic.CPU_THROTTLING), LimitRules::throttling),
            new Rule("code-cache-full", "A full code cache", List.of(Topic.CODE_CACHE), LimitRules::codeCache),
            new Rule("thread-growth", "Threads that only grow", List.of(Topic.THREAD_COUNTS), GrowthRules::threads),
            new Rule("class-growth", "Classes that only grow", List.of(Topic.CLASS_COUNTS), GrowthRules::classes),
            new Rule("data-loss", "Data loss", List.of(), LossRules::lostData),
            new Rule(
                    "truncated-stacks",
                    "Truncated stacks",
                    List.of(Topic.CPU_SAMPLES, Topic.WALL_SAMPLES),
                    LossRules::truncatedStacks));

    private static final Comparator<Finding> RANK = Comparator.comparing(Finding::severity)
            .thenComparing(Finding::recorded)
            .thenComparingLong(Finding::costNanos)
            .reversed();

    private Findings() {}

    /** With clock times in the system's zone. */
    public static List<Finding> of(Scope scope) {
        return of(scope, TextOptions.masked(ZoneId.systemDefault()));
    }

    /** The most severe first, among those the costliest, and "not recorded" last. */
    public static List<Finding> of(Scope scope, TextOptions options) {
        return scope.cached(Ranked.class, options, _ -> check(scope, options)).findings();
    }

    private static Ranked check(Scope scope, TextOptions options) {
        if (!scope.range()
                .touches(
                        scope.recording().span().startNanos(),
                        scope.recording().span().endNanos())) {
            return new Ranked(List.of());
        }
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : RULES) {
            Cancellation.check();
            findings.addAll(rule.apply(scope, options));
        }
        List<Finding> uncharged = List.copyOf(findings);
        findings.replaceAll(finding -> LeakRules.charged(finding, uncharged, scope));
        findings.removeIf(finding -> LeakRules.explains(finding, scope));
        // Rules that share their subject say only once that it was not recorded.
        Set<String> unrecorded = new HashSet<>();
        findings.removeIf(finding -> !finding.recorded() && !unrecorded.add(finding.title()));
        findings.sort(RANK);
        List<Finding> related = ExceptionRules.relate(findings, scope, options);
        List<Finding> ranked = new ArrayList<>(
                LimitRules.stallBeforeThrottling(related.stream().sorted(RANK).toList(), scope));
        if (!ranked.isEmpty() && ranked.getFirst().recorded()) {
            Gaps.unread(scope).ifPresent(gap -> ranked.set(0, ranked.getFirst().followedBy(gap)));
        }
        return new Ranked(List.copyOf(ranked));
    }

    /** What stands in place of a first finding when there is none. It is an all-clear only if everything was read. */
    public static String withoutFinding(Scope scope) {
        return Gaps.emptiness(scope)
                .map(reason -> "Cannot tell: " + reason + ".")
                .or(() -> Gaps.unread(scope).map(gap -> gap + " No rule found a problem in the rest."))
                .orElse("No rule found a problem in what was recorded.");
    }

    /** Whether the scope selects nothing that was recorded. */
    public static boolean isEmpty(Scope scope) {
        return Gaps.emptiness(scope).isPresent();
    }

    private record Ranked(List<Finding> findings) {}
}
