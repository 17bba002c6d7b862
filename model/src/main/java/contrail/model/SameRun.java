package contrail.model;

import contrail.model.data.Origin;
import contrail.model.data.ThreadLinks;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.LocalClock;
import contrail.model.data.facts.MachineReadings;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Infers whether dumps, a log or readings are of the run that another recording shows. Its threads, its process and its times must fit. */
public final class SameRun {
    /** A dump gives its time to the second, and its oldest thread is a little younger than the JVM. */
    private static final long START_TOLERANCE_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** Where the JVM's start is not known, the dumps must lie this close to the recording. */
    private static final long NEAR_NANOS = TimeUnit.MINUTES.toNanos(5);

    private static final long ZONE_STEP_NANOS = TimeUnit.MINUTES.toNanos(15);
    private static final long DAY_NANOS = TimeUnit.DAYS.toNanos(1);
    private static final int MOST_ZONE_STEPS = 14 * 4;

    private enum Agreement {
        NONE,
        IN_NAMES,
        IN_OS_IDS
    }

    private SameRun() {}

    /** How a part fits a host.
     *
     * @param shiftNanos what is added to its times to make up for their zone or their date
     * @param isProven whether more than the time ties it to that host
     */
    record Fit(long shiftNanos, boolean isProven) {}

    /** Of those that it fits: the proven ones, then those whose files lie nearest. Only the machine's readings serve several. */
    static List<Recording> hostsOf(Recording part, Collection<Recording> candidates) {
        List<Recording> proven = provenHostsOf(part, candidates);
        if (!proven.isEmpty()) {
            // Two JVMs may have started in the same second. Their dumps differ in their threads, but their logs do not.
            boolean isAmbiguous = part.origin().kind() != Origin.Kind.THREAD_DUMP
                    && proven.stream().mapToLong(SameRun::startOf).distinct().count() > 1;
            return isAmbiguous ? List.of() : List.of(proven.getFirst());
        }
        NavigableMap<Integer, List<Recording>> byRank = candidates.stream()
                .filter(host -> fit(part, host).isPresent())
                .collect(Collectors.groupingBy(host -> sharedPath(part, host), TreeMap::new, Collectors.toList()));
        if (byRank.isEmpty() || part.origin().kind() == Origin.Kind.MODULES) {
            return byRank.values().stream().flatMap(List::stream).toList();
        }
        List<Recording> best = byRank.lastEntry().getValue();
        boolean hasNearerStranger = candidates.stream().anyMatch(other -> sharedPath(part, other) > byRank.lastKey());
        boolean isOfMachine = !part.facts().all(MachineReadings.class).isEmpty();
        return hasNearerStranger || (best.size() > 1 && !isOfMachine) ? List.of() : best;
    }

    /** Of the hosts that more than the time ties it to, those that lie nearest in time, and of those in their paths. */
    private static List<Recording> provenHostsOf(Recording part, Collection<Recording> candidates) {
        Map<Recording, Long> distances = new LinkedHashMap<>();
        for (Recording host : candidates) {
            fit(part, host).filter(Fit::isProven).ifPresent(fit -> {
                TimeRange placed = part.span().shifted(fit.shiftNanos);
                distances.put(
                        host,
                        Math.max(
                                0,
                                Math.max(
                                        placed.startNanos() - host.span().endNanos(),
                                        host.span().startNanos() - placed.endNanos())));
            });
        }
        long least = distances.values().stream().min(Comparator.naturalOrder()).orElse(0L);
        distances.values().removeIf(distance -> distance > least);
        int nearest = distances.keySet().stream()
                .mapToInt(host -> sharedPath(part, host))
                .max()
                .orElse(0);
        return distances.keySet().stream()
                .filter(host -> sharedPath(part, host) == nearest)
                .toList();
    }

    /** The length of what their paths begin with, up to the end of a word. */
    private static int sharedPath(Recording one, Recording other) {
        String path = one.origin().place() + "/";
        int length = Arrays.mismatch(path.toCharArray(), (other.origin().place() + "/").toCharArray());
        return length < 0
                ? path.length()
                : path.substring(0, length).replaceFirst("[\\p{L}\\p{N}]+$", "").length();
    }

