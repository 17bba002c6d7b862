package contrail.model.topics.requests;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.facts.Calls;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import contrail.model.data.text.Names;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose events are requests.
 *
 * @param endpoint the field that names a request; null if its type must do
 */
record RequestEvents(
        EventTable table,
        @Nullable Field endpoint,
        @Nullable Field id) {
    /** These mark a request without calling any field contextual. */
    private static final Set<String> KNOWN_TYPES = Set.of(
            "quarkus.Rest",
            "io.opentelemetry.trace.Span",
            "datadog.Endpoint",
            "profiler.Span",
            "jeffrey.HttpServerExchange",
            "jeffrey.GrpcServerExchange");

    private static final List<String> ENDPOINT_FIELDS =
            List.of("endpoint", "route", "path", "uri", "url", "operationname", "operation", "tag", "name", "method");
    private static final Pattern ID_FIELD = Pattern.compile("(?i).*(trace|request|correlation|rootspan)_?id");
    private static final int LONGEST_SEGMENT = 32;
    private static final int ROWS_TO_LOOK_AT = 1000;

    /** The events that say what they are about, or else the traced calls. */
    static List<RequestEvents> best(Recording recording) {
        List<EventTable> marked = recording.tables().stream()
                .filter(table -> table.longestNanos() > 0)
                .filter(table -> KNOWN_TYPES.contains(table.type().name())
                        || table.type().fields().stream().anyMatch(Field::isContextual))
                .toList();
        return (marked.isEmpty() ? recording.facts().calls().stream().map(Calls::table) : marked.stream())
                .map(RequestEvents::of)
                .toList();
    }

    static List<RequestEvents> ofType(Recording recording, String type) {
        return recording.tables().stream()
                .filter(table -> table.type().name().equals(type))
                .map(RequestEvents::of)
                .toList();
    }

    private static RequestEvents of(EventTable table) {
        List<Field> fields = table.type().fields();
        List<Field> contextual = fields.stream()
                .filter(field -> field.isContextual() && field.type() == Field.Type.TEXT)
                .toList();
        Field id = Stream.concat(
                        fields.stream()
                                .filter(field -> ID_FIELD.matcher(field.name()).matches()),
                        fields.stream()
                                .filter(field ->
                                        field.isContextual() && endpointRank(field) < 0 && isUnique(table, field)))
                .findFirst()
                .orElse(null);
        Field endpoint = fields.stream()
                .filter(field -> endpointRank(field) >= 0)
                .min(Comparator.comparingInt(RequestEvents::endpointRank))
                .or(() -> contextual.stream().filter(field -> !field.equals(id)).findFirst())
                .orElse(null);
        return new RequestEvents(table, endpoint, id);
    }

    private static int endpointRank(Field field) {
        return field.type() == Field.Type.TEXT
                ? ENDPOINT_FIELDS.indexOf(field.name().toLowerCase(Locale.ROOT))
                : -1;
    }

    private static boolean isUnique(EventTable table, Field field) {
        int rows = Math.min(ROWS_TO_LOOK_AT, table.size());
        return 2
                        * IntStream.range(0, rows)
                                .mapToLong(table.column(field)::get)
                                .distinct()
                                .count()
                > rows;
    }

    boolean areCalls() {
        return table.type().equals(Calls.TYPE);
    }

    @Nullable
    String id(int row) {
        if (id == null) {
            return null;
        }
        long value = table.column(id).get(row);
        if (value == id.type().absent()) {
            return null;
        }
        return id.type() == Field.Type.TEXT ? table.symbols().text((int) value) : Long.toUnsignedString(value);
    }

    /**
     * Leaves out the events that are parts of others. One with a trace id is a part of an event of that trace, on any thread, since
     * an event loop has many requests going at once. Any other is a part of an event of its thread.
     */
    static void addOutermost(TableBuilder rows, List<RequestEvents> sources, Recording recording) {
        long[] threadEnds = new long[recording.threads().size()];
        Long2LongOpenHashMap traceEnds = new Long2LongOpenHashMap();
        List<Cursor> cursors =
                sources.stream().map(source -> new Cursor(source, rows)).toList();
        for (int source = earliest(cursors); source >= 0; source = earliest(cursors)) {
            Cursor cursor = cursors.get(source);
            EventTable table = cursor.events.table;
            int row = cursor.row++;
            int thread = table.thread(row);
            long end = table.end(row);
            long trace = cursor.traces.get(row);
            if ((row & 0xFFFF) == 0) {
                Cancellation.check();
                traceEnds.values().removeIf((long traceEnd) -> traceEnd < table.start(row));
            }
            if (trace > 0 ? end > traceEnds.get(trace) : end > threadEnds[thread]) {
                threadEnds[thread] = Math.max(end, threadEnds[thread]);
                traceEnds.put(trace, end);
                boolean isCut = cursor.events.areCalls()
                        && (new EventRef(table, row).is(Calls.NO_ENTRY) || new EventRef(table, row).is(Calls.NO_EXIT));
                rows.add(table.start(row), table.duration(row), thread, 0, new long[] {
                    cursor.endpoint(row), isCut ? 1 : 0, source, row
                });
            }
        }
    }

    private static int earliest(List<Cursor> cursors) {
        int best = -1;
        for (int i = 0; i < cursors.size(); i++) {
            if (cursors.get(i).start()
                    < (best < 0 ? Long.MAX_VALUE : cursors.get(best).start())) {
                best = i;
            }
        }
        return best;
    }

    /** A path loses its query, and each part of it that identifies one thing becomes "{id}". */
    static String general(String name) {
        if (!name.contains("/")) {
            return name;
        }
        int query = name.indexOf('?');
        StringJoiner path = new StringJoiner("/");
        for (String segment : (query < 0 ? name : name.substring(0, query)).split("/", -1)) {
            long digits = segment.chars().filter(Character::isDigit).count();
            boolean isId = digits > 2
                    || (digits > 0 && digits == segment.length())
                    || segment.contains("@")
                    || segment.length() > LONGEST_SEGMENT;
            path.add(isId ? "{id}" : segment);
        }
        return path.toString();
    }

    /** Goes through one source's rows, and works each endpoint out once. */
    private static final class Cursor {
        private final RequestEvents events;
        private final Symbols endpoints;
        private final Column names;
        private final Column verbs;
        private final Column traces;
        private final Long2IntOpenHashMap known = new Long2IntOpenHashMap();
        private int row;

        Cursor(RequestEvents events, TableBuilder rows) {
            this.events = events;
            endpoints = rows.symbols();
            Column none = Column.constant(events.table.size(), 0);
            names = events.endpoint == null ? none : events.table.column(events.endpoint);
            verbs = events.table.column("httpMethod", Field.Type.TEXT);
            traces = events.id != null && ID_FIELD.matcher(events.id.name()).matches()
                    ? events.table.column(events.id)
                    : none;
        }

        long start() {
            return row < events.table.size() ? events.table.start(row) : Long.MAX_VALUE;
        }

        int endpoint(int at) {
            return known.computeIfAbsent(verbs.get(at) << Integer.SIZE | names.get(at), (long _) -> {
                Symbols symbols = events.table.symbols();
                String name = symbols.text(names.getInt(at), events.table.type().label());
                return endpoints.intern((symbols.text(verbs.getInt(at), "") + " "
                                + (events.areCalls() ? Names.simpleMethod(name) : general(name)))
                        .strip());
            });
        }
    }
}
