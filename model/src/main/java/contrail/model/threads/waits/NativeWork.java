package contrail.model.threads.waits;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.RowGroups;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** HotSpot's CPU samples miss what a thread computes in native code, such as compressing, or reading a cached file again and again. Its native samples have that, among waits. */
public final class NativeWork {
    private static final long TURN_WINDOW_NANOS = 2_000_000_000L;
    private static final double LEAST_CORES = 0.3;

    private NativeWork() {}

    /** The CPU samples, and the native ones that show work. */
    public static List<Samples> withCpuSamples(Recording recording) {
        return recording.index(
                NativeWork.class,
                _ -> Stream.concat(
                                recording.facts().samples(Samples.Kind.CPU).stream(),
                                recording.facts().samples(Samples.Kind.NATIVE).stream()
                                        .filter(samples -> samples.periodNanos() > 0)
                                        .map(samples -> working(recording, samples))
                                        .filter(samples -> !samples.isEmpty()))
                        .toList());
    }

    private static Samples working(Recording recording, Samples samples) {
        EventTable table = samples.table();
        LongUnaryOperator turn = turnNanos(table);
        Map<Integer, Boolean> isOnFile = new HashMap<>();
        Map<Integer, Optional<Boolean>> byStack = new HashMap<>();
        EventTable kept = table.filtered(row -> byStack.computeIfAbsent(
                        table.stack(row),
                        stack -> computes(recording, table.symbols().frames(stack)))
                .orElseGet(() -> usesCpu(
                        recording,
                        new EventRef(table, row),
                        isOnFile.computeIfAbsent(
                                table.stack(row),
                                stack -> isRecordedCall(
                                        recording, table.symbols().frames(stack))))));
        Column weights =
                Column.of(kept.size(), row -> Math.max(1, turn.applyAsLong(kept.start(row)) / samples.periodNanos()));
        return new Samples(Samples.Kind.CPU, kept, weights, weights, samples.periodNanos());
    }

    /** Empty if the stack does not tell. */
    private static Optional<Boolean> computes(Recording recording, List<Frame> stack) {
        BlockingCall call = BlockingCall.in(stack);
        if (CodeOwners.of(recording).own(stack).isEmpty()
                || (call != null && call.kind().isOnSocket())) {
            return Optional.of(false);
        }
        return stack.getFirst().method().className().startsWith("java.util.zip.")
                ? Optional.of(true)
                : Optional.empty();
    }

    /** A pipe is read as a stream, and may be waited for. */
    private static boolean isRecordedCall(Recording recording, List<Frame> stack) {
        return BlockingCall.in(stack) == BlockingCall.FILE_READ
                && !stack.getFirst().method().className().equals("java.io.FileInputStream")
                && recording.facts().coverage(Topic.IO_TRANSFERS).recorded();
    }

    /** A long call has an event once it ends, if it is of a recorded kind.  For any other, only the thread's load can tell. */
    private static boolean usesCpu(Recording recording, EventRef sample, boolean isRecordedCall) {
        int thread = sample.thread();
        long nanos = sample.start();
        ThreadLoad load = recording.facts().threadLoad();
        List<EventTable> transfers = recording.facts().waits().stream()
                .filter(waits -> waits.kind().state() == ThreadState.IO)
                .map(Waits::table)
                .toList();
        if (transfers.stream().anyMatch(table -> rowAt(recording, table, thread, nanos) >= 0)) {
            return false;
        }
        int reading = rowAt(recording, load.table(), thread, nanos);
        int signs = Stream.concat(
                        transfers.stream(),
                        recording.facts().samples(Samples.Kind.CPU).stream().map(Samples::table))
                .mapToInt(table -> {
                    RowGroups rows = RowsByThread.of(recording, table);
                    return rows.firstStartingAt(table, thread, nanos + TURN_WINDOW_NANOS)
                            - rows.firstStartingAt(table, thread, nanos - TURN_WINDOW_NANOS);
                })
                .sum();
        return (isRecordedCall && signs > 0) || (reading >= 0 && load.cores().getDouble(reading) >= LEAST_CORES);
    }

    /** The thread's row that covers the time, or -1. */
    private static int rowAt(Recording recording, EventTable table, int thread, long nanos) {
        RowGroups rows = RowsByThread.of(recording, table);
        int last = rows.firstStartingAt(table, thread, nanos + 1) - 1;
        return last >= 0 && table.end(rows.row(thread, last)) >= nanos ? rows.row(thread, last) : -1;
    }

    /** The time that a native sample stands for. The sampler takes the threads in native code in turn, and the one that it finds most often is there on every turn. */
    public static LongUnaryOperator turnNanos(EventTable table) {
        Map<Long, Long> turns = new HashMap<>();
        Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
        for (int row = 0; row < table.size(); row++) {
            long window = table.start(row) / TURN_WINDOW_NANOS;
            if (!turns.containsKey(window)) {
                counts.clear();
            }
            turns.merge(window, counts.addTo(table.thread(row), 1) + 1, Math::max);
        }
        return nanos -> {
            long window = nanos / TURN_WINDOW_NANOS;
            long own = turns.getOrDefault(window, 1L);
            long before = turns.getOrDefault(window - 1, 0L);
            long after = turns.getOrDefault(window + 1, 0L);
            // The first window and the last are cut short, so their neighbours stand in.
            return TURN_WINDOW_NANOS / (before > 0 && after > 0 ? own : Math.max(own, Math.max(before, after)));
        };
    }
}
