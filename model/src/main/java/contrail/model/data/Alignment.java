package contrail.model.data;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Puts a log that has only times of day on the calendar.
 *
 * @param zone the zone in which the log's times are read
 * @param offsetNanos added to every time, to correct a skew between clocks
 * @param source where the date comes from
 */
public record Alignment(LocalDate date, ZoneOffset zone, long offsetNanos, DateSource source) {
    /** Where the date of a log comes from. */
    public sealed interface DateSource {
        /** The user gave it. */
        record Given() implements DateSource {}

        /** It is the day that brings the log nearest to the recording of this name. */
        record NearestTo(String recordingName) implements DateSource {}

        /** It follows from when the file was last written. */
        record ModificationTime() implements DateSource {}
    }

    /** A file may be stamped a little before its last line, because the clocks differ. */
    private static final Duration STAMP_TOLERANCE = Duration.ofMinutes(1);

    /** Places a log on a date that the user gave. */
    public static Alignment given(LocalDate date, ZoneOffset zone, long offsetNanos) {
        return new Alignment(date, zone, offsetNanos, new DateSource.Given());
    }

    /** Takes the day that brings the log nearest to the recording. */
    public static Alignment beside(Recording log, Recording dated, ZoneOffset zone) {
        LocalDate day = LocalDate.ofInstant(EpochNanos.toInstant(dated.span().startNanos()), zone);
        return Stream.of(0, -1, 1)
                .map(days -> new Alignment(day.plusDays(days), zone, 0, new DateSource.NearestTo(dated.name())))
                .min(Comparator.comparingLong(alignment -> alignment.gapNanos(log, dated)))
                .orElseThrow();
    }

    /** Takes the last day on which the log ends before its file was written. */
    public static Alignment alone(Recording log, Origin.Undated undated, ZoneOffset zone) {
        Instant latestMidnight =
                undated.modified().plus(STAMP_TOLERANCE).minusNanos(log.extent().endNanos());
        return new Alignment(LocalDate.ofInstant(latestMidnight, zone), zone, 0, new DateSource.ModificationTime());
    }

    public boolean isInferred() {
        return !(source instanceof DateSource.Given);
    }

    public long shiftNanos() {
        return EpochNanos.of(date.atStartOfDay().toInstant(zone)) + offsetNanos;
    }

    /** The time between the placed log and the recording; 0 if they overlap. */
    public long gapNanos(Recording log, Recording dated) {
        TimeRange placed = log.span().shifted(shiftNanos());
        return Math.max(
                0,
                Math.max(
                        placed.startNanos() - dated.span().endNanos(),
                        dated.span().startNanos() - placed.endNanos()));
    }

    public String describe() {
        return "date " + date + " (" + describeSource() + "), times in UTC" + (zone.equals(ZoneOffset.UTC) ? "" : zone)
                + (offsetNanos == 0 ? "" : ", moved by " + Units.duration(offsetNanos));
    }

    private String describeSource() {
        return switch (source) {
            case DateSource.Given _ -> "as given";
            case DateSource.NearestTo nearest -> "inferred from " + nearest.recordingName();
            case DateSource.ModificationTime _ -> "inferred from the file's modification time";
        };
    }
}
