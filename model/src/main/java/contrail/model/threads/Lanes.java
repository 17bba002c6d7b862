package contrail.model.threads;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.facts.Facts;
import contrail.model.facts.Samples;
import contrail.model.facts.ThreadLoad;
import contrail.model.facts.Waits;
import contrail.model.table.EventTable;
import contrail.model.table.RowGroups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The lane of every thread. Evidence is layered, strongest first, and each layer fills only what those before leave
 * open: recorded waits, samples, CPU load, thread dumps.
 */
public final class Lanes {
    /** What a sample stands for when the recording does not say how often it samples. */
    private static final long USUAL_PERIOD_NANOS = 10_000_000;
    /** The share of a reading's open time that the thread's CPU time must explain. */
    private static final double BUSY_SHARE = 0.8;

    /** A wait inside another one shows if it comes earlier here. */
    private static final List<ThreadState> PRECEDENCE =
            List.of(ThreadState.BLOCKED, ThreadState.IO, ThreadState.SLEEPING, ThreadState.WAITING, ThreadState.PARKED);

    private final Recording recording;
    private final List<Evidence> evidence = new ArrayList<>();
    private final Lane[] lanes;

    private Lanes(Recording recording) {
        this.recording = recording;
        Facts facts = recording.facts();
        facts.waits().stream()
                .sorted(Comparator.comparingInt(
                        waits -> PRECEDENCE.indexOf(waits.kind().state())))
                .forEach(waits -> evidence.add(new Evidence.Wait(waits)));
        facts.samples(Samples.Kind.CPU).forEach(samples -> evidence.add(new Evidence.Sampled(samples)));
        facts.samples(Samples.Kind.WALL).forEach(samples -> evidence.add(new Evidence.Sampled(samples)));
        evidence.add(new Evidence.Load(facts.threadLoad()));
        evidence.add(new Evidence.Dumped(facts.dumps()));
        DumpedStates dumped = new DumpedStates(recording);
        lanes = new Lane[recording.threads().size()];
        Arrays.parallelSetAll(lanes, thread -> build(thread, dumped));
    }

    /** Linear in the waits and samples the first time, and free after that. */
    public static Lanes of(Recording recording) {
        return recording.index(Lanes.class, Lanes::new);
    }

    public Lane lane(int thread) {
        return lanes[thread];
    }

    private Lane build(int thread, DumpedStates dumped) {
        TimeRange life = recording.threads().get(thread).life(recording.span());
        Spans spans = Spans.EMPTY;
        for (int index = 0; thread != 0 && index < evidence.size(); index++) {
            spans = spans.over(
                    switch (evidence.get(index)) {
                        case Evidence.Wait wait -> waited(thread, index, wait.waits());
                        case Evidence.Sampled sampled -> sampled(thread, index, sampled.samples(), life);
                        case Evidence.Load load -> busy(thread, index, load.load(), new Lane(spans, evidence, life));
                        case Evidence.Dumped _ ->
                            dumped.spans(
                                    thread,
                                    index,
                                    spans,
                                    recording.threads().get(thread).life(recording.watched()));
                    });
        }
        return new Lane(spans, evidence, life);
    }

    private Spans waited(int thread, int index, Waits waits) {
        EventTable table = waits.table();
        RowGroups rows = RowsByThread.of(recording, table);
        Spans.Builder spans = new Spans.Builder(rows.size(thread));
        for (int i = 0; i < rows.size(thread); i++) {
            int row = rows.row(thread, i);
            spans.add(
                    recording.span().clamp(table.start(row)),
                    recording.span().clamp(table.end(row)),
                    Lane.tag(index, waits.kind().state()),
                    row);
        }
        return spans.build();
    }

    private Spans sampled(int thread, int index, Samples samples, TimeRange life) {
        EventTable table = samples.table();
        RowGroups rows = RowsByThread.of(recording, table);
        long period = samples.periodNanos() > 0 ? samples.periodNanos() : USUAL_PERIOD_NANOS;
        Spans.Builder spans = new Spans.Builder(0);
        for (int i = 0; i < rows.size(thread); i++) {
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
                spans.extend(life.clamp(start), life.clamp(end), Lane.tag(index, state), row);
            }
        }
        return spans.build();
    }

    private Spans busy(int thread, int index, ThreadLoad load, Lane known) {
        EventTable table = load.table();
        RowGroups rows = RowsByThread.of(recording, table);
        Spans.Builder spans = new Spans.Builder(0);
        for (int i = 0; i < rows.size(thread); i++) {
            int row = rows.row(thread, i);
            TimeRange covered = new TimeRange(
                    known.life().clamp(table.start(row)), known.life().clamp(table.end(row)));
            long[] nanos = known.stateNanos(covered);
            long open = nanos[ThreadState.UNKNOWN.ordinal()] + nanos[ThreadState.RUNNING.ordinal()];
            if (load.cores().getDouble(row) * covered.lengthNanos() >= BUSY_SHARE * open) {
                spans.add(covered.startNanos(), covered.endNanos(), Lane.tag(index, ThreadState.RUNNING), row);
            }
        }
        return spans.build();
    }
}
