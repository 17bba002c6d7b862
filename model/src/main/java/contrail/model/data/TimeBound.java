package contrail.model.data;

import contrail.model.TimeRange;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Comparator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One end of a range as a user gives it, before the recording that gives it meaning is known. */
public sealed interface TimeBound {
    /** The instant that is meant, for a recording of this span. */
    long resolve(TimeRange span);

    /**
     * Reads "12.5s", "200ms", "3m", "14:03", "14:03:10.5" or an ISO-8601 date and time.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    static TimeBound parse(String text, ZoneId zone) {
        String trimmed = text.strip();
        Matcher offset = Pattern.compile("\\+?(\\d+(?:\\.\\d*)?|\\.\\d+) ?(ns|us|µs|ms|s|m|min|h)?")
                .matcher(trimmed);
        try {
            if (offset.matches()) {
                double unit = switch (Objects.requireNonNullElse(offset.group(2), "s")) {
                    case "ns" -> 1;
                    case "us", "µs" -> 1e3;
                    case "ms" -> 1e6;
                    case "s" -> 1e9;
                    case "h" -> 3600e9;
                    default -> 60e9;
                };
                return new AfterStart(Math.round(Math.min(1e18, Double.parseDouble(offset.group(1)) * unit)));
            }
            if (trimmed.matches("\\d{4}-.*")) {
                TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                        trimmed.replace(' ', 'T'), ZonedDateTime::from, LocalDateTime::from);
                return new Exact(EpochNanos.of(
                        Instant.from(parsed instanceof LocalDateTime local ? local.atZone(zone) : parsed)));
            }
            TemporalAccessor parsed =
                    DateTimeFormatter.ISO_TIME.parse(trimmed.matches("\\d:.*") ? "0" + trimmed : trimmed);
            return new TimeOfDay(
                    LocalTime.from(parsed),
                    parsed.isSupported(ChronoField.OFFSET_SECONDS) ? ZoneOffset.from(parsed) : zone);
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a time: use 12.5s, 14:03:10 or 2026-05-28T14:03:10Z", e);
        }
    }

    record AfterStart(long nanos) implements TimeBound {
        @Override
        public long resolve(TimeRange span) {
            return span.startNanos() + nanos;
        }
    }

    record Exact(long nanos) implements TimeBound {
        @Override
        public long resolve(TimeRange span) {
            return nanos;
        }
    }

    /** Falls on the first day that puts it inside the recording, or else on the day that puts it nearest. */
    record TimeOfDay(LocalTime time, ZoneId zone) implements TimeBound {
        @Override
        public long resolve(TimeRange span) {
            LocalDate firstDay = LocalDate.ofInstant(EpochNanos.toInstant(span.startNanos()), zone);
            return Stream.of(-1, 0, 1)
                    .map(days -> EpochNanos.of(
                            firstDay.plusDays(days).atTime(time).atZone(zone).toInstant()))
                    .min(Comparator.comparingLong(nanos -> Math.abs(nanos - span.clamp(nanos))))
                    .orElseThrow();
        }
    }
}
