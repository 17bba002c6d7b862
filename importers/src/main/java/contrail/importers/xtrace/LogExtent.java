package contrail.importers.xtrace;

import contrail.importers.files.DecodedLines;
import contrail.importers.files.Input;
import java.io.IOException;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When one log, or several that follow each other, begin and end.
 *
 * @param inputs in order of time
 * @param firstTime the time of day of the earliest tracepoint
 * @param longestSilence the longest time without a tracepoint
 * @param jvm what the header says about the JVM's start; null if there is none
 */
record LogExtent(
        List<Input> inputs,
        long firstTime,
        long lengthNanos,
        long longestSilence,
        @Nullable String jvm) {
    private static final long LEAST_ALLOWED_GAP_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Threads read the clock before their turn to print, so lines can be out of order by about this much. */
    private static final long DISORDER_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Costs a pass over the file, which must hold a tracepoint. */
    static LogExtent of(Input input) throws IOException {
        TraceLine line = new TraceLine();
        TraceHeader header = new TraceHeader();
        DayClock clock = new DayClock();
        LongSummaryStatistics times = new LongSummaryStatistics();
        long longestSilence = 0;
        try (DecodedLines lines = new DecodedLines(input.content(), new TraceLandmarks())) {
            while (lines.advance()) {
                if (line.parse(lines.chars(), lines.start(), lines.end())) {
                    long nanos = clock.since(line.timeOfDayNanos());
                    long silence = times.getCount() == 0 ? 0 : nanos - times.getMax();
                    longestSilence = Math.max(longestSilence, silence);
                    times.accept(nanos);
                } else if (times.getCount() == 0) {
                    lines.ownText().filter(text -> !text.isBlank()).ifPresent(header::take);
                }
            }
        }
        long firstTime = Math.floorMod(times.getMin(), DayClock.DAY_NANOS);
        return new LogExtent(
                List.of(input), firstTime, times.getMax() - times.getMin(), longestSilence, header.jvmIdentity());
    }

    /** Says whether the other log is the next generation of this one. */
    boolean isContinuedBy(LogExtent next) {
        if (next.firstTime == firstTime && next.lengthNanos == lengthNanos) {
            return false;
        }
        // OpenJ9's own generations overlap, because a quiet thread's buffer is written late. Their headers decide.
        if (jvm != null && next.jvm != null) {
            return jvm.equals(next.jvm);
        }
        long allowedOverlap = Math.min(DISORDER_NANOS, Math.min(lengthNanos, next.lengthNanos) / 10);
        long allowedGap = Math.max(LEAST_ALLOWED_GAP_NANOS, 2 * Math.max(longestSilence, next.longestSilence));
        long gap = gapBefore(next);
        return gap >= -allowedOverlap && gap <= allowedGap;
    }

    LogExtent followedBy(LogExtent next) {
        List<Input> both = Stream.concat(inputs.stream(), next.inputs.stream()).toList();
        long length = Math.max(lengthNanos, lengthNanos + gapBefore(next) + next.lengthNanos);
        return new LogExtent(
                both, firstTime, length, Math.max(longestSilence, next.longestSilence), jvm == null ? next.jvm : jvm);
    }

    /** Negative if they overlap. Neither has a date, so the other log is taken to begin within a day of this one. */
    private long gapBefore(LogExtent next) {
        return Math.floorMod(next.firstTime - firstTime, DayClock.DAY_NANOS) - lengthNanos;
    }
}
