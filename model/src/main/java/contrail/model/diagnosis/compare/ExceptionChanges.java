package contrail.model.diagnosis.compare;

import contrail.model.TimeRange;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.topics.exceptions.ExceptionRate;
import contrail.model.topics.exceptions.ThrowSite;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** Exceptions by class and place, and the JVM's own count of them. */
final class ExceptionChanges {
    private ExceptionChanges() {}

    static List<Change> between(Sides sides, RateJudge judge, OwnPaths paths) {
        List<Change> changes = new ArrayList<>();
        if (areEventsAlike(sides)) {
            changes.addAll(
                    judge.judge(ChangeTopic.EXCEPTIONS, bySite(sides.before(), paths), bySite(sides.after(), paths)));
        }
        if (sides.hasAllThreads() && sides.both(ExceptionChanges::isCounted)) {
            Series before = counted(sides.before());
            Series after = counted(sides.after());
            if (before.total() + after.total() > 0) {
                Change total = judge.judge(
                        ChangeTopic.EXCEPTIONS, Item.ALL, before, after, Limits.of(ChangeTopic.EXCEPTIONS), 1);
                changes.add(total.behind(changes));
            }
        }
        return changes;
    }

    private static boolean areEventsAlike(Sides sides) {
        if (!sides.bothRecorded(Topic.EXCEPTIONS)) {
            return false;
        }
        boolean partial = sides.either(side ->
                side.facts().all(Exceptions.KEY).stream().anyMatch(events -> events.isSample() || !events.hasTimes()));
        if (partial) {
            sides.notCompared("Exceptions by place", "the JVM kept only a sample of them, or not their times");
        }
        return !partial;
    }

    private static Tally bySite(Side side, OwnPaths paths) {
        Tally tally = new Tally(side);
        for (Exceptions exceptions : side.facts().all(Exceptions.KEY)) {
            EventTable table = exceptions.table();
            Long2ObjectOpenHashMap<Series> byClassAndStack = new Long2ObjectOpenHashMap<>();
            exceptions.forEach(side.scope(), row -> {
                int type = exceptions.type().getInt(row);
                long key = ((long) type << Integer.SIZE) | table.stack(row);
                byClassAndStack
                        .computeIfAbsent(
                                key,
                                (long _) -> tally.of(item(
                                        table.symbols().text(type, "exceptions"),
                                        table.symbols().frames(table.stack(row)),
                                        paths)))
                        .add(side.sliceAt(table.start(row)), 1);
            });
        }
        return tally;
    }

    private static Item item(String type, List<Frame> stack, OwnPaths paths) {
        List<Frame> fromSite = ThrowSite.fromSite(type, stack);
        if (fromSite.isEmpty()) {
            return Item.named(type);
        }
        Method site = paths.of(fromSite).getFirst();
        return new Item(type + " in " + site.qualifiedName(), site, fromSite);
    }

    private static boolean isCounted(Side side) {
        return ExceptionRate.of(side.scope().recording()).countIn(side.range()) != Column.ABSENT;
    }

    /** The time before the first reading and after the last is taken to be like the rest. */
    private static Series counted(Side side) {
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
}
