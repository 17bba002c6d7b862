package contrail.model.data.facts;

/** Something that a recording may or may not have been set up to show. */
public enum Topic {
    MONITOR_ENTERS("Monitor blocking"),
    MONITOR_WAITS("Object.wait"),
    PARKS("Parking"),
    SLEEPS("Sleeping"),
    IO_TRANSFERS("File and socket transfers"),
    HANDLES("File and socket handles"),
    CPU_LOAD("CPU load"),
    THREAD_LOAD("CPU load per thread"),
    CPU_SAMPLES("CPU samples"),
    WALL_SAMPLES("Wall-clock samples"),
    ALLOCATION("Allocation samples"),
    OLD_OBJECTS("Old objects"),
    PAUSES("GC pauses"),
    COLLECTIONS("Garbage collections"),
    THREAD_DUMPS("Thread dumps"),
    PINNING("Pinned virtual threads"),
    CALLS("Method calls"),
    AGENT_CALLS("JVMTI calls"),
    MODULE_EXPORTS("Module exports"),
    MODULE_READS("Module reads"),
    EXCEPTION_COUNTS("Count of exceptions"),
    EXCEPTIONS("Exceptions"),
    JVM_DETAILS("Details of the JVM"),
    FLAGS("Flags"),
    AGENTS("Agents"),
    PROPERTIES("System properties"),
    ENVIRONMENT("Environment variables"),
    RECORDER_SETTINGS("Recording settings"),
    CPU_THROTTLING("CPU throttling"),
    THREAD_COUNTS("Thread counts"),
    THREAD_STARTS("Thread starts"),
    CLASS_COUNTS("Class counts"),
    CLASS_LOADERS("Class loaders"),
    VM_OPERATIONS("VM operations"),
    COMPILATIONS("Compilations"),
    DEOPTIMISATIONS("Deoptimisations"),
    CODE_CACHE("Code cache"),
    METASPACE_FAILURES("Metaspace failures"),
    FOOTPRINT("Memory outside the heap");

    private final String label;

    Topic(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
