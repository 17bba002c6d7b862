package contrail.importers.dump.series;

import contrail.importers.dump.entries.ParsedDump;
import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.ThreadIdentity;
import contrail.model.Cancellation;
import contrail.model.data.table.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The dumps of one run of one process. Few dumps name their process, so mostly their threads have to tell. */
public final class DumpSeries {
    /** A dump is compared with so many of the series that were added to last, which keeps the work linear. */
    private static final int MOST_CANDIDATES = 256;

    private static final int VM_WORDING_CHARS = 6;

    /** What one thread of a dump says about whether the dump belongs to a series. */
    private enum Match {
        /** It cannot be of the same run. */
        CONTRADICTION,
        /** Its name and all its ids are known, that of the operating system too. */
        SAME_IN_OS,
        /** Its name and its Java id are known. */
        SAME_NAME,
        /** Likewise, but they would be in any JVM. */
        SAME_JDK_THREAD,
        /** Its id is known under another name, or its name under another id, which renaming may explain. */
        OTHER_NAME,
        NEW
    }

    private record Sighting(ParsedDump.Member member, FoundDump dump) {}

    private final List<FoundDump> dumps = new ArrayList<>();
    private final Map<ThreadIdentity, Sighting> lastSightings = new HashMap<>();
    private final Map<String, ThreadIdentity> byName = new HashMap<>();
    private long processId;
    private boolean hasOwnThreads;

    private DumpSeries() {}

    /** Sorts dumps into series, which come in the order of their first files. */
    public static List<DumpSeries> of(List<FoundDump> found) {
        List<DumpSeries> all = new ArrayList<>();
        List<DumpSeries> candidates = new ArrayList<>();
        for (FoundDump dump : found.stream()
                .sorted(Comparator.comparingLong(FoundDump::timeNanos))
                .toList()) {
            Cancellation.check();
            DumpSeries series = candidates.stream()
                    .filter(candidate -> candidate.isContinuedBy(dump))
                    .findFirst()
                    .orElseGet(DumpSeries::new);
            if (series.dumps.isEmpty()) {
                all.add(series);
            }
            series.add(dump);
            candidates.remove(series);
            candidates.addFirst(series);
            if (candidates.size() > MOST_CANDIDATES) {
                candidates.removeLast();
            }
        }
        all.sort(Comparator.comparingInt(series -> series.dumps.getFirst().number()));
        return all;
    }

    /** Returns the dumps in order. The JVM's uptime is finer than their times, and surer than those of their files. */
    public List<FoundDump> dumps() {
        if (dumps.stream().anyMatch(dump -> dump.header().uptimeNanos == Column.ABSENT)) {
            return List.copyOf(dumps);
        }
        boolean allDated = dumps.stream().allMatch(FoundDump::isDated);
        Comparator<FoundDump> byTime = Comparator.comparingLong(dump -> allDated ? dump.timeNanos() : 0);
        return dumps.stream()
                .sorted(byTime.thenComparingLong(dump -> dump.header().uptimeNanos))
                .toList();
    }

    private void add(FoundDump dump) {
        if (!dumps.isEmpty() && dump.isCopyOf(dumps.getLast())) {
            return;
        }
        dumps.add(dump);
        processId = Math.max(processId, dump.header().processId);
        for (ParsedDump.Member member : dump.dump().members()) {
            ThreadIdentity thread = member.identity();
            lastSightings.put(thread.key(), new Sighting(member, dump));
            byName.put(thread.name(), thread);
            hasOwnThreads |= !ThreadIdentity.isJdkThread(thread.name());
        }
    }

    private boolean isContinuedBy(FoundDump dump) {
        DumpHeader last = dumps.getLast().header();
        DumpHeader next = dump.header();
        if (differ(processId, next.processId) || isOtherVm(last, next)) {
            return false;
        } else if (last.startTime != null && next.startTime != null) {
            return last.startTime.equals(next.startTime);
        }
        return threadsAgree(dump);
    }

    /** Layouts word the VM differently, so two texts are compared only if they start alike. */
    private static boolean isOtherVm(DumpHeader one, DumpHeader other) {
        return one.vm != null
                && other.vm != null
                && one.vm.regionMatches(0, other.vm, 0, VM_WORDING_CHARS)
                && !one.vm.equals(other.vm);
    }

    private boolean threadsAgree(FoundDump dump) {
        Map<Match, Integer> counts = new EnumMap<>(Match.class);
        for (ParsedDump.Member member : dump.dump().members()) {
            Match match = match(member, dump);
            if (match == Match.CONTRADICTION) {
                return false;
            }
            counts.merge(match, 1, Integer::sum);
        }
        int sameNames = counts.getOrDefault(Match.SAME_NAME, 0);
        int otherNames = counts.getOrDefault(Match.OTHER_NAME, 0);
        if (counts.containsKey(Match.SAME_IN_OS)) {
            return true;
        } else if (sameNames + otherNames > 0) {
            return sameNames > otherNames;
        }
        // No thread of the program is in both. That is so for two programs, but also for excerpts in one file.
        boolean onlyJdkThreads = !hasOwnThreads || !counts.containsKey(Match.NEW);
        return (onlyJdkThreads && counts.containsKey(Match.SAME_JDK_THREAD))
                || dump.input().equals(dumps.getLast().input())
                || (processId != 0 && processId == dump.header().processId);
    }

    private Match match(ParsedDump.Member member, FoundDump dump) {
        ThreadIdentity thread = member.identity();
        Sighting before = lastSightings.get(thread.key());
        if (before == null) {
            ThreadIdentity namesake = byName.get(thread.name());
            boolean hasOtherId = namesake != null
                    && !thread.name().isEmpty()
                    && (differ(namesake.javaId(), thread.javaId()) || differ(namesake.address(), thread.address()));
            return hasOtherId ? Match.OTHER_NAME : Match.NEW;
        } else if (contradicts(before, member, dump)) {
            return Match.CONTRADICTION;
        }
        ThreadIdentity was = before.member().identity();
        if (was.name().isEmpty() || thread.name().isEmpty()) {
            return Match.NEW;
        } else if (!was.name().equals(thread.name())) {
            return Match.OTHER_NAME;
        } else if (thread.osId() != 0 && was.osId() == thread.osId()) {
            return Match.SAME_IN_OS;
        }
        return ThreadIdentity.isJdkThread(thread.name()) ? Match.SAME_JDK_THREAD : Match.SAME_NAME;
    }

    /** A thread keeps its ids for life, and its counters only grow. */
    private static boolean contradicts(Sighting before, ParsedDump.Member now, FoundDump dump) {
        ParsedDump.Member then = before.member();
        ThreadIdentity was = then.identity();
        ThreadIdentity is = now.identity();
        if (was.virtual() || is.virtual()) {
            return false;
        } else if (differ(was.osId(), is.osId()) || differ(was.address(), is.address())) {
            return true;
        }
        boolean wentBack = fell(then.ageNanos(), now.ageNanos())
                || fell(then.cpuNanos(), now.cpuNanos())
                || fell(then.waitCount(), now.waitCount());
        return wentBack && dump.surelyFollows(before.dump());
    }

    private static boolean differ(long id, long other) {
        return id != 0 && other != 0 && id != other;
    }

    private static boolean fell(long before, long after) {
        return before != Column.ABSENT && after != Column.ABSENT && after < before;
    }
}
