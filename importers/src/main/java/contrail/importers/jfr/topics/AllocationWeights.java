package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.ThreadInfo;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.RowGroups;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Corrects the weights of HotSpot's allocation samples. A sample weighs all that its thread allocated since the sample
 * before, so a thread's first one includes what was allocated before the recording.
 */
final class AllocationWeights {
    /** A thread's total counts as its total at the start if it was read this soon. */
    private static final long AT_START_NANOS = 2_000_000_000L;

    private final EventTable samples;
    private final Column recorded;
    private final List<ThreadInfo> threads;
    private final long[] bytesAtStart;
    private final long[] bytesAtEnd;
    private final Int2LongOpenHashMap corrected = new Int2LongOpenHashMap();

    private AllocationWeights(Run run, EventTable samples) {
        this.samples = samples;
        recorded = RunTables.numbers(samples, "weight");
        threads = run.threads().build(run.tables());
        bytesAtStart = new long[threads.size()];
        bytesAtEnd = new long[threads.size()];
        readTotals(run);
    }

    static Column of(Run run, EventTable samples) {
        AllocationWeights weights = new AllocationWeights(run, samples);
        RowGroups byThread = new RowGroups(samples.size(), weights.threads.size(), samples::thread);
        long usual = weights.usualWeight();
        for (int thread = 1; thread < weights.threads.size(); thread++) {
            ThreadInfo info = weights.threads.get(thread);
            if (info.virtual() || info.startNanos() != Column.ABSENT) {
                continue;
            }
            if (byThread.size(thread) > 0) {
                weights.correctFirst(thread, byThread, usual);
            } else if (info.isCarrier() && weights.bytesAtStart[thread] > usual) {
                weights.correctMounted(weights.bytesAtStart[thread]);
            }
        }
        return Column.of(samples.size(), weights::weight);
    }

    private long weight(int row) {
        return Math.max(1, corrected.getOrDefault(row, recorded.get(row)));
    }

    private void readTotals(Run run) {
        Arrays.fill(bytesAtStart, Column.ABSENT);
        Arrays.fill(bytesAtEnd, Column.ABSENT);
        EventTable totals = run.tables().get("jdk.ThreadAllocationStatistics");
        Column subject = totals.column("thread", Field.Type.THREAD);
        Column bytes = RunTables.numbers(totals, "allocated");
        for (int row = 0; row < totals.size(); row++) {
            int thread = subject.getInt(row);
            if (bytesAtStart[thread] != Column.ABSENT) {
                bytesAtEnd[thread] = bytes.get(row);
            } else if (totals.start(row) <= run.span().startNanos() + AT_START_NANOS) {
                bytesAtStart[thread] = bytes.get(row);
            }
        }
    }

    /** The thread's totals give the true weight, or a bound. Without them, the sample may weigh as much as others do. */
    private void correctFirst(int thread, RowGroups byThread, long usualWeight) {
        int first = byThread.row(thread, 0);
        long weight = recorded.get(first);
        LongSummaryStatistics later = IntStream.range(1, byThread.size(thread))
                .mapToLong(index -> weight(byThread.row(thread, index)))
                .summaryStatistics();
        long before = bytesAtStart[thread];
        if (before != Column.ABSENT && weight >= before) {
            corrected.put(first, weight - before);
        } else if (before != Column.ABSENT && bytesAtEnd[thread] != Column.ABSENT) {
            corrected.put(first, Math.min(weight, bytesAtEnd[thread] - before - later.getSum()));
        } else {
            corrected.put(first, Math.min(weight, Math.max(usualWeight, later.getMax())));
        }
    }

    /** A carrier's first sample names the virtual thread on it. It is the lightest that can include the carrier's past. */
    private void correctMounted(long bytesBefore) {
        IntStream.range(0, samples.size())
                .filter(row -> recorded.get(row) >= bytesBefore
                        && !corrected.containsKey(row)
                        && threads.get(samples.thread(row)).virtual())
                .boxed()
                .min(Comparator.comparingLong(recorded::get))
                .ifPresent(row -> corrected.put(row.intValue(), recorded.get(row) - bytesBefore));
    }

    /** The median of the samples that are not their thread's first, or else the lightest of all. */
    private long usualWeight() {
        BitSet seen = new BitSet();
        LongArrayList later = new LongArrayList();
        long lightest = Long.MAX_VALUE;
        for (int row = 0; row < samples.size(); row++) {
            if (seen.get(samples.thread(row))) {
                later.add(weight(row));
            }
            seen.set(samples.thread(row));
            lightest = Math.min(lightest, weight(row));
        }
        later.unstableSort(null);
        return later.isEmpty() ? lightest : later.getLong(later.size() / 2);
    }
}
