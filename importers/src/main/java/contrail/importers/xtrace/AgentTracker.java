package contrail.importers.xtrace;

import static java.util.Objects.requireNonNullElse;

import contrail.model.facts.AgentCalls;
import contrail.model.facts.Calls;
import contrail.model.facts.Facts;
import contrail.model.table.Symbols;
import contrail.model.table.TableBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Pairs the entries and exits of JVMTI functions on the calling thread. */
final class AgentTracker {
    private static final Pattern LINE = Pattern.compile("(?:jvmti)?(\\w+)(?: env=| returning (\\d{1,9})\\b)");

    private final TableBuilder calls;
    private final Map<List<Object>, Point.Seen> open = new LinkedHashMap<>();

    AgentTracker(Symbols symbols) {
        calls = new TableBuilder(AgentCalls.TYPE, symbols);
    }

    void accept(Point point) {
        point.match(LINE).ifPresent(match -> {
            String function = match.group(1);
            List<Object> key = List.of(point.thread(), function);
            Point.Seen entry = open.remove(key);
            if (match.group(2) == null) {
                if (entry != null) {
                    unfinished(entry, function, point.nanos());
                }
                open.put(key, point.seen());
            } else {
                int code = Integer.parseInt(match.group(2));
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
        open.forEach((key, entry) -> unfinished(entry, (String) key.get(1), logEndNanos));
        facts.add(new AgentCalls(calls.build()));
    }

    private void unfinished(Point.Seen entry, String function, long endNanos) {
        entry.addTo(calls, endNanos).set(AgentCalls.FUNCTION, function).set(Calls.NO_EXIT, 1);
    }
}
