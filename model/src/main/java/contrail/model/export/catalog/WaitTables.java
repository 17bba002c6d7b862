package contrail.model.export.catalog;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Method;
import contrail.model.schema.Listing;
import contrail.model.threads.stalls.MonitorHold;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.WaitsFor;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.topics.requests.Request;
import contrail.model.topics.requests.RequestListings;
import contrail.model.topics.requests.Requests;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What threads waited for, in terms that hold for every format. */
final class WaitTables {
    record Wait(Supplier<WaitIndex> index, WaitSource source, int row) {
        TimeRange range() {
            return new EventRef(source.table(), row).range();
        }

        boolean isFromDumps() {
            return source.origin() == WaitSource.Origin.DUMPS;
        }

        boolean hasLength() {
            return !isFromDumps() || source.table().duration(row) > WaitSource.INSTANT_NANOS;
        }

        WaitSite spot() {
            return index.get().spotOf(source.table(), row);
        }
    }

    private WaitTables() {}

    static Table<Wait> waits(Scope scope, StackIds stacks) {
        Function<Wait, @Nullable Object> resource = oncePerSpot(place -> ResourceWording.of(place.resource()));
        Function<Wait, @Nullable Object> site = oncePerSpot(place -> Method.qualified(place.site()));
        return Table.derived("waits", "Every wait of a thread, cut to the time asked about", () -> rows(scope))
                .with(
                        "start",
                        ColumnType.TIMESTAMPTZ,
                        "When it began",
                        wait -> clipped(scope, wait.range()).startNanos())
                .withNumber(
                        "duration_nanos",
                        "How long it lasted; null if only one dump saw it",
                        wait -> wait.hasLength() ? clipped(scope, wait.range()).lengthNanos() : null)
                .withThread(scope.recording(), wait -> wait.source.table().thread(wait.row))
                .withNumber(
                        "stack_id",
                        "Its stack",
                        wait -> stacks.of(
                                wait.source.symbols(), wait.source.stacks().getInt(wait.row)))
                .withText(
                        "kind",
                        "monitor_enter, park, sleep, socket_read and so on",
                        wait -> Table.word(wait.source.waits().kind()))
                .withText("subject", "The lock's class, the path or the peer", wait -> wait.source.subject(wait.row))
                .withText("resource", "What it was for, in words", resource)
                .withText("site", "The method that waited", site)
                .withFlag(
                        "idle",
                        "Whether the thread was waiting for work",
                        wait -> wait.spot().isIdle())
                .withFlag(
                        "inferred",
                        "Whether the wait is deduced, not recorded",
                        wait -> wait.source.waits().inferred())
                .withFlag("from_dumps", "Whether it is known from thread dumps, not from an event", Wait::isFromDumps);
    }

    record Edge(Wait of, WaitsFor edge) {}

    static Table<Edge> waitsFor(Scope scope) {
        Recording recording = scope.recording();
        return Table.derived(
                        "waits_for",
                        "Who held each wait up, cut to the time asked about",
                        () -> rows(scope)
                                .flatMap(wait ->
                                        WaitsFor.of(recording, new EventRef(wait.source.table(), wait.row)).stream()
                                                .map(edge -> new Edge(wait, edge)))
                                .filter(row -> scope.range().touches(row.edge.range())))
                .withTime(row -> clipped(scope, row.edge.range()))
                .withThread(recording, row -> row.of.source.table().thread(row.of.row))
                .withNumber("holder_id", "The thread that held it up", row -> row.edge.holder())
                .withText("holder", "That thread's name", row -> recording.threadName(row.edge.holder()))
                .withText(
                        "basis",
                        "Why it is taken for the holder: recorded, hand_overs, notifier, timing, stack, samples or no_other",
                        row -> row.edge.bases().stream()
                                .sorted()
                                .map(Table::word)
                                .collect(Collectors.joining(", ")))
                .with(
                        "confidence",
                        ColumnType.DOUBLE,
                        "Its share of the blame, where 1 is all",
                        row -> row.edge.confidence());
    }

    static Table<Request> requests(Scope scope) {
        Listing<Request> listing = RequestListings.requests(List.of());
        return Table.derived(
                        "requests",
                        "The requests that touch the time asked about",
                        () -> Requests.of(scope.recording()).in(scope).stream())
                .withTime(Request::range)
                .withThread(scope.recording(), Request::thread)
                .with(listing, "id", "Its trace id, or else its number")
                .with(listing, "endpoint", "Its path or its entry into the application's code")
                .withFlag(
                        "inferred",
                        "Whether it is deduced from its thread's waits for work",
                        request -> request.all().areInferred())
                .withFlag("lower_bound", "Whether its start or its end was not seen", Request::isLowerBound);
    }

    static Table<MonitorHold> holds(Scope scope) {
        return Table.derived("holds", "Who held each monitor while others waited for it", () -> tenures(scope))
                .withTime(MonitorHold::range)
                .withThread(scope.recording(), MonitorHold::thread)
                .withText(
                        "monitor",
                        "The monitor, as the locks command labels it",
                        hold -> hold.monitor().label())
                .withText("monitor_class", "Its class", hold -> hold.monitor().className())
                .withNumber("waiters", "The most threads that waited at once", MonitorHold::mostWaiters)
                .withNumber("blocked_nanos", "The time that they lost meanwhile", MonitorHold::blockedNanos)
                .withFlag(
                        "inferred",
                        "Whether the holder is deduced, not recorded",
                        hold -> hold.thread() == 0 ? null : hold.inferred());
    }

    static TimeRange clipped(Scope scope, TimeRange range) {
        TimeRange recorded = scope.recordedRange();
        return recorded.clamp(range);
    }

    /**
     * No wait is given twice. The time of a pinned thread is in its ordinary wait, and a dump's glimpse of a wait that
     * ended later is in that wait's event.
     */
    private static Stream<Wait> rows(Scope scope) {
        // Sorting waits into places is slow, so it is left until a column asks for one.
        Supplier<WaitIndex> index = () -> WaitIndex.of(scope.recording());
        boolean hasEvents =
                scope.facts().waits().stream().anyMatch(waits -> waits.table().size() > 0);
        return EventTables.chained(WaitIndex.sourcesOf(scope.recording()).stream()
                .filter(source -> source.origin() != WaitSource.Origin.PINNING)
                .map(source -> scope.events(source.table()).stream()
                        .map(event -> new Wait(index, source, event.row()))
                        .filter(wait -> wait.hasLength() || !hasEvents)));
    }

    private static Stream<MonitorHold> tenures(Scope scope) {
        return Ownership.of(scope.recording()).monitors().stream()
                .flatMap(monitor -> MonitorHold.of(scope, monitor).stream());
    }

    /** A million waits have only a few places to put into words. */
    private static Function<Wait, @Nullable Object> oncePerSpot(Function<WaitPlace, @Nullable String> wording) {
        Map<WaitSite, Optional<String>> known = new ConcurrentHashMap<>();
        return wait -> known.computeIfAbsent(wait.spot(), spot -> Optional.ofNullable(wording.apply(spot.place())))
                .orElse(null);
    }
}
