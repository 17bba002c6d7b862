package contrail.model.findings;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.facts.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs every rule. */
public final class Findings {
    private static final List<Rule> RULES = List.of(
            new Rule("deadlock", "Deadlocks", List.of(Topic.THREAD_DUMPS), LockRules::deadlock),
            new Rule("unfinished-wait", "Waits that never ended", List.of(Topic.THREAD_DUMPS), LockRules::unfinished),
            new Rule(
                    "lock-contention",
                    "Lock contention",
                    List.of(Topic.MONITOR_ENTERS, Topic.PARKS),
                    LockRules::contention),
            new Rule("cpu-saturation", "CPU saturation", List.of(Topic.CPU_LOAD), CpuRules::saturation),
            new Rule("busy-thread", "CPU load per thread", List.of(Topic.THREAD_LOAD), CpuRules::busyThread),
            new Rule("long-pause", "GC pauses and safepoints", List.of(Topic.PAUSES), StallRules::longPauses),
            new Rule("pinned-virtual-thread", "Pinned virtual threads", List.of(Topic.PINNING), StallRules::pinning),
            new Rule("slow-io", "Slow I/O", List.of(Topic.IO_TRANSFERS), StallRules::slowTransfers),
            new Rule("unclosed-handle", "Handles never closed", List.of(Topic.HANDLES), TraceRules::unclosedHandles),
            new Rule("jvmti-failure", "Failing JVMTI calls", List.of(Topic.AGENT_CALLS), TraceRules::failedAgentCalls),
            new Rule("data-loss", "Data loss", List.of(), LossRules::lostData),
            new Rule(
                    "truncated-stacks",
                    "Truncated stacks",
                    List.of(Topic.CPU_SAMPLES, Topic.WALL_SAMPLES),
                    LossRules::truncatedStacks));

    private Findings() {}

    /** The most severe first, and "not recorded" last. */
    public static List<Finding> of(Scope scope) {
        return scope.cached(Ranked.class, Findings::check).findings();
    }

    private static Ranked check(Scope scope) {
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : RULES) {
            Cancellation.check();
            findings.addAll(rule.apply(scope));
        }
        findings.sort(Comparator.comparing(Finding::severity)
                .thenComparing(Finding::recorded)
                .reversed());
        return new Ranked(List.copyOf(findings));
    }

    private record Ranked(List<Finding> findings) {}
}
