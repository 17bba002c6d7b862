package contrail.model.threads.spans;

import static java.util.Objects.requireNonNull;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.threads.waits.WaitIndex;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;

/**
 * Builds a thread's lane by laying each piece of evidence under the stronger ones. Several threads may use it at once.
 */
final class LaneBuilder {
    /** The share of a reading's open time that the thread's CPU time must explain. */
    private static final double BUSY_SHARE = 0.8;

    private final Recording recording;
    private final List<Evidence> evidence;
    private final WaitIndex index;
    private final Cancellation cancellation = Cancellation.ofThisThread();

    /** By table and stack id, since reading a stack is slow and samples repeat few of them. */
    private final IdentityHashMap<EventTable, Map<Integer, Boolean>> idleStacks = new IdentityHashMap<>();

    /** The evidence is in order of strength. */
    LaneBuilder(Recording recording, List<Evidence> evidence) {
        this.recording = recording;
        this.evidence = evidence;
        index = WaitIndex.of(recording);
        recording.facts().samples().forEach(samples -> idleStacks.put(samples.table(), new ConcurrentHashMap<>()));
    }

    Lane build(int thread) {
        ThreadInfo info = recording.threads().get(thread);
        TimeRange life = info.life(recording.span());
        Spans known = Spans.EMPTY;
        // Thread 0 collects the events that name no thread, and so has no states.
        int layers = thread == 0 ? 0 : evidence.size();
        for (int layer = 0; layer < layers; layer++) {
            cancellation.stopIfCancelled();
            int at = layer;
            Spans weaker = switch (evidence.get(layer)) {
                case Evidence.Wait(Waits waits) ->
                    recorded(
                            thread,
                            waits.table(),
                            row -> Lane.tag(
                                    at,
                                    waits.kind().state(),
                                    index.spotOf(waits.table(), row).isIdle()));
                case Evidence.Sampled(Samples samples) -> sampled(thread, life, layer, samples);
                case Evidence.Mounted(Activities mounts) ->
                    recorded(thread, mounts.table(), _ -> Lane.tag(at, ThreadState.RUNNING, false));
                case Evidence.Load(ThreadLoad load) -> busy(thread, life, layer, load, known);
            };
            known = known.over(weaker, cancellation);
        }
        return new Lane(known, evidence, info.virtual() ? seenLife(info, life, known) : life);
    }

    /** Virtual threads are short-lived and their starts are seldom recorded, so one counts only while it is seen. */
    private static TimeRange seenLife(ThreadInfo info, TimeRange life, Spans known) {
        long firstSeen = known.size() == 0 ? life.startNanos() : known.start(0);
        long start = info.startNanos() == Column.ABSENT ? firstSeen : life.startNanos();
        long lastSeen = known.size() == 0 ? start : known.end(known.size() - 1);
        if (info.endNanos() == Column.ABSENT) {
            return TimeRange.between(start, lastSeen);
        }
        boolean onlyEndIsKnown = known.size() == 0 && info.startNanos() == Column.ABSENT;
        return TimeRange.between(onlyEndIsKnown ? life.endNanos() : start, life.endNanos());
    }

    private Spans recorded(int thread, EventTable table, IntUnaryOperator tagOfRow) {
        RowGroups rows = RowsByThread.of(recording, table, cancellation);
        TimeRange recorded = recording.span();
        boolean isOfDumps = DumpedWaits.isOfDumps(table);
        Spans.Builder spans = new Spans.Builder(rows.size(thread));
        for (int i = 0; i < rows.size(thread); i++) {
            cancellation.stopIfCancelled();
            int row = rows.row(thread, i);
            long start = table.start(row);
            long end = start + table.duration(row);
            if (!isOfDumps || !DumpedWaits.isGlimpse(table, row)) {
                spans.add(recorded.clamp(start), recorded.clamp(end), tagOfRow.applyAsInt(row), row);
            }
        }
        return spans.build();
    }

    private Spans sampled(int thread, TimeRange life, int layer, Samples samples) {
        EventTable table = samples.table();
        RowGroups rows = RowsByThread.of(recording, table, cancellation);
        long period = samples.sampleNanos();
        Spans.Builder spans = new Spans.Builder(0);
        for (int i = 0; i < rows.size(thread); i++) {
            cancellation.stopIfCancelled();
            int row = rows.row(thread, i);
            ThreadState state = samples.kind() == Samples.Kind.CPU
                    ? ThreadState.RUNNING
                    : ThreadState.ALL.get(samples.state().getInt(row));
            long start = table.start(row) - period / 2;
            long end = start + period * Math.max(1, samples.weight().get(row));
            if (i + 1 < rows.size(thread)) {
                // Samplers are never quite on time: a next sample that is less than a period late follows directly.
                long next = table.start(rows.row(thread, i + 1)) - period / 2;
                end = next < end + period ? next : end;
            }
            if (state != ThreadState.UNKNOWN) {
                int tag = Lane.tag(layer, state, isIdle(table, row, state));
                spans.extend(life.clamp(start), life.clamp(end), tag, row);
            }
        }
        return spans.build();
    }

    /** The readings in which the thread's CPU time accounts for nearly all the time that it is not known to wait. */
    private Spans busy(int thread, TimeRange life, int layer, ThreadLoad load, Spans stronger) {
        EventTable table = load.table();
        RowGroups rows = RowsByThread.of(recording, table, cancellation);
        if (rows.size(thread) == 0) {
            return Spans.EMPTY;
        }
        Lane known = new Lane(stronger, evidence, life);
        Spans.Builder spans = new Spans.Builder(0);
        for (int i = 0; i < rows.size(thread); i++) {
            cancellation.stopIfCancelled();
            int row = rows.row(thread, i);
            TimeRange covered = new TimeRange(
                    known.life().clamp(table.start(row)), known.life().clamp(table.end(row)));
            long[] nanos = known.stateNanos(covered);
            long open = nanos[ThreadState.UNKNOWN.ordinal()] + nanos[ThreadState.RUNNING.ordinal()];
            if (load.cores().getDouble(row) * covered.lengthNanos() >= BUSY_SHARE * open) {
                spans.add(covered.startNanos(), covered.endNanos(), Lane.tag(layer, ThreadState.RUNNING, false), row);
            }
        }
        return spans.build();
    }

    /** Nobody waits for work by blocking on a monitor, whatever the stack. */
    private boolean isIdle(EventTable samples, int row, ThreadState state) {
        if (state == ThreadState.RUNNING || state == ThreadState.BLOCKED) {
            return false;
        }
        return requireNonNull(idleStacks.get(samples))
                .computeIfAbsent(
                        samples.stack(row),
                        stack -> index.isIdle(samples.symbols().frames(stack)));
    }
}
