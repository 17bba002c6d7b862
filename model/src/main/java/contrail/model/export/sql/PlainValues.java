package contrail.model.export.sql;

import contrail.model.data.table.Column;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** Turns what the driver gives into lists, maps, numbers, texts and instants. */
final class PlainValues {
    /** DuckDB's infinite times are the farthest that it can hold. */
    private static final int INFINITE_YEAR = 290_000;

    private static final int OBJECT_BYTES = 32;

    private final ZoneId zone;

    /** A time without a zone is read in this one, as the query's casts do. */
    PlainValues(ZoneId zone) {
        this.zone = zone;
    }

    @Nullable
    Object of(@Nullable Object value) throws SQLException {
        return switch (value) {
            case null -> null;
            case OffsetDateTime time -> instant(time.toZonedDateTime());
            case LocalDateTime time -> instant(time.atZone(zone));
            case Timestamp time -> of(time.toLocalDateTime());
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
    static long bytes(@Nullable Object value) {
        return OBJECT_BYTES
                + switch (value) {
                    case String text -> OBJECT_BYTES + 2L * text.length();
                    case Collection<?> items ->
                        items.stream().mapToLong(PlainValues::bytes).sum();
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
        Object plain = of(value);
        return plain instanceof Instant time ? time.toString() : plain;
    }
}
