package contrail.importers.dump.series;

import contrail.importers.dump.listed.DumpHeader;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A text dump and a JSON dump that were taken together show one moment. Only the JSON names its zone. */
final class PairedDumps {
    /** The text's time is cut to the second, and the second tool takes a moment to start. */
    private static final long TOGETHER_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long ZONE_STEP_NANOS = TimeUnit.MINUTES.toNanos(15);
    private static final long LARGEST_OFFSET_NANOS = TimeUnit.HOURS.toNanos(14);

    private PairedDumps() {}

    static boolean areOneMoment(FoundDump one, FoundDump other) {
        return one.header().json != other.header().json
                && one.isDated()
                && other.isDated()
                && Math.abs(one.timeNanos() - other.timeNanos()) <= TOGETHER_NANOS;
    }

    /** If the first of each kind were taken together, gives the local times their zone and sorts the dumps again. */
    static List<FoundDump> onOneClock(List<FoundDump> dumps) {
        List<FoundDump> local = withClock(dumps, DumpHeader.Clock.LOCAL);
        List<FoundDump> zoned = withClock(dumps, DumpHeader.Clock.ZONED);
        if (local.isEmpty() || zoned.isEmpty()) {
            return dumps;
        }
        long apart = local.getFirst().timeNanos() - zoned.getFirst().timeNanos();
        long offset = Math.round(apart / (double) ZONE_STEP_NANOS) * ZONE_STEP_NANOS;
        if (Math.abs(apart - offset) > TOGETHER_NANOS || Math.abs(offset) > LARGEST_OFFSET_NANOS) {
            return dumps;
        }
        local.forEach(dump -> dump.header().setTime(dump.timeNanos() - offset, DumpHeader.Clock.ZONED));
        return dumps.stream()
                .sorted(Comparator.comparingLong(FoundDump::timeNanos))
                .toList();
    }

    private static List<FoundDump> withClock(List<FoundDump> dumps, DumpHeader.Clock clock) {
        return dumps.stream().filter(dump -> dump.header().clock == clock).toList();
    }
}
