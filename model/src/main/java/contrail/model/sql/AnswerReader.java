package contrail.model.sql;

import contrail.model.EpochNanos;
import contrail.model.Key;
import contrail.model.listing.Listing;
import contrail.model.listing.ValueType;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a result set into a listing. */
final class AnswerReader {
    private AnswerReader() {}

    static Answer read(ResultSet results, int mostRows) throws SQLException {
        ResultSetMetaData columns = results.getMetaData();
        List<Answer.Row> rows = new ArrayList<>();
        boolean more = results.next();
        for (; more && rows.size() < mostRows; more = results.next()) {
            List<@Nullable Object> values = new ArrayList<>(columns.getColumnCount());
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                values.add(plain(results.getObject(column)));
            }
            rows.add(new Answer.Row(rows.size(), values));
        }
        Listing<Answer.Row> listing =
                Listing.of("rows", "Rows", rows, row -> Key.named(Integer.toString(row.number())));
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            int index = column - 1;
            String name = columns.getColumnLabel(column);
            listing = listing.with(
                    name,
                    name,
                    typeOf(name, columns.getColumnTypeName(column)),
                    row -> row.values().get(index));
        }
        return new Answer(listing, more);
    }

    private static ValueType typeOf(String name, String sqlType) {
        if (sqlType.startsWith("TIMESTAMP") && !sqlType.endsWith("]")) {
            return ValueType.TIME;
        }
        boolean whole = sqlType.matches("U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?");
        if (!whole && !sqlType.matches("FLOAT|DOUBLE|DECIMAL\\([\\d,]*\\)")) {
            return ValueType.TEXT;
        }
        if (name.endsWith("nanos")) {
            return ValueType.DURATION;
        }
        return whole ? ValueType.ID : ValueType.DECIMAL;
    }

    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        return switch (value) {
            case null -> null;
            case OffsetDateTime time -> EpochNanos.of(time.toInstant());
            case Timestamp time -> EpochNanos.of(time.toLocalDateTime().toInstant(ZoneOffset.UTC));
            case BigInteger number when number.bitLength() < Long.SIZE -> number.longValue();
            case Number _, Boolean _ -> value;
            default -> value.toString();
        };
    }
}
