package contrail.importers.meaning;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.EpochNanos;
import contrail.model.data.facts.LocalClock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time as logs and tools write it. One without a zone is read as UTC.
 *
 * @param lack what it does not give; null if it has a date and a zone
 * @param end where in its line it ends
 */
public record Stamp(long nanos, LocalClock.@Nullable Lack lack, int end) {
    /** A stamp begins within so many characters of its line. */
    private static final int REACH = 48;

    private static final int HOUR_DIGITS = 2;

    private static final String MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
    private static final Pattern TIME = Pattern.compile(
            "(?<![\\d:])(?<hour>\\d\\d?):(?<minute>\\d\\d):(?<second>\\d\\d)(?:[.,:](?<fraction>\\d{1,9}))?(?:[ \\u202f](?<half>[AP]M))?"
                    + "(?: ?(?<zone>Z\\b|[+-]\\d\\d:?\\d\\d\\b|UTC\\b|GMT\\b(?![+-]))| [A-Z]{2,4}T\\b)?(?: (?<year>(?:19|20)\\d\\d)\\b(?: (?<lastZone>UTC|GMT)\\b)?)?");
    private static final Pattern NUMERIC_DATE =
            Pattern.compile("(?<!\\d)(\\d{1,4})[-/.](\\d\\d?)[-/.](\\d{1,4})(?:T|,? +| at )$");
    private static final Pattern NAMED_DATE = Pattern.compile("(?:(?<day>\\d\\d?)[- /](?<month>" + MONTH
            + ")[- /]|(?<monthFirst>" + MONTH + ") +(?<dayLast>\\d\\d?),? )(?:(?<year>\\d{4}),?[ :])? *$");
    private static final long DAY_NANOS = 86_400_000_000_000L;

    /** The stamp near the start of the line. What it lacks of a date is the latest that is not after the day on which the file was written. */
    public static Optional<Stamp> in(String line, Instant written) {
        int colon = colonBeforeMinutes(line);
        if (colon < 0) {
            return Optional.empty();
        }
        Matcher time = TIME.matcher(line)
                .useTransparentBounds(true)
                .region(Math.max(0, colon - HOUR_DIGITS), Math.min(line.length(), 2 * REACH));
        if (!time.find() || time.start() > REACH) {
            return Optional.empty();
        }
        try {
            LocalDate today = LocalDate.ofInstant(written, ZoneOffset.UTC);
            Optional<LocalDate> date = date(line.substring(0, time.start()), time.group("year"), today);
            String zone = time.group("zone") == null ? time.group("lastZone") : time.group("zone");
            ZoneOffset offset =
                    zone == null || Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone);
            long nanos =
                    EpochNanos.of(date.orElse(today).atTime(timeOfDay(time)).toInstant(offset));
            LocalClock.Lack lackOfZone = zone == null ? LocalClock.Lack.ZONE : null;
            LocalClock.Lack lack = date.isEmpty() ? LocalClock.Lack.DATE : lackOfZone;
            boolean isPlausible = nanos > 0 && date.orElse(today).getYear() < 2150;
            return isPlausible ? Optional.of(new Stamp(nanos, lack, time.end())) : Optional.empty();
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    /** A time of day takes the date and the zone of the stamp before it, or the next day if the clock has gone round. */
    public Stamp after(@Nullable Stamp before) {
        if (lack != LocalClock.Lack.DATE || before == null) {
            return this;
        }
        long days = Math.round((before.nanos - nanos) / (double) DAY_NANOS + 0.4);
        return new Stamp(nanos + days * DAY_NANOS, before.lack, end);
    }

    /** The first of two colons with two characters between them, or -1. This spares most lines of a dump the pattern. */
    private static int colonBeforeMinutes(String line) {
        int colon = line.indexOf(':');
        if (colon > REACH) {
            return -1;
        }
        int last = REACH + HOUR_DIGITS;
        while (colon >= 0 && colon <= last && !line.startsWith(":", colon + 3)) {
            colon = line.indexOf(':', colon + 1);
        }
        return colon > last ? -1 : colon;
    }

    private static LocalTime timeOfDay(Matcher time) {
        int hour = Integer.parseInt(time.group("hour"));
        if (time.group("half") != null) {
            hour = hour % 12 + (time.group("half").equals("PM") ? 12 : 0);
        }
        String fraction = (requireNonNullElse(time.group("fraction"), "") + "000000000").substring(0, 9);
        return LocalTime.of(
                hour,
                Integer.parseInt(time.group("minute")),
                Integer.parseInt(time.group("second")),
                Integer.parseInt(fraction));
    }

    private static Optional<LocalDate> date(String before, @Nullable String yearBehind, LocalDate today) {
        Matcher numeric = NUMERIC_DATE.matcher(before);
        if (numeric.find()) {
            return Optional.of(numericDate(numeric));
        }
        Matcher named = NAMED_DATE.matcher(before);
        if (!named.find()) {
            return Optional.empty();
        }
        int month = MONTH.indexOf(requireNonNullElse(named.group("month"), named.group("monthFirst"))) / 4 + 1;
        int day = Integer.parseInt(requireNonNullElse(named.group("day"), named.group("dayLast")));
        String year = named.group("year") == null ? yearBehind : named.group("year");
        LocalDate date = LocalDate.of(year == null ? today.getYear() : Integer.parseInt(year), month, day);
        return Optional.of(year == null && date.isAfter(today.plusDays(1)) ? date.minusYears(1) : date);
    }

    /** The year comes first if it has four digits. Otherwise the month does, as in WebSphere's logs, unless dots part the numbers or it cannot be one. */
    private static LocalDate numericDate(Matcher date) {
        int first = Integer.parseInt(date.group(1));
        int second = Integer.parseInt(date.group(2));
        int third = Integer.parseInt(date.group(3));
        if (date.group(1).length() == 4) {
            return LocalDate.of(first, second, third);
        }
        int year = third < 100 ? 2000 + third : third;
        return first > 12 || !date.group().contains("/")
                ? LocalDate.of(year, second, first)
                : LocalDate.of(year, first, second);
    }
}
