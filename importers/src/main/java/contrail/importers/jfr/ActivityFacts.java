package contrail.importers.jfr;

import contrail.model.facts.Activities;
import contrail.model.facts.Calls;
import contrail.model.facts.Facts;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.Field;
import contrail.model.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What is drawn under a thread: the application's own events, pinning and timed calls. */
final class ActivityFacts {
    private static final Pattern BUILT_IN = Pattern.compile(
            "(jdk|profiler|datadog)\\..*|http://www\\.oracle\\.com/(hotspot|jrockit)/.*|org\\.openjdk\\.jmc\\..*");

    private ActivityFacts() {}

    static void add(RunTables tables, Facts.Builder facts) {
        tables.byName().forEach((name, table) -> {
            if (!BUILT_IN.matcher(name).matches()) {
                facts.add(new Activities(Activities.Kind.APPLICATION, table, Column.constant(table.size(), 0)));
            }
        });
        EventTable pinned = tables.get("jdk.VirtualThreadPinned");
        facts.add(new Activities(Activities.Kind.PINNED, pinned, pinned.column("pinnedReason", Field.Type.TEXT)));
        facts.add(Calls.of(calls(tables.get("jdk.MethodTrace"))));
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
