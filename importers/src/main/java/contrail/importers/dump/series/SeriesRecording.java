package contrail.importers.dump.series;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.meaning.ReadingTables;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.facts.CollectorCpu;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.FileTime;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.LocalClock;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes a recording of the dumps of one run. */
public final class SeriesRecording {
    private static final String ADVICE =
            "A thread dump shows one instant. Record with -XX:StartFlightRecording to see time.";
    private static final String OPENJ9_ADVICE =
            "A thread dump shows one instant. To see time, open a flight recording or an -Xtrace log of the same run beside it.";
    private static final String LOAD_ADVICE = "It takes two dumps of one run that give CPU times, as ";
    private static final String LOAD_CAVEAT =
            "The load is the average between two dumps. A thread that ended in between is missing.";
    private static final String STACKS_ONLY = "Before JDK 25, Thread.dump_to_file gives no states and no locks, so a"
            + " blocked thread cannot be told from a running one. jcmd Thread.print -l gives both for platform threads.";
    /** Dumps that nothing else tells apart in time are set this far apart. */
    private static final long STEP_NANOS = 1_000_000;
    /** The text's time is cut to the second, and the second tool takes a moment to start. */
    private static final long TOGETHER_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long ZONE_STEP_NANOS = TimeUnit.MINUTES.toNanos(15);
    private static final long LARGEST_OFFSET_NANOS = TimeUnit.HOURS.toNanos(14);

    private final List<FoundDump> dumps;
    private final SeriesThreads threads = new SeriesThreads();
    private final SeriesLoad load = new SeriesLoad();
    private final SeriesJvm jvm = new SeriesJvm();
    private final ReadingTables memory = new ReadingTables();
    private final GcHistory history = new GcHistory(memory);
    private final Facts.Builder facts = new Facts.Builder();
    private boolean anyMoved;

    private SeriesRecording(List<FoundDump> dumps) {
        this.dumps = dumps;
    }

    /** The dumps are in order, and there is at least one. */
    public static Recording of(String name, List<FoundDump> dumps) {
        SeriesRecording series = new SeriesRecording(onOneClock(dumps));
        TimeRange span = series.placeDumps();
        Origin origin = series.origin(name);
        series.addLoadAndCoverage(origin.isOpenJ9());
        series.addJvmStart();
        series.jvm.addTo(series.facts, series.first(header -> header.jvmArguments));
        TimeRange logged = series.history.addTo(series.facts).orElse(span);
        return new Recording(origin, span, series.threads.all(), List.of(), series.facts.build(), series.problems())
                .reachingTo(logged);
    }

    private TimeRange placeDumps() {
        long start = dumps.getFirst().timeNanos();
        long time = start;
        FoundDump last = null;
        for (int i = 0; i < dumps.size(); i++) {
            Cancellation.check();
            FoundDump found = dumps.get(i);
            FoundDump json = null;
            if (i + 1 < dumps.size() && areOneMoment(found, dumps.get(i + 1))) {
                FoundDump partner = dumps.get(++i);
                json = found.header().json ? found : partner;
                found = found.header().json ? partner : found;
            }
            time = last == null ? time : timeAfter(time, last, found);
            last = found;
            ThreadDump placed = found.dump().placed(time, threads::idOf);
            facts.add(json == null ? placed : placed.joined(json.dump().placed(time, threads::idOf)));
            jvm.add(found.header(), time, platformThreads(placed));
            addMemory(found.header(), time);
            if (found.header().failure instanceof JvmFailure failure) {
                facts.add(failure.at(time));
            }
            load.add(found.dump(), placed, found.isDated() && time == found.timeNanos());
        }
        if (any(header -> header.clock == DumpHeader.Clock.LOCAL)
                && !any(header -> header.clock == DumpHeader.Clock.ZONED)) {
            facts.add(new LocalClock(ZoneOffset.UTC, LocalClock.Lack.ZONE));
        }
        if (!any(header -> header.clock != DumpHeader.Clock.NONE)) {
            facts.add(new FileTime());
        }
        memory.addTo(facts);
        return new TimeRange(start, time);
    }

    private void addMemory(DumpHeader header, long nanos) {
        header.memoryBytes.forEach((kind, bytes) -> memory.add(kind, nanos, bytes));
        header.nativeBytes.forEach((name, bytes) -> memory.addPart(name, nanos, bytes));
        history.add(header, nanos);
        facts.add(new HeapLimit(header.maxHeapBytes));
        facts.add(new CollectorCpu(nanos, header.collectorCpuNanos, header.uptimeNanos));
    }

