package contrail.importers.jfr;

import contrail.model.TimeRange;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The clock of OpenJ9's collection events. They carry the raw ticks of the machine's counter, while the chunk's header
 * and all other events are in nanoseconds of that same counter. The file does not hold the rate, so it is inferred.
 */
record CollectorClock(double nanosPerTick) {
    private static final Set<String> TYPES = Set.of(
            "jdk.GarbageCollection", "jdk.YoungGarbageCollection", "jdk.OldGarbageCollection", "jdk.GCHeapSummary");

    private static final CollectorClock NANOSECONDS = new CollectorClock(1);

    /** Most systems, the 10 MHz of current Windows, and the 2,048 MHz of IBM Z. */
    private static final List<CollectorClock> USUAL =
            List.of(NANOSECONDS, new CollectorClock(100), new CollectorClock(125.0 / 256));

    /** On Windows a tick counts as a whole number of nanoseconds, and no counter is slower than 1 MHz. */
    private static final long LONGEST_TICK_NANOS = 1000;

    /** A rate is taken if it puts this share of the events into the recording. The rest may be damaged. */
    private static final double LEAST_SHARE_PLACED = 0.9;

    /** Periodic events come each second, so a collection lies no further than this from another event. */
    private static final long SLACK_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** Some collection events, and the chunk whose header they were read by. */
    record Batch(Chunk chunk, EventTable table) {
        long startTicks(int row) {
            return chunk.header().startTicks() + (table.start(row) - chunk.startNanos());
        }
    }

    static boolean isUsedFor(Chunk chunk, String type) {
        return chunk.openJ9() && TYPES.contains(type);
    }

    /** Returns the clock that puts the events into the recorded time. If none does, they stay as they are. */
    static CollectorClock infer(List<Batch> batches, TimeRange recorded) {
        if (batches.isEmpty()) {
            return NANOSECONDS;
        }
        return USUAL.stream()
                .filter(clock -> clock.sharePlaced(batches, recorded) >= LEAST_SHARE_PLACED)
                .findFirst()
                .or(() -> onlyWholeRate(batches, recorded))
                .orElse(NANOSECONDS);
    }

    /** Any other rate is believed only if the rates next to it place nothing. */
    private static Optional<CollectorClock> onlyWholeRate(List<Batch> batches, TimeRange recorded) {
        Batch batch = batches.getFirst();
        long nanos = Math.round((double) batch.chunk().header().startTicks() / batch.startTicks(0));
        if (nanos < 2 || nanos > LONGEST_TICK_NANOS) {
            return Optional.empty();
        }
        CollectorClock clock = new CollectorClock((double) nanos);
        boolean isOnlyFit = clock.sharePlaced(batches, recorded) >= LEAST_SHARE_PLACED
                && new CollectorClock(nanos - 1.0).sharePlaced(batches, recorded) == 0
                && new CollectorClock(nanos + 1.0).sharePlaced(batches, recorded) == 0;
        return isOnlyFit ? Optional.of(clock) : Optional.empty();
    }

    boolean isNanoseconds() {
        return equals(NANOSECONDS);
    }

    private double sharePlaced(List<Batch> batches, TimeRange recorded) {
        TimeRange wide = new TimeRange(recorded.startNanos() - SLACK_NANOS, recorded.endNanos() + SLACK_NANOS);
        long placed = 0;
        long all = 0;
        for (Batch batch : batches) {
            for (int row = 0; row < batch.table().size(); row++) {
                long start = start(batch, row);
                placed += wide.touches(start, start + toNanos(batch.table().duration(row))) ? 1 : 0;
                all++;
            }
        }
        return (double) placed / all;
    }

    /** Returns the events with their starts, their durations and the lengths of their pauses in nanoseconds. */
    EventTable convert(Batch batch) {
        EventTable table = batch.table();
        List<Field> fields = table.type().fields();
        TableBuilder converted = new TableBuilder(table.type(), table.symbols());
        for (int row = 0; row < table.size(); row++) {
            converted.add(start(batch, row), toNanos(table.duration(row)), table.thread(row), table.stack(row));
            for (int field = 0; field < fields.size(); field++) {
                long value = table.column(field).get(row);
                boolean isTicks = fields.get(field).type() == Field.Type.DURATION && value != Column.ABSENT;
                converted.set(field, isTicks ? toNanos(value) : value);
            }
        }
        return converted.build();
    }

    private long start(Batch batch, int row) {
        return batch.chunk().header().clockOriginNanos() + toNanos(batch.startTicks(row));
    }

    private long toNanos(long ticks) {
        return Math.round(ticks * nanosPerTick);
    }
}
