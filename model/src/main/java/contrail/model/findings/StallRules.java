package contrail.model.findings;

import contrail.model.Scope;
import contrail.model.stalls.DumpCrowd;
import contrail.model.stalls.Stall;
import contrail.model.stalls.Stalls;
import contrail.model.stalls.Story;
import contrail.model.waits.StallKind;
import contrail.model.wording.StallWording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Waits in the middle of work. Each {@link Story} is one finding, under the rule for what its waiters waited for. */
final class StallRules {
    private static final int MOST_STORIES = 6;
    private static final int MOST_OTHER_CAUSES = 2;
    private static final int MOST_OTHER_STALLS = 3;
    private static final double LEAST_MENTIONED_SHARE = 0.1;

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

    static void locks(Scope scope, Rule.Report report) {
        tell(
                scope,
                report,
                stall -> !isUnfinished(stall, scope)
                        && (stall.kind() == StallKind.MONITOR || stall.kind() == StallKind.LOCK));
    }

    static void pools(Scope scope, Rule.Report report) {
        tell(scope, report, stall -> !isUnfinished(stall, scope) && stall.kind() == StallKind.POOL);
    }

    static void transfers(Scope scope, Rule.Report report) {
        tell(scope, report, stall -> !isUnfinished(stall, scope) && stall.kind() == StallKind.IO);
    }

    static void others(Scope scope, Rule.Report report) {
        Set<StallKind> kinds = EnumSet.of(StallKind.FUTURE, StallKind.CLASS_INIT, StallKind.SLEEP, StallKind.OTHER);
        tell(scope, report, stall -> !isUnfinished(stall, scope) && kinds.contains(stall.kind()));
    }

    static void unfinished(Scope scope, Rule.Report report) {
        tell(scope, report, stall -> isUnfinished(stall, scope));
    }

    /** The stories that are worth a finding: the warnings and then the notes, each by cost. */
    static List<Told> stories(Scope scope) {
        return scope.cached(
                        Stories.class,
                        _ -> new Stories(Story.of(Stalls.of(scope)).stream()
                                .flatMap(story -> judge(story, scope).stream())
                                .toList()))
                .withFewNotes();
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

        return warning.or(() -> stalls.stream()
                .filter(stall -> Alarm.isWorthALook(stall, scope))
                .findFirst()
                .map(lead -> new Told(story, lead, Finding.Severity.INFO)));
    }

    private static void tell(Scope scope, Rule.Report report, Predicate<Stall> isOurs) {
        Stalls stalls = Stalls.of(scope);
        StallWording wording = new StallWording(stalls, report.options());
        Optional<Stall> hiddenQueue = VirtualRules.hiddenQueue(scope);
        for (Told told : stories(scope)) {
            Stall lead = told.lead;
            if (isOurs.test(lead) && !hiddenQueue.equals(Optional.of(lead))) {
                Rule.Loss loss = Rule.Loss.of(told.story.costNanos(), stalls, lead);
                report.add(
                        told.severity,
                        wording.verdict(lead),
                        detail(told, stalls, wording),
                        stalls.evidence(lead),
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
}
