package contrail.model.diagnosis.compare;

import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventTable;
import contrail.model.threads.waits.PausedTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The pauses of the VM, and what the collector leaves in the heap. Both are of all threads. */
final class CollectorChanges {
    private static final int FEWEST_COLLECTIONS = 3;

    private CollectorChanges() {}

    static List<Change> pauses(Sides sides, RateJudge judge) {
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

    static List<Change> heap(Sides sides) {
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
}
