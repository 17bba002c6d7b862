package contrail.model.topics.stacks;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventTable;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSource;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** A measure added up in each cell of a grid of time. A wait or a call is spread over the cells that it lasted. */
public final class HeatMap {
    private final Scope scope;
    private final Measure measure;
    private final HeatGrid grid;
    private final long[] weights;
    /** By how much the number of waits that fill a whole cell differs from that of the cell before. */
    private final int[] fillingChange;

    private HeatMap(Scope scope, Measure measure, HeatGrid grid) {
        this.scope = scope;
        this.measure = measure;
        this.grid = grid;
        weights = new long[grid.cells()];
        fillingChange = new int[grid.cells()];
        fill();
    }

    /** Counts the scope's threads over the whole grid, whatever time the scope selects. */
    public static HeatMap of(Scope scope, Measure measure, HeatGrid grid) {
        return new HeatMap(scope.with(grid.range()), measure, grid);
    }

    public Measure measure() {
        return measure;
    }

    public HeatGrid grid() {
        return grid;
    }

    public long weight(int cell) {
        return weights[cell];
    }

    public long total() {
        return Arrays.stream(weights).sum();
    }

    /** The weight that this share of the cells with any weight do not exceed; 0 if there are none. */
    public long quantile(double share) {
        long[] sorted =
                Arrays.stream(weights).filter(weight -> weight > 0).sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[(int) Math.ceil(share * (sorted.length - 1))];
    }

    private void fill() {
        Facts facts = scope.facts();
        switch (measure) {
            case CPU, WALL, ALLOCATION -> measure.samplesIn(facts).forEach(this::addSamples);
            case BLOCKED -> facts.monitorWaits().ifPresent(waits -> spread(waits.table(), _ -> true));
            case STALLED -> addStalls();
            case CALLS -> facts.calls().forEach(this::addCalls);
            case DUMPS -> addDumps();
        }
        long filling = 0;
        for (int cell = 0; cell < weights.length; cell++) {
            filling += fillingChange[cell];
            weights[cell] += filling * grid.cellNanos();
        }
    }

    private void addSamples(Samples samples) {
        EventTable table = samples.table();
        scope.forEachRow(
                table,
                row -> weights[grid.cellAt(table.start(row))] +=
                        Math.max(0, samples.weight().get(row)));
    }

    /** Counts the waits that the call tree counts. */
    private void addStalls() {
        WaitIndex index = WaitIndex.of(scope.recording());
        for (WaitSource source : index.sources()) {
            EventTable table = source.table();
            if (source.origin() != WaitSource.Origin.PINNING) {
                spread(
                        table,
                        row -> table.duration(row) > WaitSource.INSTANT_NANOS
                                && !index.spotOf(table, row).isIdle());
            }
        }
    }

    /** A call's time holds that of its callees, and it comes before them. */
    private void addCalls(Calls calls) {
        EventTable table = calls.table();
        long[] countedUntil = new long[scope.recording().threads().size()];
        Arrays.fill(countedUntil, Long.MIN_VALUE);
        scope.forEachRow(table, row -> {
            int thread = table.thread(row);
            spread(Math.max(table.start(row), countedUntil[thread]), table.end(row));
            countedUntil[thread] = Math.max(countedUntil[thread], table.end(row));
        });
    }

    private void addDumps() {
        SelectedDumps series = SelectedDumps.of(scope);
        for (DumpCensus census : series.dumps()) {
            long time = census.timeNanos();
            if (grid.range().contains(time)) {
                weights[grid.cellAt(time)] += series.threadsIn(census.dump()).stream()
                        .filter(thread -> !thread.isIdle())
                        .count();
            }
        }
    }

    private void spread(EventTable table, IntPredicate counts) {
        scope.forEachRow(table, row -> {
            if (counts.test(row)) {
                spread(table.start(row), table.end(row));
            }
        });
    }

    /** Takes the same time however many cells the stretch covers. */
    private void spread(long startNanos, long endNanos) {
        TimeRange span = scope.recording().span();
        long from = Math.max(span.clamp(startNanos), grid.startNanos());
        long to = Math.min(span.clamp(endNanos), grid.range().endNanos() + 1);
        if (to <= from) {
            return;
        }
        int first = grid.cellAt(from);
        int last = grid.cellAt(to);
        // Every cell before the last is counted as full, and then both ends are put right.
        fillingChange[first]++;
        fillingChange[last]--;
        weights[first] -= from - grid.between(first, first).startNanos();
        weights[last] += to - grid.between(last, last).startNanos();
    }
}
