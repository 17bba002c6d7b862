package contrail.model.findings;

import contrail.model.Scope;
import contrail.model.facts.Topic;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one rule found.
 *
 * @param recorded false if the rule could not run because its data was not recorded
 * @param topic what the evidence is about, which decides the view that shows it; null for damage to the file
 * @param evidence the time and threads to select
 */
public record Finding(
        String rule,
        Severity severity,
        String title,
        String detail,
        boolean recorded,
        @Nullable Topic topic,
        Scope evidence) {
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
}
