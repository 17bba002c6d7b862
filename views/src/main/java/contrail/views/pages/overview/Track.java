package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.facts.ExceptionCounts;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.LoggedLines;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.OtherJvms;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.threads.spans.StalledThreads;
import contrail.model.topics.requests.Requests;
import contrail.views.kit.Page;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tracks of the dashboard from the top down, and what the recording must hold for each. */
enum Track {
    DUMPS("Not idle, by dump", "dumps", 2),
    REQUESTS("Requests", Page.REQUESTS, 1.1),
    STALLS("Stalled threads", Page.BLOCKING, 1.5),
    OTHER_JVMS("Stalled in other JVMs", Page.BLOCKING, 1.2),
    CPU("CPU load", "cpu", 1.2),
    CALLS("Calls", "calls", 1),
    EVENTS("Events", Page.TIMELINE, 1),
    HEAP("Heap", "memory", 1.2),
    PAUSES("Pauses", "memory", 0.8),
    EXCEPTIONS("Exceptions", "exceptions", 0.8),
    LOG("Warnings and errors", "bundle", 0.6);

    private final String title;
    private final String page;
    private final double weight;

    Track(String title, String page, double weight) {
        this.title = title;
        this.page = page;
        this.weight = weight;
    }

    /** The tracks that have data. The FX thread asks, so this builds no index. */
    static List<Track> of(Recording recording) {
        if (recording.extent().lengthNanos() == 0) {
            return List.of();
        }
        List<Track> tracks =
                Stream.of(values()).filter(track -> track.hasData(recording)).toList();
        boolean hasOnlyEvents = tracks.isEmpty() && !restsOnDumps(recording) && recording.eventCount() > 0;
        return hasOnlyEvents ? List.of(EVENTS) : tracks;
    }

    /** Likewise with the requests, which may have to be inferred first. */
    static List<Track> withRequests(Recording recording) {
        Requests requests = Requests.of(recording);
        boolean areShown = !requests.isEmpty() && (requests.areServed() || requests.areInferred());
        return Stream.concat(of(recording).stream(), Stream.of(REQUESTS).filter(_ -> areShown))
                .sorted()
                .toList();
    }

    /** The tracks that are not shown and that someone would miss. Dumps stand in for the stalls. */
    static List<Track> missing(Recording recording, List<Track> shown) {
        return Stream.of(values())
                .filter(track -> track.topic().isPresent() && !shown.contains(track))
                .filter(track -> track != STALLS || !restsOnDumps(recording))
                .toList();
    }

    /** Whether thread dumps are all that shows the states of threads. */
    static boolean restsOnDumps(Recording recording) {
        Facts facts = recording.facts();
        return !facts.dumps().isEmpty()
                && facts.waits().isEmpty()
                && facts.samples(Samples.Kind.WALL).isEmpty();
    }

    String title() {
        return title;
    }

    /** The id of the page that has more. */
    String page() {
        return page;
    }

    /** Its part of the height that is left once each track has its least. */
    double weight() {
        return weight;
    }

    /** What would have to be recorded. Empty for a track that only some kinds of file have, and that no one misses. */
    Optional<Topic> topic() {
        return switch (this) {
            case STALLS -> Optional.of(Topic.MONITOR_ENTERS);
            case CPU -> Optional.of(Topic.CPU_LOAD);
            case HEAP -> Optional.of(Topic.COLLECTIONS);
            case PAUSES -> Optional.of(Topic.PAUSES);
            case EXCEPTIONS -> Optional.of(Topic.EXCEPTION_COUNTS);
            case DUMPS, REQUESTS, OTHER_JVMS, CALLS, EVENTS, LOG -> Optional.empty();
        };
    }

    boolean hasData(Recording recording) {
        Facts facts = recording.facts();
        Origin.Kind kind = recording.origin().kind();
        return switch (this) {
            case DUMPS -> restsOnDumps(recording) && facts.dumps().size() > 1;
            case STALLS -> StalledThreads.canBeSeenIn(facts) && !restsOnDumps(recording);
            case REQUESTS -> false;
            case CPU -> facts.cpuLoad().size() > 0;
            case CALLS -> facts.calls().stream().anyMatch(calls -> calls.table().size() > 0);
            case OTHER_JVMS ->
                OtherJvms.of(facts).all().stream().anyMatch(other -> StalledThreads.canBeSeenIn(other.facts()));
            case LOG -> facts.all(LoggedLines.class).stream().anyMatch(LoggedLines::areTrouble);
            case EVENTS -> kind == Origin.Kind.TRACE_LOG && recording.eventCount() > 0;
            case HEAP -> hasHeap(facts);
            case PAUSES ->
                facts.pauses().stream().anyMatch(pauses -> pauses.table().size() > 0);
            case EXCEPTIONS ->
                hasExceptionCounts(facts)
                        || facts.all(Exceptions.class).stream()
                                .anyMatch(thrown -> thrown.table().size() > 0);
        };
    }

    /** A rate takes two readings. */
    private static boolean hasExceptionCounts(Facts facts) {
        return facts.all(ExceptionCounts.class).stream()
                .anyMatch(counts -> counts.table().size() > 1);
    }

    private static boolean hasHeap(Facts facts) {
        return facts.all(MemoryReadings.class).stream()
                .anyMatch(readings -> readings.kind() == MemoryReadings.Kind.HEAP_USED
                        && readings.table().size() > 0);
    }
}
