package contrail.importers.xtrace;

import contrail.importers.files.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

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
}