    /** Where a dump's own time is missing or no later than the last, the JVM's uptime gives the step if it can. */
    private long timeAfter(long lastNanos, FoundDump last, FoundDump next) {
        boolean isLater = next.timeNanos() > lastNanos;
        long lastUptime = last.header().uptimeNanos;
        long uptime = next.header().uptimeNanos;
        if (isLater && next.isDated()) {
            return next.timeNanos();
        } else if (lastUptime != Column.ABSENT && uptime > lastUptime) {
            return lastNanos + uptime - lastUptime;
        } else if (isLater) {
            return next.timeNanos();
        }
        anyMoved = true;
        return lastNanos + STEP_NANOS;
    }

    private void addLoadAndCoverage(boolean openJ9) {
        String advice = openJ9 ? OPENJ9_ADVICE : ADVICE;
        String loadAdvice = LOAD_ADVICE + (openJ9 ? "javacores do." : "jstack does from JDK 11 on.");
        for (Topic topic : Topic.values()) {
            facts.cover(topic, new Coverage(false, 0, advice, List.of()));
        }
        List<String> caveats = any(header -> header.stacksOnly) ? List.of(STACKS_ONLY) : List.of();
        facts.cover(Topic.THREAD_DUMPS, new Coverage(true, 0, advice, caveats));
        if (!openJ9) {
            facts.cover(Topic.HANDLES, Coverage.missing("This VM does not record opens and closes."));
            facts.cover(Topic.AGENT_CALLS, Coverage.missing("This VM does not record JVMTI calls."));
        }
        ThreadLoad loads = load.build();
        facts.add(loads);
        List<String> loadCaveats = loads.isEmpty() ? List.of() : List.of(LOAD_CAVEAT);
        facts.cover(Topic.THREAD_LOAD, new Coverage(!loads.isEmpty(), 0, loadAdvice, loadCaveats));
    }

    private void addJvmStart() {
        long nanos = dumps.stream()
                .filter(dump -> dump.isDated() && dump.header().uptimeNanos != Column.ABSENT)
                .mapToLong(dump -> dump.timeNanos() - dump.header().uptimeNanos)
                .findFirst()
                .orElse(Column.ABSENT);
        boolean mayBeLocal =
                any(header -> header.clock == DumpHeader.Clock.LOCAL || header.clock == DumpHeader.Clock.OUTSIDE);
        facts.add(new JvmStart(nanos, !mayBeLocal));
    }

    private Origin origin(String name) {
        List<Path> files =
                dumps.stream().map(dump -> dump.input().origin()).distinct().toList();
        return new Origin(
                name,
                Origin.Kind.THREAD_DUMP,
                files,
                first(header -> header.vm),
                first(header -> header.jvmArguments),
                first(header -> header.mainArguments),
                null,
                notes());
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (any(header -> header.clock == DumpHeader.Clock.NONE)) {
            notes.add("The dump holds no time; the file's modification time stands in.");
        }
        if (any(header -> header.clock == DumpHeader.Clock.OUTSIDE)) {
            notes.add("The dump holds no time; that of the log or of the HTTP response stands in.");
        }
        if (any(header -> header.clock == DumpHeader.Clock.LOCAL)) {
            notes.add(
                    any(header -> header.clock == DumpHeader.Clock.ZONED)
                            ? "Some dumps name no time zone; their times are read as UTC."
                            : "The dump names no time zone; by itself, its time is shown as it was written.");
        }
        String zone = first(header -> header.zone);
        if (zone != null) {
            notes.add("The machine's time zone was " + zone + ".");
        }
        if (anyMoved) {
            notes.add("The time between some dumps is not recorded; they are set 1 ms apart, in the order of reading.");
        }
        if (any(header -> header.stacksOnly)) {
            notes.add(STACKS_ONLY);
        }
        return notes;
    }

    private List<Problem> problems() {
        return dumps.stream()
                .filter(dump -> dump.header().cut)
                .map(dump -> new Problem(dump.input().name(), "A dump is cut short. Its later threads are missing."))
                .distinct()
                .toList();
    }

    private boolean any(Predicate<DumpHeader> test) {
        return dumps.stream().map(FoundDump::header).anyMatch(test);
    }

    private @Nullable String first(Function<DumpHeader, @Nullable String> property) {
        for (FoundDump dump : dumps) {
            String value = property.apply(dump.header());
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    private long platformThreads(ThreadDump dump) {
        List<ThreadInfo> known = threads.all();
        return dump.entries().stream()
                .filter(entry -> !known.get(entry.thread()).virtual())
                .count();
    }

    /** A text dump and a JSON dump that were taken together show one moment. Only the JSON names its zone. */
    private static boolean areOneMoment(FoundDump one, FoundDump other) {
        return one.header().json != other.header().json
                && one.isDated()
                && other.isDated()
                && Math.abs(one.timeNanos() - other.timeNanos()) <= TOGETHER_NANOS;
    }

    /** If the first of each kind were taken together, gives the local times their zone and sorts the dumps again. */
    private static List<FoundDump> onOneClock(List<FoundDump> dumps) {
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
