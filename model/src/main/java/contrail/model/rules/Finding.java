package contrail.model.rules;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.threads.stalls.StallId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one rule found.
 *
 * @param recorded false if the rule could not run because its data was not recorded
 * @param topic what the evidence is about, which decides the view that shows it; null for damage to the file
 * @param evidence the time and threads to select
 * @param costNanos the thread time that was lost, which ranks findings of one severity; 0 where that has no meaning
 * @param stack where it happened, innermost first; may be empty
 * @param holderStack likewise, of the holder at the end of the chain
 * @param stall the stall that it is about, if any
 * @param facts its figures, in a record of its rule's own type. Other rules and JSON read these, and never its sentences
 * @param advice what to change, as far as the figures show it; may be empty
 * @param explains the rules of the findings that follow from this one
 */
public record Finding(
        String rule,
        Severity severity,
        String title,
        String detail,
        boolean recorded,
        @Nullable Topic topic,
        Scope evidence,
        long costNanos,
        List<Frame> stack,
        List<Frame> holderStack,
        @Nullable StallId stall,
        Record facts,
        List<String> explains,
        Status status,
        String advice) {
    /** For a finding that has no figures of its own. */
    public record NoFacts() {}

    /** For a finding that no rule made, or whose rule could not run. */
    public static Finding plain(
            String rule,
            Severity severity,
            String title,
            String detail,
            boolean recorded,
            @Nullable Topic topic,
            Scope evidence,
            long costNanos) {
        return new Finding(
                rule,
                severity,
                title,
                detail,
                recorded,
                topic,
                evidence,
                costNanos,
                List.of(),
                List.of(),
                null,
                new NoFacts(),
                List.of(),
                Status.UNKNOWN,
                "");
    }

    /** In rising order. */
    public enum Severity {
        INFO,
        WARNING,
        CRITICAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a finding is about, without its figures. It is the same in the next snapshot. */
    public record Subject(String rule, @Nullable StallId stall) {}

    public Subject subject() {
        return new Subject(rule, stall);
    }

    public boolean overlaps(Finding other) {
        TimeRange theirs = other.evidence.recordedRange();
        return evidence.range().touches(theirs);
    }

    /** Returns it with more sentences behind its title and its detail. Either may be empty. */
    public Finding followedBy(String inTitle, String inDetail) {
        String both = inTitle.isEmpty() ? title : title.replaceFirst("\\.?$", ". ") + inTitle;
        return with(severity, both, (detail + " " + inDetail).strip(), explains);
    }

    /** The evidence and the advice, for a place that has room for one paragraph. */
    public String explanation() {
        return (evidenceInWords() + " " + advice).strip();
    }

    /** The detail as people read it. A warning that is still going says so in its title, and any other status stands here. */
    public String evidenceInWords() {
        boolean hasNoEnd = severity == Severity.INFO && stall == null && evidence.isWholeTime();
        boolean isStatusTold =
                !recorded || hasNoEnd || facts instanceof Status.Permanent || title.contains(status.sentence());
        return (isStatusTold ? detail : detail + " " + status.sentence()).strip();
    }

    /** A cause is as severe as the worst that follows from it. */
    public Finding explaining(List<Finding> effects) {
        Severity worst = effects.stream()
                .map(Finding::severity)
                .reduce(severity, BinaryOperator.maxBy(Comparator.naturalOrder()));
        List<String> rules = effects.stream().map(Finding::rule).distinct().toList();
        return with(worst, title, detail, rules);
    }

    private Finding with(Severity newSeverity, String newTitle, String newDetail, List<String> effects) {
        return new Finding(
                rule,
                newSeverity,
                newTitle,
                newDetail,
                recorded,
                topic,
                evidence,
                costNanos,
                stack,
                holderStack,
                stall,
                facts,
                effects,
                status,
                advice);
    }
}
