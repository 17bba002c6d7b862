package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The tables of the JVM page and its command, in their order. */
public enum JvmTable {
    SUMMARY("Summary", Topic.JVM_DETAILS),
    FLAGS("Flags", Topic.FLAGS),
    AGENTS("Agents", Topic.AGENTS),
    THROTTLING("CPU throttling", Topic.CPU_THROTTLING),
    THREAD_STARTS("Threads started", Topic.THREAD_STARTS),
    LOADERS("Class loaders", Topic.CLASS_LOADERS),
    OPERATIONS("VM operations", Topic.VM_OPERATIONS),
    SAFEPOINTS("Safepoints", Topic.VM_OPERATIONS),
    COMPILATIONS("Compilations", Topic.COMPILATIONS),
    DEOPTIMISATIONS("Deoptimisations", Topic.DEOPTIMISATIONS),
    CODE_CACHE("Code cache", Topic.CODE_CACHE),
    PROPERTIES("System properties", Topic.PROPERTIES),
    ENVIRONMENT("Environment", Topic.ENVIRONMENT),
    SETTINGS("Recording settings", Topic.RECORDER_SETTINGS);

    private final String label;
    private final Topic topic;

    JvmTable(String label, Topic topic) {
        this.label = label;
        this.topic = topic;
    }

    public static Result result(Query query) {
        Scope scope = query.scope();
        JvmSeries series = JvmSeries.of(scope.recording());
        List<Listing<?>> listings = new ArrayList<>();
        Set<String> notes = new LinkedHashSet<>();
        for (JvmTable table : values()) {
            Listing<?> listing = table.listing(scope, query.text());
            listings.add(listing);
            notes.addAll(table.notes(scope, listing));
        }
        notes.addAll(query.missing(Topic.THREAD_COUNTS, Topic.CLASS_COUNTS));
        listings.add(JvmWorkListings.counts("threadCounts", series.threads(), scope));
        listings.add(JvmWorkListings.counts("classCounts", series.classes(), scope));
        return new Result(query.source(), List.copyOf(notes), Map.of("notes", List.copyOf(notes)), listings);
    }

    /** The event that stands for a row of one of these tables, if there is one. */
    public static Optional<EventRef> eventOf(Object row) {
        return Optional.ofNullable(
                switch (row) {
                    case EventRef event -> event;
                    case VmOperation operation -> operation.event();
                    case JvmWorkListings.Operations operations ->
                        operations.longest().event();
                    case JvmWorkListings.Deoptimisations place -> place.last();
                    case ThreadFamily family -> family.example();
                    default -> null;
                });
    }

    public Topic topic() {
        return topic;
    }

    public Listing<?> listing(Scope scope, TextOptions options) {
        return switch (this) {
            case SUMMARY -> JvmOverview.of(scope, options);
            case FLAGS -> JvmSettingListings.flags(scope);
            case AGENTS -> JvmSettingListings.agents(scope);
            case THROTTLING -> JvmWorkListings.throttling(scope);
            case THREAD_STARTS -> JvmWorkListings.threadStarts(scope);
            case LOADERS -> JvmWorkListings.loaders(scope);
            case OPERATIONS -> JvmWorkListings.operations(scope);
            case SAFEPOINTS -> JvmWorkListings.safepoints(scope);
            case COMPILATIONS -> JvmWorkListings.compilations(scope);
            case DEOPTIMISATIONS -> JvmWorkListings.deoptimisations(scope);
            case CODE_CACHE -> JvmWorkListings.codeCache(scope);
            case PROPERTIES -> JvmSettingListings.properties(scope);
            case ENVIRONMENT -> JvmSettingListings.environment(scope);
            case SETTINGS -> JvmSettingListings.recorder(scope);
        };
    }

    /** Says what its listing leaves out. */
    public List<String> notes(Scope scope, Listing<?> listing) {
        if (this == THREAD_STARTS
                && !listing.rows().isEmpty()
                && !scope.facts().coverage(topic).recorded()) {
            return List.of("The threads started are those that the last dump has and the first has not.");
        }
        return JvmWording.notes(scope.facts(), topic);
    }

    @Override
    public String toString() {
        return label;
    }
}
