package contrail.importers.xtrace;

import contrail.importers.files.DecodedLines;
import contrail.importers.files.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that are generations of one log. Their names make them candidates, and their content decides. */
public final class Generations {
    private Generations() {}

    /** Returns what candidates have in common: their folder, and their name without its number. */
    public static String familyOf(Input input) {
        String withoutNumber = withoutSuffix(input).replaceFirst("(?<!\\d)\\d{1,2}(?=(\\.[a-zA-Z]+)*$)", "#");
        return input.origin().toAbsolutePath().getParent() + "/" + withoutNumber;
    }

    private static String withoutSuffix(Input input) {
        String unpacked = input.name().replaceFirst("\\.(gz|lz4|bz2|xz|zst|zip)$", "");
        return unpacked.replaceFirst("\\.\\d{1,3}$", "");
    }

    /** Sorts the files of one family into logs, each in order of time. */
    static List<List<Input>> logsIn(List<Input> family) throws IOException {
        if (family.size() == 1) {
            return List.of(family);
        }
        // Two servers may rotate their logs at the same moment, so "a1.log.1" is tried with "a1.log" before "a2.log".
        Map<String, List<LogExtent>> byName = new LinkedHashMap<>();
        for (Input input : family) {
            byName.computeIfAbsent(withoutSuffix(input), _ -> new ArrayList<>()).add(LogExtent.of(input));
        }
        List<LogExtent> rotated =
                byName.values().stream().flatMap(logs -> joined(logs).stream()).toList();
        return joined(rotated).stream()
                .map(LogExtent::inputs)
                .sorted(Comparator.comparingInt(log -> family.indexOf(log.getFirst())))
                .toList();
    }

    private static List<LogExtent> joined(List<LogExtent> logs) {
        List<LogExtent> joined = new ArrayList<>();
        for (LogExtent log : inOrderOfTime(logs)) {
            OptionalInt before = IntStream.range(0, joined.size())
                    .filter(i -> joined.get(i).isContinuedBy(log))
                    .findFirst();
            if (before.isPresent()) {
                joined.set(before.getAsInt(), joined.get(before.getAsInt()).followedBy(log));
            } else {
                joined.add(log);
            }
        }
        return joined;
    }

    /** The times have no date, so the oldest log is the one that begins after the longest gap around the clock. */
    private static List<LogExtent> inOrderOfTime(List<LogExtent> logs) {
        List<LogExtent> sorted = new ArrayList<>(logs);
        sorted.sort(Comparator.comparingLong(LogExtent::firstTime).thenComparingLong(LogExtent::lengthNanos));
        int oldest = 0;
        long longestGap = -1;
        for (int i = 0; i < sorted.size(); i++) {
            LogExtent before = sorted.get(Math.floorMod(i - 1, sorted.size()));
            long sinceItsStart = Math.floorMod(sorted.get(i).firstTime() - before.firstTime(), DayClock.DAY_NANOS);
            long gap = sinceItsStart - before.lengthNanos();
            if (gap > longestGap) {
                longestGap = gap;
                oldest = i;
            }
        }
        Collections.rotate(sorted, -oldest);
        return sorted;
    }

    /**
     * When one log, or several that follow each other, begin and end.
     *
     * @param inputs in order of time
     * @param firstTime the time of day of the earliest tracepoint
     * @param longestSilence the longest time without a tracepoint
     * @param jvm what the header says about the JVM's start; null if there is none
     */
    private record LogExtent(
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
            try (DecodedLines lines = TraceLine.linesOf(input)) {
                while (lines.advance()) {
                    if (line.parse(lines)) {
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
            List<Input> both =
                    Stream.concat(inputs.stream(), next.inputs.stream()).toList();
            long length = Math.max(lengthNanos, lengthNanos + gapBefore(next) + next.lengthNanos);
            return new LogExtent(
                    both,
                    firstTime,
                    length,
                    Math.max(longestSilence, next.longestSilence),
                    jvm == null ? next.jvm : jvm);
        }

        /** Negative if they overlap. Neither has a date, so the other log is taken to begin within a day of this one. */
        private long gapBefore(LogExtent next) {
            return Math.floorMod(next.firstTime - firstTime, DayClock.DAY_NANOS) - lengthNanos;
        }
    }
}
