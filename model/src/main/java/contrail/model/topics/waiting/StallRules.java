package contrail.model.topics.waiting;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Method;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.DumpCrowd;
import contrail.model.threads.stalls.Incident;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.Story;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StallAdvice;
import contrail.model.threads.wording.StallWording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Waits in the middle of work. Each {@link Story} is one finding, under the rule for what its waiters waited for. */
public final class StallRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                    "unfinished-wait",
                    "Waits that never ended",
                    "A stall shows mainly in thread dumps, because its waits have not ended.",
                    (scope, report) -> tell(scope, report, true, StallKind.values()),
                    Topic.THREAD_DUMPS),
            Rule.of(
                    "lock-contention",
                    "Lock contention",
                    "Threads stall on a monitor or a java.util.concurrent lock.",
                    (scope, report) -> tell(scope, report, false, StallKind.MONITOR, StallKind.LOCK),
                    Topic.MONITOR_ENTERS,
                    Topic.PARKS),
            Rule.of(
                    "pool-wait",
                    "Waits for pools",
                    "Threads stall on a connection, a pooled object, a permit or an item from a queue.",
                    (scope, report) -> tell(scope, report, false, StallKind.POOL),
                    Topic.PARKS,
                    Topic.MONITOR_WAITS),
            Rule.of(
                            "stalled-work",
                            "Waits for tasks and queues",
                            "Threads stall on a future, a latch, a cache load, a full queue, a class being initialised, a signal, a sleep, a retry or direct buffer memory.",
                            (scope, report) -> tell(
                                    scope,
                                    report,
                                    false,
                                    StallKind.FUTURE,
                                    StallKind.CLASS_INIT,
                                    StallKind.SLEEP,
                                    StallKind.OTHER),
                            Topic.PARKS,
                            Topic.MONITOR_WAITS,
                            Topic.SLEEPS)
                    .explaining(StallRules::hitsALimit),
            Rule.of(
                    "slow-io",
                    "Slow I/O",
                    "Threads stall on a peer or a disk.",
                    (scope, report) -> tell(scope, report, false, StallKind.IO),
                    Topic.IO_TRANSFERS));

    private static final int MOST_STORIES = 6;
    private static final int MOST_OTHER_CAUSES = 2;
    private static final int MOST_OTHER_STALLS = 3;
    private static final double LEAST_MENTIONED_SHARE = 0.1;

    /** The figures of the stall that a story is told from. */
    record Figures(
            StallKind kind,
            String resource,
            @Nullable Method site,
            int threads,
            long stalledNanos,
            long typicalNanos,
            long longestNanos,
            @Nullable String holder,
            @Nullable Method holderSite,
            boolean inferred) {
        static Figures of(Stall stall, StallWording wording) {
            Incident incident = stall.incident();
            Optional<Cause> cause = stall.mainCause();
            return new Figures(
                    stall.kind(),
                    ResourceWording.of(stall.resource()),
                    StallWording.site(stall),
                    incident.threadCount(),
                    incident.nanos(),
                    incident.whole().typicalNanos(),
                    incident.whole().longestNanos(),
                    cause.map(wording::holder).orElse(null),
                    cause.map(Cause::site).orElse(null),
                    cause.filter(Cause::isInferred).isPresent());
        }
    }

    /** A story with the stall that it is told from. */
    record Told(Story story, Stall lead, Finding.Severity severity) {}

    private record Stories(List<Told> all) {
        /** Every warning is told. Notes fill the places that are left. */
        List<Told> withFewNotes() {
            long warnings = all.stream()
                    .filter(told -> told.severity != Finding.Severity.INFO)
                    .count();
            return all.stream()
                    .sorted(Comparator.comparing(Told::severity).reversed())
                    .limit(Math.max(MOST_STORIES, warnings))
                    .toList();
        }
    }

    private StallRules() {}

    /** The stories that are worth a finding: the warnings and then the notes, each by cost. */
    static List<Told> stories(Scope scope) {
        return scope.cached(
                        Stories.class,
                        _ -> new Stories(Story.of(Stalls.of(scope)).stream()
                                .flatMap(story -> judge(story, scope).stream())
                                .toList()))
                .withFewNotes();
    }

    /** The stalls that warnings are told from. */
    public static List<Stall> warnings(Scope scope) {
        return stories(scope).stream()
                .filter(told -> told.severity != Finding.Severity.INFO)
                .map(Told::lead)
                .toList();
    }

    /** Where each dump of a series shows other threads waiting, the waits did end. */
    private static boolean isUnfinished(Stall stall, Scope scope) {
        return stall.isFromDumps()
                && stall.hasLength()
                && DumpCrowd.of(stall, scope.recording())
                        .filter(crowd -> crowd.stuck() == 0)
                        .isEmpty();
    }

    private static Optional<Told> judge(Story story, Scope scope) {
        List<Stall> stalls = story.stalls();
        Optional<Told> warning = stalls.stream()
                .filter(stall -> Alarm.isRaised(stall, scope))
                .findFirst()
                .map(lead -> new Told(story, lead, Finding.Severity.WARNING));

        return warning.or(() -> Optional.of(new Told(story, stalls.getFirst(), Finding.Severity.WARNING))
                        .filter(_ -> Alarm.isRaisedTogether(story, scope)))
                .or(() -> stalls.stream()
                        .filter(stall -> Alarm.isWorthALook(stall, scope))
                        .findFirst()
                        .map(lead -> new Told(story, lead, Finding.Severity.INFO)));
    }

    private static void tell(Scope scope, Rule.Report report, boolean unfinished, StallKind... kinds) {
        Stalls stalls = Stalls.of(scope);
        StallWording wording = new StallWording(stalls, report.options());
        Optional<Stall> hiddenQueue = VirtualRules.hiddenQueue(scope);
        for (Told told : stories(scope)) {
            Stall lead = told.lead;
            boolean isRelapse = told.severity == Finding.Severity.INFO
                    && warnings(scope).stream().anyMatch(first -> Relapse.continues(lead, first));
            if (!isRelapse
                    && isUnfinished(lead, scope) == unfinished
                    && List.of(kinds).contains(lead.kind())
                    && !hiddenQueue.equals(Optional.of(lead))) {
                Rule.Loss loss = Rule.Loss.of(told.story.costNanos(), stalls, lead);
                report.about(Figures.of(lead, wording))
                        .advising(told.severity == Finding.Severity.INFO ? "" : StallAdvice.of(lead, stalls))
                        .add(
                                told.severity,
                                wording.verdict(lead) + Relapse.sentence(lead, scope, report.options()),
                                detail(told, stalls, wording),
                                Relapse.evidence(lead, scope),
                                loss);
            }
        }
    }

    private static String detail(Told told, Stalls stalls, StallWording wording) {
        Stall lead = told.lead;
        List<String> sentences = new ArrayList<>(wording.background(lead));
        for (Stall link : stalls.chain(lead)) {
            link.mainCause().ifPresent(cause -> sentences.add(wording.support(cause)));
        }
        lead.causes().stream()
                .filter(cause -> cause.isKnown()
                        && cause.share() >= LEAST_MENTIONED_SHARE
                        && !lead.mainCause().equals(Optional.of(cause)))
                .limit(MOST_OTHER_CAUSES)
                .forEach(cause -> sentences.add(wording.alsoHeld(cause)));
        told.story.stalls().stream()
                .filter(other -> !stalls.chain(lead).contains(other)
                        && other.stalledNanos() >= LEAST_MENTIONED_SHARE * lead.stalledNanos())
                .limit(MOST_OTHER_STALLS)
                .forEach(other -> sentences.add("Related: " + wording.waiting(other)));
        return sentences.stream().distinct().collect(Collectors.joining(" "));
    }

    /** Each direct buffer that does not fit asks for a full collection, which slows whatever else goes on. */
    private static boolean hitsALimit(Finding cause, Finding effect) {
        return cause.stall() instanceof StallId stall
                && stall.resource().type() == Resource.Type.DIRECT_MEMORY
                && cause.severity() != Finding.Severity.INFO
                && cause.overlaps(effect);
    }

    /** Whether the first finding's threads wait for a thread that is not known, and began to as the second's began their work. */
    public static boolean mayWaitFor(Finding stall, Finding work) {
        TimeRange waiting = stall.evidence().recordedRange();
        TimeRange working = work.evidence().recordedRange();
        return stall.facts() instanceof Figures figures
                && figures.kind.hasHolder()
                && figures.holder == null
                && 2 * waiting.overlapNanos(working) > waiting.union(working).lengthNanos()
                && work.evidence().threadIds().noneMatch(stall.evidence().threads()::includes);
    }
}
