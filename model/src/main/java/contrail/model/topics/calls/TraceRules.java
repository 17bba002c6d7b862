package contrail.model.topics.calls;

import static contrail.model.rules.Finding.Severity.WARNING;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.facts.Handles;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.rules.Rule;
import contrail.model.topics.io.InputOutput;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What only a trace shows. */
public final class TraceRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                    "unclosed-handle",
                    "Handles never closed",
                    "A traced file or socket is still open when the trace ends.",
                    TraceRules::unclosedHandles,
                    Topic.HANDLES),
            Rule.of(
                    "jvmti-failure",
                    "Failing JVMTI calls",
                    "A JVMTI call returns an error.",
                    TraceRules::failedAgentCalls,
                    Topic.AGENT_CALLS));

    private TraceRules() {}

    static void unclosedHandles(Scope scope, Rule.Report report) {
        List<EventRef> open = InputOutput.of(scope).handles().stream()
                .filter(InputOutput::isStillOpen)
                .toList();
        if (!open.isEmpty()) {
            String targets = open.stream()
                    .map(handle -> Objects.requireNonNullElse(handle.text(Handles.TARGET), "unknown"))
                    .distinct()
                    .limit(3)
                    .collect(Collectors.joining(", "));
            report.add(
                    WARNING,
                    Units.count(open.size(), "handle") + " not closed by the end of the trace",
                    "Among them: " + targets + ". Each is a leak, or was still in use.",
                    scope.with(ThreadFilter.of(open.stream().mapToInt(EventRef::thread))));
        }
    }

    static void failedAgentCalls(Scope scope, Rule.Report report) {
        AgentResults.of(scope).stream()
                .filter(AgentResults::failed)
                .limit(5)
                .forEach(results -> report.add(
                        WARNING,
                        results.function() + " failed " + Units.count(results.calls(), "time") + " with "
                                + results.result(),
                        Objects.requireNonNullElse(results.explanation(), "The trace gives no more than the result."),
                        scope.with(ThreadFilter.of(results.table().thread(results.firstRow())))));
    }
}
