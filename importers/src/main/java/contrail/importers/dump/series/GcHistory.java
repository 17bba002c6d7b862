package contrail.importers.dump.series;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.meaning.CollectionTable;
import contrail.importers.meaning.ReadingTables;
import contrail.model.TimeRange;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.Column;
import contrail.model.data.table.Symbols;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes collections of the last few that each javacore lists. Their times are of the day, in UTC. */
final class GcHistory {
    private static final Pattern ENTRY = Pattern.compile(
            "(\\d\\d):(\\d\\d):(\\d\\d):(\\d{9}) GMT \\S+ - +(GlobalGC|LocalGC|PGC|SystemGC) (start|end)");
    private static final Pattern FREE =
            Pattern.compile("(?:memory|heapFree|newspace|oldspace)=(\\d{1,15})/(\\d{1,15})");
    private static final long DAY_NANOS = 86_400_000_000_000L;

    private final CollectionTable collections;
    private long lastEndNanos = Long.MIN_VALUE;
    private long firstNanos = Long.MAX_VALUE;

    GcHistory(ReadingTables memory) {
        collections = new CollectionTable(new Symbols(), memory);
    }

    /** The javacores come in order of time, and their histories overlap. */
    void add(DumpHeader header, long dumpNanos) {
        long start = Column.ABSENT;
        boolean isRequested = false;
        for (String line : header.clock == DumpHeader.Clock.ZONED ? header.history.reversed() : List.<String>of()) {
            Matcher entry = ENTRY.matcher(line);
            if (!entry.lookingAt()) {
                continue;
            }
            long ofDay = ((Long.parseLong(entry.group(1)) * 60 + Long.parseLong(entry.group(2))) * 60
                                    + Long.parseLong(entry.group(3)))
                            * 1_000_000_000
                    + Long.parseLong(entry.group(4));
            long latest = dumpNanos + DAY_NANOS / 24;
            long nanos = latest - Math.floorMod(latest - ofDay, DAY_NANOS);
            boolean starts = entry.group(6).equals("start");
            if (entry.group(5).equals("SystemGC")) {
                isRequested = starts;
            } else if (starts) {
                start = nanos;
            } else if (start > lastEndNanos && nanos >= start) {
                add(entry.group(5), isRequested, new TimeRange(start, nanos), line);
            }
        }
    }

    private void add(String name, boolean isRequested, TimeRange time, String lastLine) {
        CollectionTable.Entry entry = new CollectionTable.Entry();
        entry.name = name;
        entry.cause = isRequested ? "System.gc()" : null;
        entry.extent = name.equals("GlobalGC") ? GarbageCollections.Extent.FULL : GarbageCollections.Extent.YOUNG;
        entry.covers(time.startNanos(), time.endNanos());
        entry.paused(time.lengthNanos());
        List<MatchResult> spaces = FREE.matcher(lastLine).results().toList();
        long total = spaces.stream()
                .mapToLong(space -> Long.parseLong(space.group(2)))
                .sum();
        if (total > 0) {
            entry.sized(
                    Column.ABSENT,
                    total
                            - spaces.stream()
                                    .mapToLong(space -> Long.parseLong(space.group(1)))
                                    .sum(),
                    total);
        }
        collections.add(entry);
        collections.pause(Pauses.Kind.GC, time.startNanos(), time.endNanos(), name);
        lastEndNanos = time.endNanos();
        firstNanos = Math.min(firstNanos, time.startNanos());
    }

    /** Returns the time that the collections cover, if there are any. */
    Optional<TimeRange> addTo(Facts.Builder facts) {
        if (firstNanos > lastEndNanos) {
            return Optional.empty();
        }
        collections.addTo(facts, List.of("A javacore lists only the last few collections."));
        return Optional.of(new TimeRange(firstNanos, lastEndNanos));
    }
}
