package contrail.model.findings;

import contrail.model.Scope;
import contrail.model.facts.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A check, and the data that it needs.
 *
 * @param subject what it checks, as in "Lock contention"
 * @param needs the rule runs if any of these is recorded, or if there are none
 */
record Rule(String id, String subject, List<Topic> needs, BiConsumer<Scope, Report> check) {
    /** Where a check puts what it finds. */
    interface Report {
        void add(Finding.Severity severity, String title, String detail, Scope evidence);
    }

    List<Finding> apply(Scope scope) {
        Topic topic = needs.stream()
                .filter(need -> scope.facts().coverage(need).recorded())
                .findFirst()
                .orElse(null);
        if (topic == null && !needs.isEmpty()) {
            return List.of(new Finding(
                    id,
                    Finding.Severity.INFO,
                    subject + ": not recorded",
                    scope.facts().coverage(needs.getFirst()).advice(),
                    false,
                    needs.getFirst(),
                    scope));
        }
        List<Finding> findings = new ArrayList<>();
        check.accept(
                scope,
                (severity, title, detail, evidence) ->
                        findings.add(new Finding(id, severity, title, detail, true, topic, evidence)));
        return findings;
    }
}
