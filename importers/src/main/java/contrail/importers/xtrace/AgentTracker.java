package contrail.importers.xtrace;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.facts.AgentCalls;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Facts;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Pairs the entries and exits of JVMTI functions on the calling thread. */
final class AgentTracker {
    private static final Pattern LINE =
            Pattern.compile("(?:jvmti)?(?<function>\\w+)(?: env=| returning (?<result>\\d{1,9})\\b)");

    private record Call(int thread, String function) {}

    private final TableBuilder calls;
    private final Map<Call, Tracepoint.Seen> open = new LinkedHashMap<>();

    AgentTracker(Symbols symbols) {
        calls = new TableBuilder(AgentCalls.TYPE, symbols);
    }

    void accept(Tracepoint point) {
        point.match(LINE).ifPresent(match -> {
            String function = match.group("function");
            Call key = new Call(point.thread(), function);
            Tracepoint.Seen entry = open.remove(key);
            if (match.group("result") == null) {
                if (entry != null) {
                    unfinished(entry, function, point.nanos());
                }
                open.put(key, point.seen());
            } else {
                int code = Integer.parseInt(match.group("result"));
                requireNonNullElse(entry, point.seen())
                        .addTo(calls, point.nanos())
                        .set(AgentCalls.FUNCTION, function)
                        .set(AgentCalls.RESULT, JvmtiErrors.name(code))
                        .set(AgentCalls.EXPLANATION, JvmtiErrors.explain(function, code))
                        .set(Calls.NO_ENTRY, entry == null ? 1 : 0);
            }
        });
    }

    void finish(long logEndNanos, Facts.Builder facts) {
        open.forEach((key, entry) -> unfinished(entry, key.function, logEndNanos));
        facts.add(new AgentCalls(calls.build()));
    }

    private void unfinished(Tracepoint.Seen entry, String function, long endNanos) {
        entry.addTo(calls, endNanos).set(AgentCalls.FUNCTION, function).set(Calls.NO_EXIT, 1);
    }
}
