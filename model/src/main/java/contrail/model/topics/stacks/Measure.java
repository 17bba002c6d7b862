package contrail.model.topics.stacks;

import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Throttled;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a call tree adds up. */
public enum Measure {
    CPU("CPU samples", Topic.CPU_SAMPLES),
    WALL("Wall-clock samples", Topic.WALL_SAMPLES),
    BLOCKED("Blocked time", Topic.MONITOR_ENTERS),
    STALLED("Stalled time", Topic.PARKS),
    ALLOCATION("Allocation", Topic.ALLOCATION),
    CALLS("Traced calls", Topic.CALLS),
    DUMPS("Threads in dumps", Topic.THREAD_DUMPS);

    private final String label;
    private final Topic topic;

    Measure(String label, Topic topic) {
        this.label = label;
        this.topic = topic;
    }

    /** The first measure for which there is data. */
    public static Measure firstIn(Facts facts) {
        return Stream.of(CPU, WALL, CALLS, BLOCKED, ALLOCATION, STALLED, DUMPS)
                .filter(measure -> measure.isIn(facts))
                .findFirst()
                .orElse(CPU);
    }

    /** Whether there is data for it. */
    public boolean isIn(Facts facts) {
        return switch (this) {
            case BLOCKED -> facts.monitorWaits().isPresent();
            case STALLED -> !facts.waits().isEmpty();
            case CALLS -> !facts.calls().isEmpty();
            case DUMPS -> !facts.dumps().isEmpty();
            case CPU, WALL, ALLOCATION -> !samplesIn(facts).isEmpty();
        };
    }

    /** The samples that this measure adds up; none for a measure of anything else. */
    List<Samples> samplesIn(Facts facts) {
        return switch (this) {
            case CPU -> facts.samples(Samples.Kind.CPU);
            case WALL -> facts.samples(Samples.Kind.WALL);
            case ALLOCATION -> facts.samples(Samples.Kind.ALLOCATION);
            case BLOCKED, STALLED, CALLS, DUMPS -> List.of();
        };
    }

    /** Whether the JVM recorded only a sample of what this adds up, without saying how much each stands for. */
    public boolean isLowerBoundIn(Facts facts) {
        return this == STALLED && !Throttled.waits(facts).isEmpty();
    }

    public Topic topic() {
        return topic;
    }

    /** The label as it is written inside a sentence. */
    public String inSentence() {
        return this == CPU ? label : label.toLowerCase(Locale.ROOT);
    }

    public String format(long weight) {
        return switch (this) {
            case CPU, WALL -> Units.count(weight, "sample");
            case BLOCKED, STALLED, CALLS -> Units.duration(weight);
            case ALLOCATION -> Units.bytes(weight);
            case DUMPS -> Units.count(weight, "stack");
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
