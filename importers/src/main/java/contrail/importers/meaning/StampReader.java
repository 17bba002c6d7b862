package contrail.importers.meaning;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.EpochNanos;
import contrail.model.data.facts.LocalClock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Stamp}s in the lines of one file. */
public final class StampReader {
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

    private static final int FRACTION_DIGITS = 9;

    private final Matcher time = TIME.matcher("").useTransparentBounds(true);
    private final LocalDate today;

    /** What stood before and behind the last time, and the date that this gave. Most lines repeat it. */
    private String lastBefore = "";

    private @Nullable String lastYear;
    private Optional<LocalDate> lastDate = Optional.empty();

    /** What a stamp lacks of a date is the latest that is not after the day on which the file was written. */
    public StampReader(Instant written) {
        today = LocalDate.ofInstant(written, ZoneOffset.UTC);
    }

    /** The stamp near the start of the line. */
    public Optional<Stamp> in(String line) {
        int colon = colonBeforeMinutes(line);
        if (colon < 0) {
            return Optional.empty();
        }

        time.reset(line).region(Math.max(0, colon - HOUR_DIGITS), Math.min(line.length(), 2 * REACH));
        if (!time.find() || time.start() > REACH) {
            return Optional.empty();
        }

        try {
            Optional<LocalDate> date = dateOfTime(line);
            String zone = time.group("zone") instanceof String first ? first : time.group("lastZone");
            ZoneOffset offset =
                    zone == null || Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone);
            long nanos =
                    EpochNanos.of(date.orElse(today).atTime(timeOfDay(line)).toInstant(offset));
            LocalClock.Lack lackOfZone = zone == null ? LocalClock.Lack.ZONE : null;
            LocalClock.Lack lack = date.isEmpty() ? LocalClock.Lack.DATE : lackOfZone;
            boolean isPlausible = nanos > 0 && date.orElse(today).getYear() < 2150;
            return isPlausible ? Optional.of(new Stamp(nanos, lack, time.end())) : Optional.empty();
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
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

    private LocalTime timeOfDay(String line) {
        int hourEnd = line.indexOf(':', time.start());
        int hour = Integer.parseInt(line, time.start(), hourEnd, 10);
        int minute = Integer.parseInt(line, hourEnd + 1, hourEnd + 3, 10);
        int second = Integer.parseInt(line, hourEnd + 4, hourEnd + 6, 10);
        if (time.group("half") instanceof String half) {
            hour = hour % 12 + (half.equals("PM") ? 12 : 0);
        }

        int nanos = 0;
        if (time.group("fraction") instanceof String fraction) {
            nanos = Integer.parseInt(fraction) * Math.powExact(10, FRACTION_DIGITS - fraction.length());
        }

        return LocalTime.of(hour, minute, second, nanos);
    }

    private Optional<LocalDate> dateOfTime(String line) {
        String year = time.group("year");
        boolean isRepeated =
                time.start() == lastBefore.length() && line.startsWith(lastBefore) && Objects.equals(year, lastYear);
        if (!isRepeated) {
            String before = line.substring(0, time.start());
            lastDate = date(before, year);
            lastBefore = before;
            lastYear = year;
        }

        return lastDate;
    }

    private Optional<LocalDate> date(String before, @Nullable String yearBehind) {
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
