package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.meaning.TraceOptions;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.MethodTimings;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The calls that JDK 25 times when it is told to trace methods. */
final class CallTopic {
    private static final String ADVICE =
            "On JDK 25, record with -XX:StartFlightRecording:method-trace=com.example.Type (method-timing for totals only).";
    private static final String OPENJ9_ADVICE = "Trace with " + TraceOptions.CALLS + ".";

    private static final String TOTALS =
            "For timed methods the JVM keeps only running totals. They span the readings around the selection, count recursion at each level, and are left out when threads are chosen.";

    private CallTopic() {}

    static Coverage extract(Run run, Facts.Builder facts) {
        EventTable calls = calls(run.tables().get("jdk.MethodTrace"));
        facts.add(Calls.of(calls));
        EventTable timed = run.tables().get("jdk.MethodTiming");
        facts.add(new MethodTimings(
                timed,
                timed.column("method", Field.Type.TEXT),
                RunTables.numbers(timed, "invocations"),
                timed.column("average", Field.Type.DURATION),
                timed.column("maximum", Field.Type.DURATION)));
        String advice = run.tables().openJ9() ? OPENJ9_ADVICE : ADVICE;
        return new Coverage(
                calls.size() > 0 || timed.size() > 0, 0, advice, timed.size() > 0 ? List.of(TOTALS) : List.of());
    }

    /** Each event is a whole call, so nesting follows from the times. */
    private static EventTable calls(EventTable traced) {
        int[] order = IntStream.range(0, traced.size()).toArray();
        IntArrays.mergeSort(
                order,
                (a, b) -> traced.start(a) != traced.start(b)
                        ? Long.compare(traced.start(a), traced.start(b))
                        : Long.compare(traced.duration(b), traced.duration(a)));
        int[] depths = new int[order.length];
        long[] inner = new long[order.length];
        Map<Integer, IntArrayList> open = new HashMap<>();
        for (int row : order) {
            IntArrayList callers = open.computeIfAbsent(traced.thread(row), _ -> new IntArrayList());
            while (!callers.isEmpty() && traced.end(callers.topInt()) < traced.end(row)) {
                callers.popInt();
            }
            if (!callers.isEmpty()) {
                inner[callers.topInt()] += traced.duration(row);
            }
            depths[row] = callers.size();
            callers.push(row);
        }
        Column methods = traced.column("method", Field.Type.TEXT);
        TableBuilder calls = new TableBuilder(Calls.TYPE, traced.symbols());
        for (int row : order) {
            calls.add(traced.start(row), traced.duration(row), traced.thread(row), traced.stack(row))
                    .set(Calls.METHOD, methods.get(row))
                    .set(Calls.DEPTH, depths[row])
                    .set(Calls.SELF, traced.duration(row) - inner[row]);
        }
        return calls.build();
    }
}
