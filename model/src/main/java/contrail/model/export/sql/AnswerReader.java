package contrail.model.export.sql;

import contrail.model.data.EpochNanos;
import contrail.model.data.Key;
import contrail.model.data.table.Column;
import contrail.model.schema.Listing;
import contrail.model.schema.NoValue;
import contrail.model.schema.ValueType;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** Reads a result set into a listing. A time without a zone is read in the given one, as the query's casts do. */
record AnswerReader(ZoneId zone) {
    /** An answer may take one part in this many of the heap. */
    private static final int HEAP_PARTS = 4;

    private static final Instant EARLIEST = EpochNanos.toInstant(Long.MIN_VALUE + 1);
    private static final Instant LATEST = EpochNanos.toInstant(Long.MAX_VALUE);

    /** DuckDB's infinite times are the farthest that it can hold. */
    private static final int INFINITE_YEAR = 290_000;

    private static final int OBJECT_BYTES = 32;

    Answer read(ResultSet results, int mostRows) throws SQLException {
        ResultSetMetaData columns = results.getMetaData();
        List<String> types = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            types.add(columns.getColumnTypeName(column));
            labels.add(columns.getColumnLabel(column));
        }

        List<Answer.Row> rows = new ArrayList<>();
        long freeBytes = Runtime.getRuntime().maxMemory() / HEAP_PARTS;
        boolean more = results.next();
        for (; more && rows.size() < mostRows && freeBytes > 0; more = results.next()) {
            List<@Nullable Object> values = new ArrayList<>(types.size());
            for (int index = 0; index < types.size(); index++) {
                try {
                    values.add(plain(valueAt(results, index + 1, types.get(index))));
                } catch (DateTimeException | ArithmeticException e) {
                    throw new SQLException(
                            "A value of the column " + labels.get(index) + " is out of range. Cast it to VARCHAR.", e);
                }
            }
            freeBytes -= bytes(values);
            rows.add(new Answer.Row(rows.size(), values));
        }
        return new Answer(listing(rows, distinct(labels), types), more);
    }

    /** The driver's own choice for a time without a zone would pass through the zone of this machine. */
    private static @Nullable Object valueAt(ResultSet results, int column, String type) throws SQLException {
        return type.equals("TIMESTAMP") ? results.getObject(column, LocalDateTime.class) : results.getObject(column);
    }

    private static Listing<Answer.Row> listing(List<Answer.Row> rows, List<String> names, List<String> sqlTypes) {
        Listing<Answer.Row> listing =
                Listing.of("rows", "Rows", rows, row -> Key.named(Integer.toString(row.number())));
        for (int column = 0; column < names.size(); column++) {
            int index = column;
            String name = names.get(index);
            String sqlType = sqlTypes.get(index);
            boolean isTime = sqlType.startsWith("TIMESTAMP") && !sqlType.endsWith("]");
            ValueType type = isTime ? settleTimes(rows, index) : typeOf(name, sqlType);
            listing = listing.with(name, name, type, row -> cell(row.values().get(index)));
        }
        return listing;
    }

    /** A name that is taken gets a number, so that no column is lost in JSON. */
    private static List<String> distinct(List<String> labels) {
        Set<String> taken = new HashSet<>(labels);
        Set<String> names = new LinkedHashSet<>();
        for (String label : labels) {
            String name = label;
            if (names.contains(label)) {
                for (int number = 1; !taken.add(name); number++) {
                    name = label + "_" + number;
                }
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    /** Makes a column's instants nanoseconds since 1970, or else texts, if one of them is too far off for that. */
    private static ValueType settleTimes(List<Answer.Row> rows, int index) {
        boolean fit = rows.stream().allMatch(row -> fitsNanos(row.values().get(index)));
        for (Answer.Row row : rows) {
            if (row.values().get(index) instanceof Instant time) {
                row.values().set(index, fit ? (Object) EpochNanos.of(time) : time.toString());
            }
        }
        return fit ? ValueType.TIME : ValueType.TEXT;
    }

    private static boolean fitsNanos(@Nullable Object value) {
        return value == null || (value instanceof Instant time && time.isAfter(EARLIEST) && time.isBefore(LATEST));
    }

    private static ValueType typeOf(String name, String sqlType) {
        boolean whole = sqlType.matches("U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?");
        if (!whole && !sqlType.matches("FLOAT|DOUBLE|DECIMAL\\([\\d, ]*\\)")) {
            return ValueType.TEXT;
        }
        if (name.endsWith("nanos")) {
            return ValueType.DURATION;
        }
        return whole ? ValueType.ID : ValueType.DECIMAL;
    }

    private static Object cell(@Nullable Object value) {
        return switch (value) {
            case null -> NoValue.NULL;
            case Number number when !Double.isFinite(number.doubleValue()) -> new NoValue(number.toString());
            case List<?> items -> items.stream().map(AnswerReader::cell).toList();
            case Map<?, ?> members -> {
                Map<Object, Object> cells = new LinkedHashMap<>();
                members.forEach((name, member) -> cells.put(name, cell(member)));
                yield cells;
            }
            default -> value;
        };
    }

    /** Turns what the driver gives into lists, maps, numbers, texts and instants. */
    private @Nullable Object plain(@Nullable Object value) throws SQLException {
        return switch (value) {
            case null -> null;
            case OffsetDateTime time -> instant(time.toZonedDateTime());
            case LocalDateTime time -> instant(time.atZone(zone));
            case Timestamp time -> plain(time.toLocalDateTime());
            case Long number when number == Column.ABSENT -> BigInteger.valueOf(number);
            case BigInteger number when number.abs().bitLength() < Long.SIZE -> number.longValue();
            case Number _, Boolean _ -> value;
            case Array array -> list((Object[]) array.getArray());
            case DuckDBStruct struct -> map(struct.getMap());
            case Map<?, ?> members -> map(members);
            case Blob blob -> HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()));
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            default -> value.toString();
        };
    }

    /** Roughly how much of the heap a plain value takes. */
    private static long bytes(@Nullable Object value) {
        return OBJECT_BYTES
                + switch (value) {
                    case String text -> OBJECT_BYTES + 2L * text.length();
                    case Collection<?> items ->
                        items.stream().mapToLong(AnswerReader::bytes).sum();
                    case Map<?, ?> members -> bytes(members.keySet()) + bytes(members.values());
                    case null, default -> 0;
                };
    }

    private static Object instant(ZonedDateTime time) {
        if (Math.abs(time.getYear()) > INFINITE_YEAR) {
            return time.getYear() > 0 ? "infinity" : "-infinity";
        }
        return time.toInstant();
    }

    private List<@Nullable Object> list(Object[] items) throws SQLException {
        List<@Nullable Object> plain = new ArrayList<>(items.length);
        for (Object item : items) {
            plain.add(nested(item));
        }
        return plain;
    }

    private Map<String, @Nullable Object> map(Map<?, ?> members) throws SQLException {
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        for (Map.Entry<?, ?> member : members.entrySet()) {
            plain.put(String.valueOf(nested(member.getKey())), nested(member.getValue()));
        }
        return plain;
    }

    private @Nullable Object nested(@Nullable Object value) throws SQLException {
        Object plain = plain(value);
        return plain instanceof Instant time ? time.toString() : plain;
    }
}
