package contrail.model.findings;

import contrail.model.Scope;
import contrail.model.facts.Topic;
import contrail.model.stalls.StallId;
import contrail.model.table.Frame;
import java.util.List;
import java.util.Locale;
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
        @Nullable StallId stall) {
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

    /** Returns it with one more sentence in its title. */
    Finding followedBy(String sentence) {
        String both = title + (title.endsWith(".") ? " " : ". ") + sentence;
        return new Finding(
                rule, severity, both, detail, recorded, topic, evidence, costNanos, stack, holderStack, stall);
    }
}
