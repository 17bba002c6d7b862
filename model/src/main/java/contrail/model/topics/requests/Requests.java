package contrail.model.topics.requests;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.RowsByThread;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.RowGroups;
import contrail.model.data.table.Rows;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The requests of a recording: from events that mark them, or else inferred from what its workers did between two waits for work. */
public final class Requests {
    /** The endpoint of an inferred request that left no stack. */
    public static final String UNNAMED = "(not identified)";

    static final Field ENDPOINT = new Field("endpoint", "Endpoint", Field.Type.TEXT);
    static final Field LOWER_BOUND = new Field("lowerBound", "Lower bound", Field.Type.BOOLEAN);
    static final Field SOURCE = new Field("source", "Source", Field.Type.INTEGER);
    static final Field SOURCE_ROW = new Field("row", "Row", Field.Type.INTEGER);
    public static final EventType TYPE =
            new EventType("request", "Request", List.of(), List.of(ENDPOINT, LOWER_BOUND, SOURCE, SOURCE_ROW));

    private final Recording recording;
    private final List<RequestEvents> sources;
    private final EventTable table;
    private final boolean areServed;

    private Requests(Recording recording, List<RequestEvents> sources) {
        this.recording = recording;
        this.sources = sources;
        TableBuilder rows = new TableBuilder(TYPE, new Symbols());
        if (sources.isEmpty()) {
            areServed = InferredRequests.addTo(rows, recording);
        } else {
            RequestEvents.addOutermost(rows, sources, recording);
            areServed = sources.stream().noneMatch(RequestEvents::areCalls);
        }
        table = rows.build();
    }

    /** Linear in the events the first time. */
    public static Requests of(Recording recording) {
        return recording.index(Requests.class, _ -> new Requests(recording, RequestEvents.best(recording)));
    }

    /** Takes the events of this type for the requests; for null, the best that there are. */
    public static Requests of(Recording recording, @Nullable String type) {
        return type == null
                ? of(recording)
                : Scope.of(recording)
                        .cached(
                                Requests.class,
                                type,
                                _ -> new Requests(recording, RequestEvents.ofType(recording, type)));
    }

    /** The event types that the user can take for requests, the application's first. */
    public static List<String> eventTypes(Recording recording) {
        return recording.tables().stream()
                .filter(events -> events.longestNanos() > 0)
                .map(events -> events.type().name())
                .sorted(Comparator.comparing(name -> name.startsWith("jdk.")))
                .toList();
    }

    public Recording recording() {
        return recording;
    }

    /** In order of start. */
    public EventTable table() {
        return table;
    }

    public boolean isEmpty() {
        return table.size() == 0;
    }

    public boolean areInferred() {
        return sources.isEmpty();
    }

    /** Whether they are known to be what users wait for. Otherwise they may be any pool's tasks, or any traced calls. */
    public boolean areServed() {
        return areServed;
    }

    /** The names of the event types that they come from. */
    public List<String> types() {
        return sources.stream().map(source -> source.table().type().name()).toList();
    }

    /** The one that the thread worked on at the time. */
    public Optional<Request> at(int thread, long nanos) {
        RowGroups rows = RowsByThread.of(recording, table);
        int last = rows.firstStartingAt(table, thread, nanos + 1) - 1;
        return last >= 0 && table.end(rows.row(thread, last)) > nanos
                ? Optional.of(new Request(this, rows.row(thread, last)))
                : Optional.empty();
    }

    /** In order of time. */
    public Stream<Request> stream() {
        return IntStream.range(0, table.size()).mapToObj(row -> new Request(this, row));
    }

    /** Those that touch the scope, the slowest first. */
    public List<Request> in(Scope scope) {
        return scope.cached(Request.class, this, _ -> {
            IntArrayList found = new IntArrayList();
            scope.forEachRow(table, found::add);
            long[] keys = new long[found.size()];
            long[] rows = new long[found.size()];
            Arrays.setAll(rows, found::getInt);
            Arrays.setAll(keys, i -> -table.duration(found.getInt(i)));
            LongArrays.radixSort(keys, rows);
            return Rows.of(rows.length, i -> new Request(this, (int) rows[i]));
        });
    }

    @Nullable
    String recordedId(int row) {
        return sources.isEmpty()
                ? null
                : sources.get(table.column(SOURCE).getInt(row))
                        .id(table.column(SOURCE_ROW).getInt(row));
    }
}