    /** Empty for another run. */
    static Optional<Fit> fit(Recording part, Recording host) {
        Origin.Kind kind = part.origin().kind();
        if (kind == Origin.Kind.THREAD_DUMP) {
            return host.origin().kind() == Origin.Kind.FLIGHT_RECORDING ? fitOfDumps(part, host) : Optional.empty();
        }
        if (kind == Origin.Kind.MODULES) {
            // Descriptors have no time, and are meant for whatever they were opened with.
            return Optional.of(new Fit(host.span().startNanos() - part.span().startNanos(), false));
        }
        boolean showsLess = !kind.showsThreads() && kind.compareTo(host.origin().kind()) > 0;
        double ourProcess = JvmDetails.of(host.facts()).limit(JvmDetails.Detail.PROCESS_ID);
        double theirProcess = JvmDetails.of(part.facts()).limit(JvmDetails.Detail.PROCESS_ID);
        Set<Long> theirThreads = osIds(part);
        Set<Long> ourThreads = osIds(host);
        boolean bothHaveIds = !theirThreads.isEmpty() && !ourThreads.isEmpty();
        if (!showsLess
                || (bothHaveIds && Collections.disjoint(theirThreads, ourThreads))
                || (ourProcess * theirProcess > 0 && ourProcess != theirProcess)) {
            return Optional.empty();
        }
        return fitOfLog(part, host);
    }

    /** Containers repeat their ids, so only the JVM's start is proof. */
    private static Optional<Fit> fitOfLog(Recording log, Recording host) {
        long theirs = startOf(log);
        long ours = startOf(host);
        boolean bothStarts = theirs != Column.ABSENT && ours != Column.ABSENT;
        LocalClock.Lack lack = log.facts().all(LocalClock.class).stream()
                .map(LocalClock::lack)
                .findFirst()
                .orElse(null);
        if (lack == LocalClock.Lack.CLOCK) {
            return bothStarts && collectionsAgree(log, ours - theirs, host)
                    ? Optional.of(new Fit(ours - theirs, false))
                    : Optional.empty();
        }
        long days = lack == LocalClock.Lack.DATE
                ? Math.round((host.span().endNanos() - log.span().endNanos()) / (double) DAY_NANOS)
                : 0;
        boolean areZoned = lack == null && host.facts().all(LocalClock.class).isEmpty();
        Stream<Long> shifts = (areZoned ? LongStream.of(0) : zoneShifts()).mapToObj(shift -> shift + days * DAY_NANOS);
        if (bothStarts) {
            return shifts.filter(shift -> Math.abs(theirs + shift - ours) <= START_TOLERANCE_NANOS)
                    .findFirst()
                    .map(shift -> new Fit(shift, true));
        }
        // A long log is near in every zone. It is mostly fetched just after the incident.
        return shifts.filter(shift -> host.span()
                        .touches(
                                log.span().startNanos() + shift - NEAR_NANOS,
                                log.span().endNanos() + shift + NEAR_NANOS))
                .min(Comparator.comparing(shift ->
                        Math.abs(log.span().endNanos() + shift - host.span().endNanos()) > NEAR_NANOS))
                .map(shift -> new Fit(shift, false));
    }

    /** Where both have collections at one time, they must give the first of those the same number. */
    private static boolean collectionsAgree(Recording log, long shiftNanos, Recording host) {
        EventTable ours = GarbageCollections.of(host.facts()).table();
        EventTable theirs = GarbageCollections.of(log.facts()).table();
        if (ours.size() == 0 || !log.span().contains(ours.start(0) - shiftNanos)) {
            return true;
        }
        TimeRange around = new TimeRange(ours.start(0) - START_TOLERANCE_NANOS, ours.end(0) + START_TOLERANCE_NANOS)
                .shifted(-shiftNanos);
        Column ids = theirs.column(GarbageCollections.ID);
        return theirs.rowsIn(around)
                .intStream()
                .anyMatch(row -> ids.get(row) == Column.ABSENT
                        || ids.get(row) == ours.column(GarbageCollections.ID).get(0));
    }

    private static long startOf(Recording recording) {
        JvmStart start = JvmStart.of(recording.facts());
        return !start.isKnown()
                        && JvmDetails.of(recording.facts()).values().get(JvmDetails.Detail.START) instanceof Long nanos
                ? nanos
                : start.nanos();
    }

    private static Set<Long> osIds(Recording recording) {
        return recording.threads().stream()
                .map(ThreadInfo::osId)
                .filter(id -> id > 0)
                .collect(Collectors.toSet());
    }

    private static Optional<Fit> fitOfDumps(Recording dumps, Recording host) {
        Agreement threads = compare(dumps.threads(), host.threads());
        if (threads == Agreement.NONE) {
            return Optional.empty();
        }
        JvmStart theirs = JvmStart.of(dumps.facts());
        JvmStart ours = JvmStart.of(host.facts());
        LongStream shifts = theirs.zoneKnown() || threads == Agreement.IN_NAMES ? LongStream.of(0) : zoneShifts();
        // Nearly every time is near the recording in some zone, so the rare zones that are not whole hours come last.
        boolean areStartsKnown = theirs.isKnown() && ours.isKnown();
        return shifts.filter(shift -> areStartsKnown
                        ? Math.abs(theirs.nanos() + shift - ours.nanos()) <= START_TOLERANCE_NANOS
                        : isNear(dumps.span().shifted(shift), host))
                .mapToObj(shift -> new Fit(shift, true))
                .findFirst();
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
