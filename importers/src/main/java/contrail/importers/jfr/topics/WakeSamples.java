package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.model.Cancellation;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import contrail.model.threads.waits.BlockingCall;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts OpenJ9's samples into CPU time and waits. A thread that is blocked there gives no samples, and then one as it wakes.
 * Where an event records that wait, the sample is dropped. Otherwise the gap before it is the wait.
 */
final class WakeSamples {
    private static final long LEAST_PERIOD_NANOS = 10_000_000;

    /** The VM reads its CPU load once in this many sampling periods. */
    private static final int PERIODS_PER_LOAD = 100;

    /** A sample that follows a recorded wait this closely was asked for during it. */
    private static final long AT_ONCE_NANOS = 300_000;

    /** A thread that may run waits for a processor for less than this, unless all are taken. */
    private static final long LONG_GAP_NANOS = 50_000_000;

    /** After this long, a gap is a wait even at a place where the thread usually computes. */
    private static final long CERTAIN_GAP_NANOS = 250_000_000;

    private static final int USUAL_GAPS_PER_TURN = 8;
    private static final int FEWEST_FOR_A_HABIT = 4;
    private static final double SATURATED = 0.9;

    /** Compiled code may return through this many frames of a blocking call before it takes the sample. */
    private static final int MOST_FRAMES_RETURNED = 12;

    /** How many samples a place in the code has, and how many of them follow a long gap. */
    private static final class Place {
        private int samples;
        private int afterLongGap;
    }

    /** What a stack's innermost frames say. The call is null outside the blocking calls that are known. */
    private record Top(Frame frame, @Nullable BlockingCall call, Place place) {}

    private final Run run;
    private final EventTable samples;
    private final Symbols symbols;
    private final long periodNanos;
    private final SampleGaps gaps;

    /** The part of each sample's gap in which the VM ran. */
    private final long[] ownGaps;

    private final CpuLoad load;
    private final Map<Frame, Place> places = new HashMap<>();
    private final Int2ObjectOpenHashMap<Top> tops = new Int2ObjectOpenHashMap<>();

    /** For the callers of blocking calls, a stack that shows the call. */
    private final Long2IntOpenHashMap callsByCaller = new Long2IntOpenHashMap();

    /** How long a thread may have to wait for its turn while all processors are taken. */
    private final long longestTurnNanos;

    /** The stacks of the reads that end when a child process does. */
    private final BitSet childReads = new BitSet();

    private final BitSet computing = new BitSet();
    private final Map<Waits.Kind, TableBuilder> waitTables = new EnumMap<>(Waits.Kind.class);
    private final Map<Waits.Kind, Waits> waits = new EnumMap<>(Waits.Kind.class);
    private final Samples cpu;

    private WakeSamples(Run run) {
        this.run = run;
        samples = run.tables().get("jdk.ExecutionSample");
        symbols = samples.symbols();
        periodNanos = period(run.tables().get("jdk.CPULoad"));
        gaps = new SampleGaps(run, samples);
        load = LoadTopics.process(run);
        Standstills standstills =
                new Standstills(run.tables(), samples, gaps, row -> isInOwnCode(row) ? top(row).frame : null);
        ownGaps = IntStream.range(0, samples.size())
                .parallel()
                .mapToObj(gaps::before)
                .mapToLong(gap -> gap.lengthNanos() - standstills.nanosIn(gap))
                .toArray();
        longestTurnNanos = longestTurn();
        IntStream.range(0, samples.size()).forEach(this::learn);
        findChildReads();
        BitSet inNativeCode = new BitSet();
        IntStream.range(0, samples.size()).forEach(row -> sort(row, inNativeCode));
        cpu = withNativeWork(inNativeCode);
        waitTables.forEach((kind, table) -> waits.put(kind, Waits.bare(kind, table.build(), true)));
    }

    static WakeSamples of(Run run) {
        return run.derive(WakeSamples.class, WakeSamples::new);
    }

    Samples cpu() {
        return cpu;
    }

    /** The inferred waits by their kind. */
    Map<Waits.Kind, Waits> waits() {
        return waits;
    }

