package contrail.importers.dump.listed;

import contrail.model.data.EpochNanos;
import contrail.model.data.table.Column;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the times in dumps. Each method gives {@code Column.ABSENT} for a text that is no time. */
public final class DumpTimes {
    private static final Pattern DATE_AND_TIME = Pattern.compile(
            "(\\d{4})[-/](\\d\\d)[-/](\\d\\d)(?: at | |T)(\\d\\d:\\d\\d:\\d\\d)(?:[.:](\\d{1,9}))?(?:Z| \\(UTC\\)|([+-]\\d\\d):?(\\d\\d))?");
    private static final Pattern ZONE = Pattern.compile("(?:Z|[+-]\\d\\d:?\\d\\d)$");
    private static final String HTTP_DATE = "date: ";
    private static final Instant LATEST = Instant.parse("2150-01-01T00:00:00Z");

    private DumpTimes() {}

    /** Reads a date with a time of day, as UTC unless it has an offset. */
    public static long parse(String text) {
        Matcher time = DATE_AND_TIME.matcher(text);
        if (!time.matches()) {
            return Column.ABSENT;
        }
        String day = String.join("-", time.group(1), time.group(2), time.group(3));
        String fraction = time.group(5) == null ? "" : "." + time.group(5);
        String zone = time.group(6) == null ? "Z" : time.group(6) + ":" + time.group(7);
        return nanos(() -> Instant.parse(day + "T" + time.group(4) + fraction + zone));
    }

    /** Says whether a text that {@link #parse} reads ends in a zone. */
    public static boolean hasZone(String text) {
        return ZONE.matcher(text).find();
    }

    /** Reads the header that {@code curl -i} saves in front of a response. */
    public static long httpDate(String line) {
        if (!line.regionMatches(true, 0, HTTP_DATE, 0, HTTP_DATE.length())) {
            return Column.ABSENT;
        }
        String date = line.substring(HTTP_DATE.length()).strip();
        return nanos(() -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from));
    }

    /** Reads digits with a decimal point, or with the comma that some locales give the VM, as so many units. */
    public static long duration(String number, double unitNanos) {
        return Math.round(Double.parseDouble(number.replace(',', '.')) * unitNanos);
    }

    private static long nanos(Supplier<Instant> parser) {
        try {
            Instant instant = parser.get();
            return instant.isBefore(Instant.EPOCH) || instant.isAfter(LATEST) ? Column.ABSENT : EpochNanos.of(instant);
        } catch (DateTimeException e) {
            return Column.ABSENT;
        }
    }
}
