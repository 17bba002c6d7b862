package contrail.model;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** How values are written for people. All text from a recording passes {@link #shown} on its way out. */
public record TextOptions(ZoneId zone, boolean revealSecrets) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS", Locale.ROOT);
    private static final long DAY_NANOS = 86_400_000_000_000L;

    /** For anything that leaves the window. */
    public static TextOptions masked(ZoneId zone) {
        return new TextOptions(zone, false);
    }

    /** The text with its secrets masked, unless the user has revealed them. */
    public String shown(String text) {
        return revealSecrets ? text : Secrets.mask(text);
    }

    public String shown(Secrets.Secret secret) {
        return revealSecrets ? secret.value() : Secrets.MASK;
    }

    public String time(long nanos) {
        return TIME.format(EpochNanos.toInstant(nanos).atZone(zone));
    }

    public String dateTime(long nanos) {
        return DATE_TIME.format(EpochNanos.toInstant(nanos).atZone(zone));
    }

    public String zoneAt(long nanos) {
        ZoneOffset offset = zone.getRules().getOffset(EpochNanos.toInstant(nanos));
        return offset.equals(ZoneOffset.UTC) ? "UTC" : "UTC" + offset;
    }

    public String range(TimeRange range) {
        String end = range.lengthNanos() < DAY_NANOS ? time(range.endNanos()) : dateTime(range.endNanos());
        return dateTime(range.startNanos()) + " to " + end + " " + zoneAt(range.startNanos()) + " ("
                + Units.duration(range.lengthNanos()) + ")";
    }
}
