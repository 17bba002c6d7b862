package contrail.model.topics.cpu;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.waits.BlockingCall;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import contrail.model.threads.waits.NativeWork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;

/** Turns samples into slices of thread time, for {@link StepSearch}. */
final class WorkSamples {
    private static final int MOST_SLICES = 40_000;

    /** A stack, with the methods that may answer for it. Its samples share the one object. */
    static final class Place {
        private final List<Frame> stack;
        private final List<Method> code;
        private final Set<Method> lookUp;

        Place(List<Frame> stack, List<Method> code) {
            this.stack = stack;
            this.code = code;
            lookUp = new ObjectOpenHashSet<>(code);
        }

        List<Frame> stack() {
            return stack;
        }

        /** Innermost first. */
        List<Method> code() {
            return code;
        }

        boolean isIn(Method method) {
            return lookUp.contains(method);
        }
    }

    /** The thread time that one sample stands for. */
    record Slice(long time, long nanos, int thread, Place place) {}

    private WorkSamples() {}

    static List<Slice> computing(Scope scope) {
        return scope.cached(WorkSamples.class, WorkSamples::cpuSlices);
    }

    private static List<Slice> cpuSlices(Scope scope) {
        List<Slice> slices = new ArrayList<>();
        for (Samples samples : NativeWork.withCpuSamples(scope.recording())) {
            long period = samples.sampleNanos();
            slices.addAll(slices(
                    scope, samples.table(), row -> period * samples.weight().get(row)));
        }
        return slices;
    }

    /** The time in socket calls that no recorded or inferred wait covers, so each of them was short. */
    static List<Slice> roundTrips(Scope scope) {
        List<Slice> slices = new ArrayList<>();
        if (!scope.facts().coverage(Topic.IO_TRANSFERS).recorded()) {
            return slices;
        }
        for (Samples samples : scope.facts().samples(Samples.Kind.NATIVE)) {
            EventTable table = samples.table();
            LongUnaryOperator turn = NativeWork.turnNanos(table);
            Map<Integer, Boolean> transfers = new HashMap<>();
            slices.addAll(slices(scope, table, row -> {
                boolean isShortCall = transfers.computeIfAbsent(
                                table.stack(row),
                                stack -> isTransfer(
                                        scope.recording(), table.symbols().frames(stack)))
                        && !isInAWait(scope.recording(), table.thread(row), table.start(row));
                return isShortCall ? turn.applyAsLong(table.start(row)) : 0;
            }));
        }
        return slices;
    }

    private static boolean isTransfer(Recording recording, List<Frame> stack) {
        BlockingCall call = BlockingCall.in(stack);
        CodeOwners owners = CodeOwners.of(recording);
        return (call == BlockingCall.SOCKET_READ || call == BlockingCall.SOCKET_WRITE)
                && !owners.has(KnownFrames.IDLE, stack)
                && (owners.has(KnownFrames.QUERY, stack) || !owners.own(stack).isEmpty());
    }

    private static boolean isInAWait(Recording recording, int thread, long time) {
        long[] nanos = Lanes.of(recording).lane(thread).stateNanos(new TimeRange(time, time + 1));
        return nanos[ThreadState.IO.ordinal()] > 0;
    }

    /** Of very many samples, every so-manyth stands for those between. */
    private static List<Slice> slices(Scope scope, EventTable table, IntToLongFunction nanosOfRow) {
        CodeOwners owners = CodeOwners.of(scope.recording());
        IntArrayList rows = new IntArrayList();
        scope.forEachRow(table, rows::add);
        int stride = 1 + rows.size() / MOST_SLICES;
        Map<Integer, Place> places = new HashMap<>();
        List<Slice> slices = new ArrayList<>();
        for (int i = 0; i < rows.size(); i += stride) {
            Cancellation.check();
            int row = rows.getInt(i);
            long nanos = nanosOfRow.applyAsLong(row) * stride;
            if (nanos > 0) {
                Place place = places.computeIfAbsent(table.stack(row), id -> {
                    List<Frame> stack = table.symbols().frames(id);
                    return new Place(stack, SampledWork.codeOf(stack, owners));
                });
                slices.add(new Slice(table.start(row), nanos, table.thread(row), place));
            }
        }
        return slices;
    }
}
