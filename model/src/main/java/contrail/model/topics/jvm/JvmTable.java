package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.topics.readings.JvmSeries;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** The tables of the JVM page and its command, in their order. */
public enum JvmTable {
    SUMMARY("Summary", Topic.JVM_DETAILS, JvmOverview::of),
    FLAGS("Flags", Topic.FLAGS, (scope, _) -> JvmSettingListings.flags(scope)),
    AGENTS("Agents", Topic.AGENTS, (scope, _) -> JvmSettingListings.agents(scope)),
    THROTTLING("CPU throttling", Topic.CPU_THROTTLING, (scope, _) -> JvmWorkListings.throttling(scope)),
    THREAD_STARTS("Threads started", Topic.THREAD_STARTS, (scope, _) -> JvmWorkListings.threadStarts(scope)),
    LOADERS("Class loaders", Topic.CLASS_LOADERS, (scope, _) -> JvmWorkListings.loaders(scope)),
    OPERATIONS("VM operations", Topic.VM_OPERATIONS, (scope, _) -> JvmWorkListings.operations(scope)),
    SAFEPOINTS("Safepoints", Topic.VM_OPERATIONS, (scope, _) -> JvmWorkListings.safepoints(scope)),
    COMPILATIONS("Compilations", Topic.COMPILATIONS, (scope, _) -> JvmWorkListings.compilations(scope)),
    DEOPTIMISATIONS("Deoptimisations", Topic.DEOPTIMISATIONS, (scope, _) -> JvmWorkListings.deoptimisations(scope)),
    CODE_CACHE("Code cache", Topic.CODE_CACHE, (scope, _) -> JvmWorkListings.codeCache(scope)),
    PROPERTIES("System properties", Topic.PROPERTIES, (scope, _) -> JvmSettingListings.properties(scope)),
    ENVIRONMENT("Environment", Topic.ENVIRONMENT, (scope, _) -> JvmSettingListings.environment(scope)),
    SETTINGS("Recording settings", Topic.RECORDER_SETTINGS, (scope, _) -> JvmSettingListings.recorder(scope));

    private final String label;
    private final Topic topic;

    @SuppressWarnings("ImmutableEnumChecker") // These functions have no state.
    private final BiFunction<Scope, TextOptions, Listing<?>> listing;

    JvmTable(String label, Topic topic, BiFunction<Scope, TextOptions, Listing<?>> listing) {
        this.label = label;
        this.topic = topic;
        this.listing = listing;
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
        return listing.apply(scope, options);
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
