package contrail.importers.files;

import contrail.model.EpochNanos;
import contrail.model.table.Column;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the date and time that a collector put in front of a line. */
final class PrefixTime {
    private static final Pattern DATE_AND_TIME = Pattern.compile("(?<date>\\d{4}[-/.]\\d\\d[-/.]\\d\\d)[T ]"
            + "(?<time>\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?)(?: ?(?<zone>Z|[+-]\\d\\d:?\\d\\d)\\b)?");

    private PrefixTime() {}

    /** Returns the first full date and time in the text, or {@code Column.ABSENT}. One without a zone is read as UTC. */
    static long nanos(String prefix) {
        Matcher found = DATE_AND_TIME.matcher(prefix);
        if (!found.find()) {
            return Column.ABSENT;
        }
        try {
            LocalDate date =
                    LocalDate.parse(found.group("date").replace('/', '-').replace('.', '-'));
            LocalTime time = LocalTime.parse(found.group("time").replace(',', '.'));
            ZoneOffset zone = ZoneOffset.of(Objects.requireNonNullElse(found.group("zone"), "Z"));
            return EpochNanos.of(date.atTime(time).toInstant(zone));
        } catch (DateTimeException | ArithmeticException e) {
            return Column.ABSENT;
        }
    }
}
