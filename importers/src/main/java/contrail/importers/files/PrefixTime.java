package contrail.importers.files;

import contrail.model.data.EpochNanos;
import contrail.model.data.table.Column;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the date and time that a collector put in front of a line. */
final class PrefixTime {
    private static final Pattern DATE_AND_TIME = Pattern.compile("\\d{4}[-/.]\\d\\d[-/.]\\d\\d[T ]"
            + "\\d\\d:\\d\\d:\\d\\d(?:[.,](?<fraction>\\d{1,9}))?(?: ?(?<zone>Z|[+-]\\d\\d:?\\d\\d)\\b)?");

    private PrefixTime() {}

    /** Returns the first full date and time in the text, or {@code Column.ABSENT}. One without a zone is read as UTC. */
    static long nanos(String prefix) {
        Matcher found = DATE_AND_TIME.matcher(prefix);
        if (!found.find()) {
            return Column.ABSENT;
        }
        try {
            int at = found.start();
            LocalDate date = LocalDate.of(number(prefix, at, 4), number(prefix, at + 5, 2), number(prefix, at + 8, 2));
            String fraction = Objects.requireNonNullElse(found.group("fraction"), "") + "000000000";
            LocalTime time = LocalTime.of(
                    number(prefix, at + 11, 2),
                    number(prefix, at + 14, 2),
                    number(prefix, at + 17, 2),
                    number(fraction, 0, 9));
            ZoneOffset zone = ZoneOffset.of(Objects.requireNonNullElse(found.group("zone"), "Z"));
            return EpochNanos.of(date.atTime(time).toInstant(zone));
        } catch (DateTimeException | ArithmeticException e) {
            return Column.ABSENT;
        }
    }

    static boolean lacksZone(String prefix) {
        Matcher found = DATE_AND_TIME.matcher(prefix);
        return found.find() && found.group("zone") == null;
    }

    /** This runs for every line of a log, for which a date formatter is too slow. */
    private static int number(String text, int start, int digits) {
        return Integer.parseInt(text, start, start + digits, 10);
    }
}
