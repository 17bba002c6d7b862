package contrail.model.export.convert;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Units;
import contrail.model.topics.cpu.CpuSeries;
import contrail.model.topics.memory.MemorySeries;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** A timeline for Perfetto, with a process for each recording. Time 0 is the start of the earliest recording. */
record PerfettoTrace(List<Scope> scopes, long originNanos, SafeText safe) implements Conversion.Content {
    private static final double PERCENT = 100;

    /** This many states make a file of some hundred megabytes. */
    private static final long MANY_STATES = 2_000_000;

    private record Reading(String name, String unit, long nanos, Number value) {}

    static Conversion of(List<Scope> asked, SafeText safe) throws NothingToWrite {
        List<Scope> scopes = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (Scope scope : asked) {
            if (hasTracks(scope)) {
                scopes.add(scope);
            } else {
                String source = asked.size() > 1 ? scope.recording().name() + ": " : "";
                skipped.add(source + whyEmpty(scope));
            }
        }
        if (scopes.isEmpty()) {
            throw new NothingToWrite(String.join(" ", skipped));
        }
        long originNanos = scopes.stream()
                .mapToLong(scope -> scope.recording().span().startNanos())
                .min()
                .orElseThrow();
        List<String> notes = new ArrayList<>();
        notes.add("Time 0 of the trace is " + EpochNanos.toInstant(originNanos) + ".");
        long states = scopes.stream().mapToLong(ThreadTracks::stateCount).sum();
        if (states > MANY_STATES) {
            notes.add("It has " + Units.count(states, "thread state")
                    + ". If a browser cannot open it, select less time or fewer threads.");
        }
        notes.addAll(skipped);
        return new Conversion(List.copyOf(notes), new PerfettoTrace(scopes, originNanos, safe));
    }

    /** Counters and pauses make a trace by themselves only if no threads were asked for. */
    private static boolean hasTracks(Scope scope) {
        TimeRange span = scope.recording().span();
        if (!scope.range().touches(span)) {
            return false;
        }
        return ThreadTracks.anyIn(scope)
                || (scope.threads().isAll()
                        && (!pauses(scope).isEmpty() || !readings(scope).isEmpty()));
    }

    private static String whyEmpty(Scope scope) {
        if (!scope.isWhole()) {
            return "The selection has no thread states or calls.";
        }
        String advice =
                scope.facts().dumps().isEmpty() ? "" : " The stacks of its dumps can be written as pprof or collapsed.";
        return "Thread states over time, calls, pauses and counters: not recorded." + advice;
    }

    @Override
    public void writeTo(OutputStream out, DoubleConsumer progress) throws IOException {
        TraceEvents events = new TraceEvents(out, originNanos, safe);
        for (int i = 0; i < scopes.size(); i++) {
            Scope scope = scopes.get(i);
            events.startProcess(scope.recording().name());
            for (Reading reading : readings(scope)) {
                events.counter(reading.name, reading.unit, reading.nanos, reading.value);
            }
            new TrackGroup(events, "VM pauses", false).addAllAndFinish(pauses(scope));
            int done = i;
            new ThreadTracks(scope, events).write(share -> progress.accept((done + share) / scopes.size()));
        }
        events.finish();
    }

    /** A pause stops every thread, so the scope's threads do not matter. */
    private static List<Slice> pauses(Scope scope) {
        List<Slice> slices = new ArrayList<>();
        TimeRange range = scope.recordedRange();
        for (Pauses pauses : scope.facts().pauses()) {
            EventTable table = pauses.table();
            table.forEachIn(range, row -> {
                String name = pauses.kind().label() + ": "
                        + table.symbols().text(pauses.name().getInt(row), "unknown");
                slices.add(new Slice(Slice.within(range, table.start(row), table.end(row)), "pause", name, Map.of()));
            });
        }

        return slices;
    }

    private static List<Reading> readings(Scope scope) {
        List<Reading> readings = new ArrayList<>();
        TimeRange range = scope.recordedRange();
        CpuSeries cpu = new CpuSeries(scope.facts().cpuLoad());
        // A reading covers the time before it, whereas a viewer holds a counter's value from its time on.
        cpu.readingsIn(range).forEach(reading -> {
            long nanos = range.clamp(cpu.startOf(reading));
            addLoad(readings, "JVM CPU", nanos, cpu.jvm(reading));
            addLoad(readings, "Machine CPU", nanos, cpu.load().machineTotal()[reading]);
        });
        for (MemoryReadings.Kind kind : MemoryReadings.Kind.values()) {
            TimeSeries sizes = MemorySeries.of(scope.recording()).size(kind);
            for (int i = sizes.firstAt(range.startNanos());
                    i < sizes.size() && sizes.time(i) <= range.endNanos();
                    i++) {
                if (!Double.isNaN(sizes.value(i))) {
                    readings.add(new Reading(kind.label(), "bytes", sizes.time(i), Math.round(sizes.value(i))));
                }
            }
        }
        return readings;
    }

    private static void addLoad(List<Reading> readings, String name, long nanos, float load) {
        if (Float.isFinite(load)) {
            readings.add(new Reading(name, "%", nanos, (float) (load * PERCENT)));
        }
    }
}
