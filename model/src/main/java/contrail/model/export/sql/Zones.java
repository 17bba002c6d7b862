package contrail.model.export.sql;

import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;

/** Names time zones as DuckDB does. */
final class Zones {
    private Zones() {}

    /** DuckDB knows only named zones, so a bare offset is given the name of a zone that has it, at best all year. */
    static String nameOf(ZoneId zone) throws SQLException {
        if (!(zone.normalized() instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        Instant now = Instant.now();
        return ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.contains("/") && !id.startsWith("SystemV"))
                .map(ZoneId::of)
                .filter(named -> named.getRules().getOffset(now).equals(offset))
                .min(Comparator.comparing((ZoneId named) -> !named.getRules().isFixedOffset())
                        .thenComparing(named -> named.getRules().nextTransition(now) != null)
                        .thenComparing(ZoneId::getId))
                .map(ZoneId::getId)
                .orElseThrow(
                        () -> new SQLException("SQL computes only in zones that have a name, and none has the offset "
                                + offset + ". Choose another zone, such as UTC."));
    }
}
