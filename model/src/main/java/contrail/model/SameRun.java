package contrail.model;

import contrail.model.data.ThreadLinks;
import contrail.model.data.facts.JvmStart;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Infers whether thread dumps are of the run that a flight recording shows. Both their threads and their times must fit. */
public final class SameRun {
    /** A dump gives its time to the second, and its oldest thread is a little younger than the JVM. */
    private static final long START_TOLERANCE_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** Where the JVM's start is not known, the dumps must lie this close to the recording. */
    private static final long NEAR_NANOS = TimeUnit.MINUTES.toNanos(5);

    private static final long ZONE_STEP_NANOS = TimeUnit.MINUTES.toNanos(15);
    private static final int MOST_ZONE_STEPS = 14 * 4;

    private enum Agreement {
        NONE,
        IN_NAMES,
        IN_OS_IDS
    }

    private SameRun() {}

    /** Returns what to add to the times of the dumps, which makes up for their zone. It is empty for another run. */
    public static OptionalLong shiftNanos(Recording dumps, Recording host) {
        Agreement threads = compare(dumps.threads(), host.threads());
        if (threads == Agreement.NONE) {
            return OptionalLong.empty();
        }
        JvmStart theirs = JvmStart.of(dumps.facts());
        JvmStart ours = JvmStart.of(host.facts());
        LongStream shifts = theirs.zoneKnown() || threads == Agreement.IN_NAMES ? LongStream.of(0) : zoneShifts();
        if (theirs.isKnown() && ours.isKnown()) {
            return shifts.filter(shift -> Math.abs(theirs.nanos() + shift - ours.nanos()) <= START_TOLERANCE_NANOS)
                    .findFirst();
        }
        // Nearly every time is near the recording in some zone, so the rare zones that are not whole hours come last.
        return shifts.filter(shift -> isNear(dumps.span().shifted(shift), host)).findFirst();
    }

    /** Whole hours come first, and smaller shifts before larger ones. */
    private static LongStream zoneShifts() {
        return IntStream.rangeClosed(-MOST_ZONE_STEPS, MOST_ZONE_STEPS)
                .boxed()
                .sorted(Comparator.comparing((Integer steps) -> steps % 4 != 0).thenComparing(steps -> Math.abs(steps)))
                .mapToLong(steps -> steps * ZONE_STEP_NANOS);
    }

    private static boolean isNear(TimeRange dumps, Recording host) {
        JvmStart start = JvmStart.of(host.facts());
        boolean precedesRun = start.isKnown() && dumps.startNanos() < start.nanos() - START_TOLERANCE_NANOS;
        return !precedesRun && host.span().touches(dumps.startNanos() - NEAR_NANOS, dumps.endNanos() + NEAR_NANOS);
    }

    /** Every JVM has the same first few threads, so without the ids of the OS most names must agree, and none differ. */
    private static Agreement compare(List<ThreadInfo> dumped, List<ThreadInfo> recorded) {
        ThreadLinks links = new ThreadLinks(recorded);
        List<ThreadInfo> platform =
                dumped.stream().skip(1).filter(thread -> !thread.virtual()).toList();
        boolean sameInOs = false;
        int sameNames = 0;
        int otherNames = 0;
        for (ThreadInfo thread : platform) {
            int id = links.byIds(thread);
            if (id == 0) {
                continue;
            }
            ThreadInfo known = recorded.get(id);
            boolean bothHaveOsIds = thread.osId() > 0 && known.osId() > 0;
            if (bothHaveOsIds && thread.osId() != known.osId()) {
                return Agreement.NONE;
            } else if (thread.name().equals(known.name())) {
                sameInOs |= bothHaveOsIds;
                sameNames++;
            } else {
                otherNames++;
            }
        }
        if (sameInOs && sameNames > otherNames) {
            return Agreement.IN_OS_IDS;
        }
        return otherNames == 0 && 2 * sameNames > platform.size() ? Agreement.IN_NAMES : Agreement.NONE;
    }
}
