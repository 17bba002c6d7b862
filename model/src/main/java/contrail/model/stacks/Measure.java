package contrail.model.stacks;

import contrail.model.Units;
import contrail.model.facts.Facts;
import contrail.model.facts.Samples;
import contrail.model.facts.Topic;
import java.util.stream.Stream;

/** What a call tree adds up. */
public enum Measure {
    CPU("CPU samples", Topic.CPU_SAMPLES),
    WALL("Wall-clock samples", Topic.WALL_SAMPLES),
    BLOCKED("Blocked time", Topic.MONITOR_ENTERS),
    ALLOCATION("Allocation", Topic.ALLOCATION),
    CALLS("Traced calls", Topic.CALLS);

    private final String label;
    private final Topic topic;

    Measure(String label, Topic topic) {
        this.label = label;
        this.topic = topic;
    }

    /** The first measure for which there is data. */
    public static Measure firstIn(Facts facts) {
        return Stream.of(CPU, WALL, CALLS, BLOCKED, ALLOCATION)
                .filter(measure -> measure.isIn(facts))
                .findFirst()
                .orElse(CPU);
    }

    private boolean isIn(Facts facts) {
        return switch (this) {
            case BLOCKED -> facts.monitorWaits().isPresent();
            case CALLS -> !facts.calls().isEmpty();
            default -> !facts.samples(Samples.Kind.valueOf(name())).isEmpty();
        };
    }

    public Topic topic() {
        return topic;
    }

    public String format(long weight) {
        return switch (this) {
            case CPU, WALL -> Units.count(weight, "sample");
            case BLOCKED, CALLS -> Units.duration(weight);
            case ALLOCATION -> Units.bytes(weight);
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
