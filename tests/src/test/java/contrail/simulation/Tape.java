package contrail.simulation;

import contrail.fixtures.Constructed;
import contrail.model.Recording;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.TableBuilder;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps what a flight recorder would keep of the simulation: finished waits above the threshold, samples and pauses. */
final class Tape {
    private static final long SAMPLE_PERIOD = Clock.millis(20);
    private static final Field SUBJECT = new Field("subject", "Subject", Field.Type.TEXT);

    private final Constructed constructed = new Constructed();
    private final Map<Waits.Kind, TableBuilder> waits = new EnumMap<>(Waits.Kind.class);
    private final TableBuilder samples = constructed.table();
    private final TableBuilder pauses = constructed.table(SUBJECT);
    private final Map<List<Frame>, Integer> stackIds = new HashMap<>();
    /** By simulated time, how long the VM has been paused up to then. */
    private final TreeMap<Long, Long> paused = new TreeMap<>(Map.of(0L, 0L));

    private final Dice dice;
    private final long threshold;
    private final double missedSamples;
    private int threads;

    Tape(Scenario scenario, Dice dice) {
        this.dice = dice;
        threshold = Clock.millis(scenario.thresholdMillis());
        missedSamples = dice.scale(0.03, 0.5);
        if (scenario.pauses()) {
            addPauses(Clock.millis(dice.scale(5, 200)));
        }
    }

    private void addPauses(long typicalNanos) {
        long total = 0;
        for (long time = Clock.millis(500); time < Scenario.LENGTH; time += dice.around(Clock.millis(1500))) {
            long length = dice.around(typicalNanos);
            pauses.add(time + total, length, 0, 0).set(SUBJECT, "G1New");
            total += length;
            paused.put(time, total);
        }
    }

    private long wallTime(long time) {
        return time + paused.floorEntry(time).getValue();
    }

    int newThread() {
        return ++threads;
    }

    /** Returns whether the wait was long enough to be recorded. */
    boolean waited(Waits.Kind kind, int thread, long start, long end, List<Frame> stack, @Nullable String subject) {
        long duration = wallTime(end) - wallTime(start);
        if (duration < threshold) {
            return false;
        }
        waits.computeIfAbsent(kind, _ -> constructed.table(SUBJECT))
                .add(wallTime(start), duration, thread, id(stack))
                .set(SUBJECT, subject);
        return true;
    }

    void computed(int thread, long start, long end, List<Frame> stack) {
        long first = Math.ceilDiv(start, SAMPLE_PERIOD) * SAMPLE_PERIOD;
        for (long time = first; time < Math.min(end, Scenario.LENGTH); time += SAMPLE_PERIOD) {
            if (!dice.chance(missedSamples)) {
                String leaf = dice.oneOf(List.of(
                        "java.util.HashMap.hash:338", "java.util.Arrays.copyOf:3478", "qua.text.Glyphs.fold:17"));
                samples.add(wallTime(time), 0, thread, id(Stacks.on(stack, leaf)));
            }
        }
    }

    private int id(List<Frame> stack) {
        return stackIds.computeIfAbsent(stack, constructed.symbols()::internStack);
    }

    Recording toRecording() {
        Facts.Builder facts = constructed.facts();
        for (Topic topic : List.of(Topic.PARKS, Topic.SLEEPS, Topic.IO_TRANSFERS)) {
            facts.cover(topic, new Coverage(true, threshold, "", List.of()));
        }
        waits.forEach((kind, builder) -> {
            EventTable table = builder.build();
            Column absent = Column.constant(table.size(), Column.ABSENT);
            facts.add(new Waits(
                    kind, table, table.column(SUBJECT), absent, Column.constant(table.size(), 0), absent, false));
        });
        EventTable cpu = samples.build();
        facts.add(new Samples(
                Samples.Kind.CPU, cpu, Column.constant(cpu.size(), 1), Column.constant(cpu.size(), 0), SAMPLE_PERIOD));
        EventTable collections = pauses.build();
        facts.add(new Pauses(Pauses.Kind.GC, collections, collections.column(SUBJECT)));
        return constructed.build(threads, wallTime(Scenario.LENGTH));
    }
}
