package contrail.model.diagnosis.compare;

import contrail.model.TimeRange;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.MethodTimings;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.PausedTime;
import contrail.model.topics.calls.MethodTimes;
import contrail.model.topics.exceptions.ExceptionRate;
import contrail.model.topics.exceptions.ThrowSite;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The figures that need no sampling and no waits: pauses, the heap, exceptions and traced calls. */
record CountedChanges(Sides sides, RateJudge judge, OwnPaths paths) {
    private static final int FEWEST_COLLECTIONS = 3;

    /** The pauses of the VM, which are of all threads. */
    List<Change> pauses() {
        if (!sides.bothRecorded(Topic.PAUSES)) {
            return List.of();
        }
        // Safepoints are often not recorded, and a run that records them always has some.
        boolean safepoints = sides.both(
                side -> side.facts().pauses().stream().anyMatch(pauses -> pauses.kind() == Pauses.Kind.SAFEPOINT));
        Limits limits = Limits.of(ChangeTopic.PAUSES)
                .withAmountsTimes(Processor.isMachineShared(sides) ? Limits.AMOUNTS_WHEN_SHARED : 1);
        return judge.judge(
                ChangeTopic.PAUSES, pauses(sides.before(), safepoints), pauses(sides.after(), safepoints), _ -> limits);
    }

    /** What the collector leaves in the heap. */
    List<Change> heap() {
        if (!sides.bothRecorded(Topic.COLLECTIONS)) {
            return List.of();
        }
        Optional<Estimate> before = heapAfterCollections(sides.before());
        Optional<Estimate> after = heapAfterCollections(sides.after());
        if (before.isEmpty() || after.isEmpty()) {
            return List.of();
        }
        double earlier = before.get().value();
        double later = after.get().value();
        Limits limits = Limits.of(ChangeTopic.HEAP);
        boolean real = limits.matters(earlier, later) && before.get().chanceOfDifference(after.get()) < Limits.RISK;
        return List.of(new Change(
                ChangeTopic.HEAP,
                Item.named("heap after collections"),
                earlier,
                later,
                real ? Verdict.ofRise(later - earlier) : Verdict.NOISE,
                before.get().uncertaintyOfDifference(after.get()),
                (later - earlier) * limits.nanosEach() / sides.perSecond(1),
                real && limits.isSerious(earlier, later),
                null));
    }

    private static Tally pauses(Side side, boolean withSafepoints) {
        Tally tally = new Tally(side);
        for (Pauses pauses : side.facts().pauses()) {
            boolean collections = pauses.kind() == Pauses.Kind.GC;
            if (collections || withSafepoints) {
                Series series = tally.of(Item.named(collections ? "GC pauses" : "safepoints"));
                EventTable table = pauses.table();
                table.forEachIn(side.range(), row -> {
                    if (!PausedTime.isRecordersOwn(side.scope().recording(), pauses, row)) {
                        side.spread(series, table.start(row), table.end(row), (double) table.duration(row));
                    }
                });
            }
        }
        return tally;
    }

    /** The mean, over the slices that have a collection, of the least that one left. */
    private static Optional<Estimate> heapAfterCollections(Side side) {
        GarbageCollections collections = GarbageCollections.of(side.facts());
        Map<Integer, Long> leastBySlice = new TreeMap<>();
        collections.table().forEachIn(side.range(), row -> {
            if (collections.heapAfterBytes(row) > 0) {
                leastBySlice.merge(
                        side.sliceAt(collections.table().end(row)), collections.heapAfterBytes(row), Math::min);
            }
        });
        if (leastBySlice.size() < FEWEST_COLLECTIONS) {
            return Optional.empty();
        }
        double[] bytes =
                leastBySlice.values().stream().mapToDouble(Long::doubleValue).toArray();
        double[] ones = new double[bytes.length];
        Arrays.fill(ones, 1);
        return Optional.of(Estimate.ofRatio(bytes, ones, 0).betweenRuns());
    }

    /** By class and place, and the JVM's own count of them. */
    List<Change> exceptions() {
        List<Change> changes = new ArrayList<>();
        if (areExceptionsAlike()) {
            changes.addAll(judge.judge(
                    ChangeTopic.EXCEPTIONS, exceptionsBySite(sides.before()), exceptionsBySite(sides.after())));
        }
        if (sides.hasAllThreads() && sides.both(CountedChanges::countsExceptions)) {
            Series before = exceptionCounts(sides.before());
            Series after = exceptionCounts(sides.after());
            if (before.total() + after.total() > 0) {
                Change total = judge.judge(
                        ChangeTopic.EXCEPTIONS, Item.ALL, before, after, Limits.of(ChangeTopic.EXCEPTIONS), 1);
                changes.add(total.behind(changes));
            }
        }
        return changes;
    }

