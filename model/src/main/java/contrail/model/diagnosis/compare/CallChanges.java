package contrail.model.diagnosis.compare;

import contrail.model.data.facts.Calls;
import contrail.model.data.facts.MethodTimings;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Method;
import contrail.model.topics.calls.MethodTimes;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;

/** The time in traced and timed methods. A traced method counts without the traced methods that it calls. */
final class CallChanges {
    private CallChanges() {}

    static List<Change> between(Sides sides, RateJudge judge) {
        if (!sides.bothRecorded(Topic.CALLS)) {
            return List.of();
        }
        Tally before = tally(sides.before());
        Tally after = tally(sides.after());
        boolean dropped = before.names().retainAll(after.names());
        dropped |= after.names().retainAll(before.names());
        if (dropped) {
            sides.notCompared("Methods with calls in only one run", "the other may not have traced them");
        }
        return judge.judge(ChangeTopic.CALLS, before, after);
    }

    private static Tally tally(Side side) {
        Tally tally = new Tally(side);
        for (Calls calls : side.facts().calls()) {
            EventTable table = calls.table();
            Int2ObjectOpenHashMap<Series> byMethod = new Int2ObjectOpenHashMap<>();
            side.scope().forEachRow(table, row -> {
                if (calls.isComplete(row)) {
                    Series series = byMethod.computeIfAbsent(
                            calls.method().getInt(row),
                            (int id) -> tally.of(item(table.symbols().text(id, "unknown"))));
                    side.spread(series, table.start(row), table.end(row), (double)
                            Math.max(0, calls.selfNanos().get(row)));
                }
            });
        }
        if (!side.facts().all(MethodTimings.KEY).isEmpty()) {
            MethodTimes.of(side.scope()).stream()
                    .filter(method -> method.isTimed() && method.hasTotal())
                    .forEach(method -> addEvenly(side, tally.of(item(method.name())), method));
        }
        return tally;
    }

    /** The JVM's running totals are read too seldom to show a variation, so only that of counting the calls is allowed for. */
    private static void addEvenly(Side side, Series series, MethodTimes method) {
        double perNano = method.totalNanos() / (double) side.range().lengthNanos();
        for (int slice = 0; slice < side.slices(); slice++) {
            series.addUncounted(slice, perNano * side.slice(slice).lengthNanos());
        }
        series.countEvents((double) method.calls(), method.totalNanos() / (double) method.calls());
    }

    private static Item item(String qualifiedName) {
        String name = StableNames.method(qualifiedName);
        int dot = name.lastIndexOf('.');
        return new Item(name, new Method(name.substring(0, Math.max(0, dot)), name.substring(dot + 1), ""), List.of());
    }
}
