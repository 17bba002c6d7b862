package contrail.model;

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
 * @param reason where the date comes from, as in "inferred from shop.jfr"
 */
public record Alignment(LocalDate date, ZoneOffset zone, long offsetNanos, String reason) {
    /** Takes the day that brings the log nearest to the recording. */
    public static Alignment beside(Recording log, Recording dated, ZoneOffset zone) {
        LocalDate day = LocalDate.ofInstant(EpochNanos.toInstant(dated.span().startNanos()), zone);
        return Stream.of(0, -1, 1)
                .map(days -> new Alignment(day.plusDays(days), zone, 0, "inferred from " + dated.name()))
                .min(Comparator.comparingLong(alignment -> alignment.gapNanos(log, dated)))
                .orElseThrow();
    }

    /** Takes the last day on which the log ends before its file was written. */
    public static Alignment alone(Recording log, Origin.Undated undated, ZoneOffset zone) {
        Instant latestMidnight =
                undated.modified().plusSeconds(60).minusNanos(log.span().endNanos());
        return new Alignment(
                LocalDate.ofInstant(latestMidnight, zone), zone, 0, "inferred from the file's modification time");
    }

    public boolean isInferred() {
        return reason.startsWith("inferred");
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
        return "date " + date + " (" + reason + "), times in UTC" + (zone.equals(ZoneOffset.UTC) ? "" : zone)
                + (offsetNanos == 0 ? "" : ", moved by " + Units.duration(offsetNanos));
    }
}