    /** The VM sleeps for 10 ms between its requests, so they come a little less often than that. */
    private static long period(EventTable loads) {
        long[] periods = IntStream.range(1, loads.size())
                .mapToLong(row -> (loads.start(row) - loads.start(row - 1)) / PERIODS_PER_LOAD)
                .sorted()
                .toArray();
        long median = periods.length == 0 ? 0 : periods[periods.length / 2];
        return Math.clamp(median, LEAST_PERIOD_NANOS, 2 * LEAST_PERIOD_NANOS);
    }

    private Top top(int row) {
        return topOf(samples.stack(row));
    }

    private Top topOf(int stack) {
        return tops.computeIfAbsent(stack, (int _) -> {
            Frame frame = symbols.frame(stack);
            return new Top(
                    frame, BlockingCall.in(symbols.frames(stack)), places.computeIfAbsent(frame, _ -> new Place()));
        });
    }

    private boolean endsRecordedWait(int row) {
        long lag = gaps.before(row).lengthNanos();
        long wait = gaps.waitBefore(row);
        BlockingCall call = top(row).call;
        boolean beganAnother = call != null && call.kind().state() == ThreadState.IO;
        return wait >= 0 && (lag <= AT_ONCE_NANOS || (wait >= periodNanos && lag < periodNanos && !beganAnother));
    }

    private boolean isInOwnCode(int row) {
        return samples.stack(row) != 0 && top(row).call == null && !endsRecordedWait(row);
    }

    private void learn(int row) {
        Cancellation.check();
        boolean isLong = isLong(row);
        if (isInOwnCode(row)) {
            top(row).place.samples++;
            top(row).place.afterLongGap += isLong ? 1 : 0;

        } else if (isLong && top(row).call != null) {
            int caller = samples.stack(row);
            for (int frames = 0; frames < MOST_FRAMES_RETURNED && caller != 0; frames++) {
                callsByCaller.putIfAbsent(anyLineOf(caller), samples.stack(row));
                caller = symbols.parent(caller);
            }
        }
    }

    /** A few times the usual gap. If that is itself a wait, the number of threads that may be taking turns bounds it. */
    private long longestTurn() {
        int[] rows =
                IntStream.range(0, samples.size()).filter(this::isInOwnCode).toArray();
        long[] lengths =
                Arrays.stream(rows).mapToLong(row -> ownGaps[row]).sorted().toArray();
        long threads = Arrays.stream(rows).map(samples::thread).distinct().count();
        return rows.length == 0
                ? 0
                : Math.min(2 * periodNanos * threads, USUAL_GAPS_PER_TURN * lengths[rows.length / 2]);
    }

    /** A pipe is read like a file. But the JDK has a thread that waits for each child, and wakes with the reader. */
    private void findChildReads() {
        List<ThreadInfo> threads = run.threads().build(run.tables());
        for (int row = 0; row < samples.size(); row++) {
            if (ownGaps[row] >= LONG_GAP_NANOS
                    && threads.get(samples.thread(row)).name().startsWith("process reaper")) {
                long ended = samples.start(row);
                IntStream.range(
                                samples.firstStartingAt(ended - periodNanos),
                                samples.firstStartingAt(ended + periodNanos))
                        .filter(near -> top(near).call == BlockingCall.FILE_READ && ownGaps[near] >= LONG_GAP_NANOS)
                        .forEach(near -> childReads.set(samples.stack(near)));
            }
        }
    }

    private long anyLineOf(int stack) {
        return ((long) symbols.parent(stack) << Integer.SIZE) | symbols.methodOf(stack);
    }

    private void sort(int row, BitSet inNativeCode) {
        Cancellation.check();
        int stack = samples.stack(row);
        if (endsRecordedWait(row)) {
            return;
        } else if (top(row).call != null) {
            addWait(row, stack);
        } else if (stack == 0) {
            // The VM's own threads have no stack to say what they waited for.
            computing.set(row, gaps.before(row).lengthNanos() < LONG_GAP_NANOS);
        } else if (!didNotRun(row)) {
            computing.set(row);
        } else if (callBehind(stack) != 0) {
            addWait(row, callBehind(stack));
        } else {
            inNativeCode.set(row);
        }
    }

