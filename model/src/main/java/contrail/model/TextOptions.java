package contrail.model;

import contrail.model.data.EpochNanos;
import contrail.model.data.text.Secrecy;
import contrail.model.data.text.Secrets;
import contrail.model.data.text.Units;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** How values are written for people. All text from a recording passes {@link #shown} on its way out. */
public record TextOptions(ZoneId zone, Secrecy secrecy) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS", Locale.ROOT);
    private static final long SHORT_WINDOW_NANOS = 2_000_000_000L;
    private static final long DAY_NANOS = 86_400_000_000_000L;

    /** For the window and the terminal. */
    public static TextOptions masked(ZoneId zone) {
        return new TextOptions(zone, Secrecy.MASKED);
    }

    /** The text with its secrets masked, unless the user has revealed them. */
    public String shown(String text) {
        return secrecy.shown(text);
    }

    public String shown(Secrets.Secret secret) {
        return secret.shown(secrecy);
    }

    public boolean revealSecrets() {
        return secrecy.reveals();
    }

    /** For the user's own words, in which only what looks like a secret is hidden. */
    public TextOptions forNotes() {
        return revealSecrets() ? this : masked(zone);
    }

    public String time(long nanos) {
        return TIME.format(EpochNanos.toInstant(nanos).atZone(zone));
    }

    public String dateTime(long nanos) {
        return DATE_TIME.format(EpochNanos.toInstant(nanos).atZone(zone));
    }

    /** How a sentence about a stretch of time begins. A short one keeps its milliseconds. */
    public String when(TimeRange window) {
        if (window.lengthNanos() == 0) {
            return "At " + time(window.startNanos()).replaceFirst("\\.000$", "");
        } else if (window.lengthNanos() >= DAY_NANOS / 2) {
            return "From " + dateTime(window.startNanos()).replaceFirst("\\..*", "") + " to "
                    + dateTime(window.endNanos()).replaceFirst("\\..*", "");
        }
        int length = window.lengthNanos() < SHORT_WINDOW_NANOS ? "HH:mm:ss.SSS".length() : "HH:mm:ss".length();
        return "From " + time(window.startNanos()).substring(0, length) + " to "
                + time(window.endNanos()).substring(0, length);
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
