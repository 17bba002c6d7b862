package contrail.model.calls;

import contrail.model.Scope;
import contrail.model.facts.AgentCalls;
import contrail.model.table.EventTable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How often a JVMTI function gave one result.
 *
 * @param result null if the exit was not traced
 * @param table with {@code firstRow}, the first such call
 */
public record AgentResults(String function, @Nullable String result, int calls, EventTable table, int firstRow) {
    /** Most calls first. */
    public static List<AgentResults> of(Scope scope) {
        Map<String, AgentResults> results = new TreeMap<>();
        for (AgentCalls some : scope.facts().agentCalls()) {
            EventTable table = some.table();
            scope.forEachRow(table, row -> {
                AgentResults one = new AgentResults(
                        Objects.requireNonNullElse(table.text(AgentCalls.FUNCTION.name(), row), "unknown"),
                        table.text(AgentCalls.RESULT.name(), row),
                        1,
                        table,
                        row);
                results.merge(
                        one.function + " " + one.result,
                        one,
                        (sum, _) -> new AgentResults(sum.function, sum.result, sum.calls + 1, sum.table, sum.firstRow));
            });
        }
        return results.values().stream()
                .sorted(Comparator.comparingInt(AgentResults::calls).reversed())
                .toList();
    }

    public boolean failed() {
        return result != null && !result.equals(AgentCalls.SUCCESS);
    }

    public @Nullable String explanation() {
        return table.text(AgentCalls.EXPLANATION.name(), firstRow);
    }
}
