package contrail.model.topics.calls;

import contrail.model.Scope;
import contrail.model.data.facts.AgentCalls;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How often a JVMTI function gave one result.
 *
 * @param result null if the exit was not traced
 * @param table with {@code firstRow}, the first such call
 */
public record AgentResults(String function, @Nullable String result, int calls, EventTable table, int firstRow) {
    private static final Comparator<AgentResults> MOST_CALLS_FIRST = Comparator.comparingInt(AgentResults::calls)
            .reversed()
            .thenComparing(AgentResults::function)
            .thenComparing(AgentResults::result, Comparator.nullsLast(Comparator.naturalOrder()));

    private record Outcome(String function, @Nullable String result) {}

    /** Most calls first. */
    public static List<AgentResults> of(Scope scope) {
        return scope.cached(AgentResults.class, AgentResults::rank);
    }

    private static List<AgentResults> rank(Scope scope) {
        Map<Outcome, AgentResults> results = new HashMap<>();
        for (AgentCalls agentCalls : scope.facts().agentCalls()) {
            EventTable table = agentCalls.table();
            scope.forEachRow(table, row -> {
                String function = Objects.requireNonNullElse(table.text(AgentCalls.FUNCTION.name(), row), "unknown");
                String result = table.text(AgentCalls.RESULT.name(), row);
                AgentResults first = new AgentResults(function, result, 1, table, row);
                results.merge(new Outcome(function, result), first, (earlier, _) -> earlier.plusOneCall());
            });
        }
        return results.values().stream().sorted(MOST_CALLS_FIRST).toList();
    }

    private AgentResults plusOneCall() {
        return new AgentResults(function, result, calls + 1, table, firstRow);
    }

    public EventRef first() {
        return new EventRef(table, firstRow);
    }

    public boolean failed() {
        return result != null && !result.equals(AgentCalls.SUCCESS);
    }

    public @Nullable String explanation() {
        return table.text(AgentCalls.EXPLANATION.name(), firstRow);
    }
}
