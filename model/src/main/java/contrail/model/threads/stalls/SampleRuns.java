package contrail.model.threads.stalls;

import static java.util.Objects.requireNonNull;

import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import contrail.model.threads.waits.WaitsByEnd;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Joins each thread's successive samples under one method into stretches, which can then be tested as waits are. */
final class SampleRuns {
    private static final EventType TYPE = new EventType("run", "Run of samples", List.of(), List.of());

    /** Bounds the work in a long stall, of which the middle then stands for the whole. */
    private static final int MOST_SAMPLES = 40_000;

    private final List<Activity> samples = new ArrayList<>();
    private final long periodNanos;
    private final long reachNanos;
    private final TimeRange covered;

    SampleRuns(Samples sampled, TimeRange during, ActivityLookup sightings) {
        EventTable table = sampled.table();
        periodNanos = ActivityLookup.period(sampled);
        reachNanos = sightings.reachNanos();
        int first = table.firstStartingAt(during.startNanos() - reachNanos);
        int end = table.firstStartingAt(during.endNanos() + reachNanos);
        int cut = Math.max(0, end - first - MOST_SAMPLES) / 2;
        IntStream.range(first + cut, end - cut)
                .forEach(row -> samples.add(sightings.ofSample(new EventRef(table, row))));
        covered = cut == 0 ? during : new TimeRange(table.start(first + cut), table.start(end - cut - 1));
    }

    TimeRange covered() {
        return covered;
    }

    /** A run ends at its last sample, and so never after the work does. */
    WaitsByEnd under(Predicate<List<Frame>> isUnder) {
        TableBuilder runs = new TableBuilder(TYPE, new Symbols());
        Map<Integer, TimeRange> open = new HashMap<>();
        BiConsumer<Integer, TimeRange> close =
                (thread, run) -> runs.add(run.startNanos(), run.lengthNanos(), thread, 0);
        for (Activity sample : samples) {
            long nanos = requireNonNull(sample.event()).start();
            boolean under = isUnder.test(sample.stack());
            TimeRange run = open.remove(sample.thread());
            boolean goesOn = run != null && under && nanos - run.endNanos() <= reachNanos + periodNanos / 2;
            if (run != null && !goesOn) {
                close.accept(sample.thread(), run);
            }
            if (under) {
                open.put(
                        sample.thread(),
                        new TimeRange(run != null && goesOn ? run.startNanos() : nanos - periodNanos, nanos));
            }
        }
        open.forEach(close);
        return WaitsByEnd.of(runs.build());
    }
}