    /** The sample may be taken in a caller of the blocking call, or in the next method that this enters. */
    private int callBehind(int stack) {
        int call = callsByCaller.get(anyLineOf(stack));
        return call != 0 ? call : callsByCaller.get(anyLineOf(symbols.parent(stack)));
    }

    /** Whether the gap is too long for a thread that only waited for a processor. */
    private boolean didNotRun(int row) {
        if (!isLong(row) || isCarrier(row)) {
            return false;
        }
        Top top = top(row);
        boolean isHabit = top.place.afterLongGap * 2 > top.place.samples;
        if (isSaturated(samples.start(row))) {
            return ownGaps[row] >= CERTAIN_GAP_NANOS + longestTurnNanos
                    || (isHabit && top.place.samples >= FEWEST_FOR_A_HABIT);
        }
        // A native method has no line.
        return ownGaps[row] >= CERTAIN_GAP_NANOS || top.frame.line() == 0 || isHabit;
    }

    private boolean isLong(int row) {
        long gap = ownGaps[row];
        return gap >= LONG_GAP_NANOS && (gap * 2 >= longestTurnNanos || !isSaturated(samples.start(row)));
    }

    /** While a virtual thread is mounted, the samples are not its carrier's. */
    private boolean isCarrier(int row) {
        String className = top(row).frame.method().className();
        return className.startsWith("java.lang.VirtualThread") || className.startsWith("jdk.internal.vm.");
    }

    private boolean isSaturated(long nanos) {
        if (load.size() == 0) {
            return false;
        }
        int found = Arrays.binarySearch(load.timeNanos(), nanos);
        int reading = Math.min(load.size() - 1, found < 0 ? -found - 1 : found);
        double cores = (load.jvmUser()[reading] + load.jvmSystem()[reading]) * load.processors();
        return load.machineTotal()[reading] >= SATURATED || cores >= SATURATED * load.containerCores();
    }

    /** The stack is that of a blocking call, or else of an unknown native one. */
    private void addWait(int row, int stack) {
        Waits.Kind called = topOf(stack).call instanceof BlockingCall call ? call.kind() : Waits.Kind.NATIVE;
        Waits.Kind kind = childReads.get(stack) ? Waits.Kind.PROCESS : called;
        TimeRange gap = gaps.before(row);
        // A CPU sample stands for half a period after it.
        long start = gap.startNanos() + (followsCpuSample(row) ? periodNanos / 2 : 0);
        if (start < gap.endNanos() && ownGaps[row] * 2 > gap.lengthNanos()) {
            waitTables
                    .computeIfAbsent(kind, _ -> new TableBuilder(Waits.SAMPLED, symbols))
                    .add(start, gap.endNanos() - start, samples.thread(row), stack);
        }
    }

    private boolean followsCpuSample(int row) {
        int before = samples.firstStartingAt(gaps.before(row).startNanos());
        return gaps.waitBefore(row) < 0
                && samples.thread(before) == samples.thread(row)
                && before < row
                && computing.get(before);
    }

    /** Native code may wait or compute. It computes in a thread whose readings show the CPU time for it. */
    private Samples withNativeWork(BitSet inNativeCode) {
        BitSet busy = new ThreadReadings(run)
                .busyOutsideSamples(
                        samples,
                        row -> computing.get(row) ? periodNanos : 0,
                        row -> inNativeCode.get(row) ? ownGaps[row] : 0);
        TableBuilder table = new TableBuilder(samples.type(), symbols);
        computing.stream().forEach(row -> copy(row, samples.start(row), table));
        inNativeCode.stream().forEach(row -> {
            if (!busy.get(samples.thread(row))) {
                addWait(row, samples.stack(row));
                return;
            }
            for (long at = samples.start(row);
                    at > gaps.before(row).startNanos() + periodNanos / 2;
                    at -= periodNanos) {
                copy(row, at, table);
            }
        });
        EventTable built = table.build();
        return new Samples(
                Samples.Kind.CPU,
                built,
                Column.constant(built.size(), 1),
                Column.constant(built.size(), 0),
                periodNanos);
    }

    private void copy(int row, long nanos, TableBuilder table) {
        table.add(nanos, 0, samples.thread(row), samples.stack(row));
        for (int field = 0; field < samples.type().fields().size(); field++) {
            table.set(field, samples.column(field).get(row));
        }
    }
}