    private boolean areExceptionsAlike() {
        if (!sides.bothRecorded(Topic.EXCEPTIONS)) {
            return false;
        }
        boolean partial = sides.either(side -> side.facts().all(Exceptions.class).stream()
                .anyMatch(events -> events.isSample() || !events.hasTimes()));
        if (partial) {
            sides.notCompared("Exceptions by place", "the JVM kept only a sample of them, or not their times");
        }
        return !partial;
    }

    private Tally exceptionsBySite(Side side) {
        Tally tally = new Tally(side);
        for (Exceptions exceptions : side.facts().all(Exceptions.class)) {
            EventTable table = exceptions.table();
            Long2ObjectOpenHashMap<Series> byClassAndStack = new Long2ObjectOpenHashMap<>();
            exceptions.forEach(side.scope(), row -> {
                int type = exceptions.type().getInt(row);
                long key = ((long) type << Integer.SIZE) | table.stack(row);
                byClassAndStack
                        .computeIfAbsent(
                                key,
                                (long _) -> tally.of(thrown(
                                        table.symbols().text(type, "exceptions"),
                                        table.symbols().frames(table.stack(row)))))
                        .add(side.sliceAt(table.start(row)), 1);
            });
        }
        return tally;
    }

    private Item thrown(String type, List<Frame> stack) {
        List<Frame> fromSite = ThrowSite.fromSite(type, stack);
        if (fromSite.isEmpty()) {
            return Item.named(type);
        }
        Method site = paths.of(fromSite).getFirst();
        return new Item(type + " in " + site.qualifiedName(), site, fromSite);
    }

    private static boolean countsExceptions(Side side) {
        return ExceptionRate.of(side.scope().recording()).countIn(side.range()) != Column.ABSENT;
    }

    /** The time before the first reading and after the last is taken to be like the rest. */
    private static Series exceptionCounts(Side side) {
        ExceptionRate rate = ExceptionRate.of(side.scope().recording());
        double perNano =
                rate.countIn(side.range()) / (double) rate.covered(side.range()).lengthNanos();
        Series series = side.series();
        for (int index = 0; index < side.slices(); index++) {
            TimeRange slice = side.slice(index);
            long unreadNanos = slice.lengthNanos() - rate.covered(slice).lengthNanos();
            double count = Math.max(0, rate.countIn(slice)) + perNano * unreadNanos;
            series.addUncounted(index, count);
            series.countEvents(count, 1);
        }
        return series;
    }

    /** The time in traced and timed methods. A traced method counts without the traced methods that it calls. */
    List<Change> calls() {
        if (!sides.bothRecorded(Topic.CALLS)) {
            return List.of();
        }
        Tally before = callTimes(sides.before());
        Tally after = callTimes(sides.after());
        boolean dropped = before.names().retainAll(after.names());
        dropped |= after.names().retainAll(before.names());
        if (dropped) {
            sides.notCompared("Methods with calls in only one run", "the other may not have traced them");
        }
        return judge.judge(ChangeTopic.CALLS, before, after);
    }

    private static Tally callTimes(Side side) {
        Tally tally = new Tally(side);
        for (Calls calls : side.facts().calls()) {
            EventTable table = calls.table();
            Int2ObjectOpenHashMap<Series> byMethod = new Int2ObjectOpenHashMap<>();
            side.scope().forEachRow(table, row -> {
                if (calls.isComplete(row)) {
                    Series series = byMethod.computeIfAbsent(
                            calls.method().getInt(row),
                            (int id) -> tally.of(called(table.symbols().text(id, "unknown"))));
                    side.spread(series, table.start(row), table.end(row), (double)
                            Math.max(0, calls.selfNanos().get(row)));
                }
            });
        }
        if (!side.facts().all(MethodTimings.class).isEmpty()) {
            MethodTimes.of(side.scope()).stream()
                    .filter(method -> method.isTimed() && method.hasTotal())
                    .forEach(method -> addEvenly(side, tally.of(called(method.name())), method));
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

    private static Item called(String qualifiedName) {
        String name = StableNames.method(qualifiedName);
        int dot = name.lastIndexOf('.');
        return new Item(name, new Method(name.substring(0, Math.max(0, dot)), name.substring(dot + 1), ""), List.of());
    }
}
