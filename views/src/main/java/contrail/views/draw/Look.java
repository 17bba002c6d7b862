package contrail.views.draw;

import contrail.model.EpochNanos;
import contrail.model.Secrets;
import contrail.model.TimeRange;
import contrail.model.Units;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How things are shown, as opposed to what.
 *
 * @param clockTime whether rulers show the time of day, rather than the time since the start
 * @param scale how much larger than usual text is on the screen
 */
public record Look(Palette palette, ZoneId zone, boolean clockTime, double scale, boolean revealSecrets) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    public static Look of(Palette palette, ZoneId zone) {
        return new Look(palette, zone, true, 1, false);
    }

    /** For anything that leaves the window. */
    public Look forExport(Palette other) {
        return new Look(other, zone, clockTime, 1, false);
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
        return dateTime(range.startNanos()) + " to "
                + (range.lengthNanos() < 86_400e9 ? time(range.endNanos()) : dateTime(range.endNanos())) + " "
                + zoneAt(range.startNanos()) + " (" + Units.duration(range.lengthNanos()) + ")";
    }

    /** A command line, with its secrets masked unless they were revealed. */
    public String arguments(@Nullable String text) {
        return text == null ? "not recorded" : revealSecrets ? text : Secrets.mask(text);
    }
}
