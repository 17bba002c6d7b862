package contrail.views;

import contrail.icons.Icon;
import contrail.model.facts.Topic;

/** The views that a workspace offers, in the order of their tabs. */
public enum ViewKind {
    OVERVIEW("Overview", Icon.OVERVIEW),
    TIMELINE("Threads", Icon.THREADS),
    CPU("CPU", Icon.CPU),
    BLOCKING("Blocking", Icon.BLOCKING),
    MODULES("Modules", Icon.MODULES),
    FLAME("Flame", Icon.FLAME),
    CALLS("Calls", Icon.CALLS),
    IO("I/O", Icon.IO);

    private final String label;
    private final Icon icon;

    ViewKind(String label, Icon icon) {
        this.label = label;
        this.icon = icon;
    }

    public String label() {
        return label;
    }

    public Icon icon() {
        return icon;
    }

    /** Where the evidence for a topic is best seen. */
    public static ViewKind showing(Topic topic) {
        return switch (topic) {
            case MONITOR_ENTERS, PARKS, THREAD_DUMPS -> BLOCKING;
            case CPU_LOAD, THREAD_LOAD -> CPU;
            case CPU_SAMPLES, WALL_SAMPLES, ALLOCATION -> FLAME;
            case HANDLES, IO_TRANSFERS -> IO;
            case CALLS, AGENT_CALLS -> CALLS;
            case MODULE_EXPORTS, MODULE_READS -> MODULES;
            case MONITOR_WAITS, SLEEPS, PAUSES, PINNING -> TIMELINE;
        };
    }
}
