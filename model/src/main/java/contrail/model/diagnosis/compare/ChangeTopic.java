package contrail.model.diagnosis.compare;

import contrail.model.data.facts.Topic;
import java.util.Locale;

/** What a change is about. The ids are a promise to programs. */
public enum ChangeTopic {
    RUN("Length of the run", Quantity.NANOS, Topic.JVM_DETAILS),
    LATENCY("Latency", Quantity.NANOS, Topic.PARKS),
    CPU("CPU time", Quantity.NANOS, Topic.CPU_SAMPLES),
    STALLS("Stalled time", Quantity.NANOS, Topic.PARKS),
    ALLOCATION("Allocation", Quantity.BYTES, Topic.ALLOCATION),
    PAUSES("Pauses", Quantity.NANOS, Topic.PAUSES),
    HEAP("Heap", Quantity.BYTES, Topic.COLLECTIONS),
    EXCEPTIONS("Exceptions", Quantity.COUNT, Topic.EXCEPTIONS),
    IO("I/O time", Quantity.NANOS, Topic.IO_TRANSFERS),
    CALLS("Traced calls", Quantity.NANOS, Topic.CALLS),
    MODULES("Modules", Quantity.TEXT, Topic.MODULE_EXPORTS),
    FLAGS("Flags", Quantity.TEXT, Topic.FLAGS);

    /** What a topic's figures measure. */
    public enum Quantity {
        NANOS,
        BYTES,
        COUNT,
        TEXT
    }

    private final String label;
    private final Quantity quantity;
    private final Topic evidence;

    ChangeTopic(String label, Quantity quantity, Topic evidence) {
        this.label = label;
        this.quantity = quantity;
        this.evidence = evidence;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String label() {
        return label;
    }

    public Quantity quantity() {
        return quantity;
    }

    /** The topic of a recording that shows it, which decides the page. */
    public Topic evidence() {
        return evidence;
    }

    /** Whether its figures are divided by seconds or events. */
    public boolean isRate() {
        return this != HEAP && this != RUN && this != LATENCY && quantity != Quantity.TEXT;
    }
}
