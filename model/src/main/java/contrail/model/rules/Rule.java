package contrail.model.rules;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Origin;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A check, the data that it needs, and what can follow from its findings.
 *
 * @param subject what it checks, as in "Lock contention"
 * @param description when it fires, in sentences for the manual
 * @param needs if there are some and none is recorded, a rule that finds nothing answers "not recorded"
 * @param explains whether the first finding, which is this rule's, caused the second
 * @param isBackground whether what it finds tends to go on all the time, so that it does not outrank a stall that it did not cause
 */
public record Rule(
        String id,
        String subject,
        String description,
        List<Topic> needs,
        BiConsumer<Scope, Report> check,
        BiPredicate<Finding, Finding> explains,
        boolean isBackground) {
    public static Rule of(
            String id, String subject, String description, BiConsumer<Scope, Report> check, Topic... needs) {
        return new Rule(id, subject, description, List.of(needs), check, (_, _) -> false, false);
    }

    public Rule explaining(BiPredicate<Finding, Finding> relation) {
        return new Rule(id, subject, description, needs, check, relation, isBackground);
    }

    public Rule asBackground() {
        return new Rule(id, subject, description, needs, check, explains, true);
    }

    /** What a finding has cost, and where. */
    public record Loss(
            long nanos,
            List<Frame> stack,
            List<Frame> holderStack,
            @Nullable StallId stall) {
        public static final Loss NONE = of(0, List.of());

        public static Loss of(long nanos, List<Frame> stack) {
            return new Loss(nanos, stack, List.of(), null);
        }

        public static Loss of(long nanos, Stalls stalls, Stall stall) {
            List<Cause> holders = stalls.chain(stall).stream()
                    .flatMap(link -> link.mainCause().stream())
                    .toList();
            return new Loss(
                    nanos,
                    stall.stack(),
                    holders.isEmpty() ? List.of() : holders.getLast().stack(),
                    stall.id());
        }
    }

    /** Where a check puts what it finds. */
    public final class Report {
        private final List<Finding> findings = new ArrayList<>();
        private final Scope selection;
        private final @Nullable Topic topic;
        private final TextOptions options;
        private Record facts = new Finding.NoFacts();
        private String advice = "";
        private boolean hasEnded;

        private Report(Scope selection, @Nullable Topic topic, TextOptions options) {
            this.selection = selection;
            this.topic = topic;
            this.options = options;
        }

        public TextOptions options() {
            return options;
        }

        /** Gives the figures of the findings that are added next. */
        public Report about(Record figures) {
            facts = figures;
            return this;
        }

        /** Says what to change about the next finding. */
        public Report advising(String sentences) {
            advice = sentences;
            return this;
        }

        /** Says whether the next finding is known to be over, however near the end it lies. */
        public Report ended(boolean isKnown) {
            hasEnded = isKnown;
            return this;
        }

        public void add(Finding.Severity severity, String title, String detail, Scope evidence) {
            add(severity, title, detail, evidence, Loss.NONE);
        }

        public void add(Finding.Severity severity, String title, String detail, Scope evidence, Loss loss) {
            Status status =
                    facts instanceof Status.Permanent permanent ? permanent.status() : Status.of(evidence, selection);
            findings.add(new Finding(
                    id,
                    severity,
                    options.shown(title),
                    options.shown(detail),
                    true,
                    topic,
                    evidence,
                    loss.nanos,
                    loss.stack,
                    loss.holderStack,
                    loss.stall,
                    facts,
                    List.of(),
                    hasEnded ? Status.OVER : status,
                    options.shown(advice)));
            advice = "";
            hasEnded = false;
        }
    }

    public List<Finding> apply(Scope scope, TextOptions options) {
        Optional<Topic> recorded = needs.stream()
                .filter(need -> scope.facts().coverage(need).recorded())
                .findFirst();
        Report report =
                new Report(scope, recorded.or(() -> needs.stream().findFirst()).orElse(null), options);
        check.accept(scope, report);
        if (report.findings.isEmpty() && recorded.isEmpty() && couldBeRecorded(scope)) {
            String advice = scope.facts().coverage(needs.getFirst()).advice();
            return List.of(Finding.plain(
                    id, Finding.Severity.INFO, subject + ": not recorded", advice, false, needs.getFirst(), scope, 0));
        }
        return report.findings;
    }

    /** Dumps hold what they hold, and so does a VM that lacks the events. */
    private boolean couldBeRecorded(Scope scope) {
        return scope.recording().origin().kind() != Origin.Kind.THREAD_DUMP
                && needs.stream().anyMatch(need -> scope.facts().coverage(need).isPossible());
    }
}
