package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.RecorderSettings;
import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.jfr.run.RunThreads;
import contrail.importers.jfr.topics.Extractors;
import contrail.importers.meaning.ModuleEdges;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.facts.Facts;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.TableMerge;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a recording of the chunks of one run, with what is known of the files that they came from. */
record RunRecording(String name, List<Path> files, List<Problem> problems, List<String> notes) {
    /** Events are written a little after their chunk's nominal end. Much later ones do not stretch the span. */
    private static final long LATE_NANOS = 60_000_000_000L;

    /** When only some chunks are loaded, the whole file's span keeps times from the start meaning the same. */
    Recording of(List<ChunkData> chunks, @Nullable TimeRange wholeSpan) {
        return of(chunks, wholeSpan, Long.MIN_VALUE);
    }

    /** The recording begins no earlier than the given time. Before that, the chunks hold only the JVM's description. */
    Recording of(List<ChunkData> chunks, @Nullable TimeRange wholeSpan, long earliestNanos) {
        EventPlacement placement = EventPlacement.place(chunks, wholeSpan);
        TimeRange covered = Stream.concat(chunks.stream().map(RunRecording::span), Stream.ofNullable(wholeSpan))
                .reduce(TimeRange::union)
                .orElseThrow();
        TimeRange span = new TimeRange(covered.clamp(earliestNanos), covered.endNanos());
        Optional<String> profiler = chunks.stream()
                .flatMap(data -> RunGrouping.profiler(data).stream())
                .findFirst();
        Run run = joinChunks(chunks, span, profiler.isPresent());
        RunTables tables = run.tables();
        List<Problem> allProblems = new ArrayList<>(problems);
        placement.problem(name).ifPresent(allProblems::add);
        Facts facts = Extractors.extract(run, name, allProblems);
        // The threads come last, because a thread dump may list some that no event names.
        List<ThreadInfo> threads = run.threads().build(tables);

        Origin origin = new Origin(
                name,
                Origin.Kind.FLIGHT_RECORDING,
                files,
                vm(tables, profiler),
                tables.firstText("jdk.JVMInformation", "jvmArguments"),
                tables.firstText("jdk.JVMInformation", "javaArguments"),
                null,
                Stream.concat(notes.stream(), placement.note().stream()).toList());
        return new Recording(origin, span, threads, List.copyOf(tables.byName().values()), facts, allProblems);
    }

    /** Returns the time that a chunk covers. Where its header does not say, its events do. */
    static TimeRange span(ChunkData data) {
        Chunk chunk = data.chunk();
        List<EventTable> tables = data.allTables();
        if (tables.isEmpty()) {
            return new TimeRange(chunk.startNanos(), chunk.endNanos());
        }
        long lastEnd = tables.stream().mapToLong(EventTable::lastEndNanos).max().orElseThrow();
        if (chunk.legacy()) {
            return TimeRange.between(firstEnd(tables), lastEnd);
        }
        if (chunk.openJ9()) {
            return TimeRange.between(Math.min(chunk.startNanos(), firstEnd(tables)), lastEnd);
        }
        if (!chunk.isWhole() || chunk.header().durationNanos() <= 0) {
            return new TimeRange(chunk.startNanos(), Math.max(lastEnd, chunk.startNanos()));
        }
        boolean hasStrayEvent = lastEnd > chunk.endNanos() + LATE_NANOS;
        return new TimeRange(
                chunk.startNanos(), hasStrayEvent ? chunk.endNanos() : Math.max(lastEnd, chunk.endNanos()));
    }

    /** A wait may have begun long before the recording, so only the ends of events show when that was running. */
    private static long firstEnd(List<EventTable> tables) {
        long first = Long.MAX_VALUE;
        for (EventTable table : tables) {
            for (int row = 0; row < table.size() && table.start(row) < first; row++) {
                first = Math.min(first, table.end(row));
            }
        }
        return first;
    }

    private static @Nullable String vm(RunTables tables, Optional<String> profiler) {
        String name = tables.firstText("jdk.JVMInformation", "jvmName");
        String version = requireNonNullElse(tables.firstText("jdk.JVMInformation", "jvmVersion"), "")
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst(",? (JRE \\(|built on).*", "");
        if (name == null) {
            return tables.openJ9() ? "Eclipse OpenJ9 (inferred from the file's layout)" : profiler.orElse(null);
        }
        return (version.startsWith(name) ? version : (name + " " + version).strip())
                + profiler.map(tool -> ", with " + tool).orElse("");
    }

    /**
     * Joins the chunks of one run. Empties the chunks as it goes, so that only the types being merged are in memory
     * twice.
     */
    private static Run joinChunks(List<ChunkData> chunks, TimeRange span, boolean profiler) {
        Map<String, List<TableMerge.Part>> parts = new HashMap<>();
        RunThreads threads = new RunThreads();
        RecorderSettings settings = new RecorderSettings();
        ModuleEdges modules = new ModuleEdges();
        for (ChunkData data : chunks) {
            int[] threadMap = threads.map(data.threads());
            data.tables().forEach((name, batches) -> {
                List<TableMerge.Part> ofType = parts.computeIfAbsent(name, _ -> new ArrayList<>());
                batches.forEach(batch -> ofType.add(new TableMerge.Part(batch, threadMap)));
            });
            data.tables().clear();
            settings.addAll(data.settings());
            modules.addAll(data.modules());
        }
        Cancellation.check();
        Map<String, EventTable> merged = mergeTables(parts);
        ChunkData first = chunks.getFirst();
        boolean openJ9 = !profiler && isOpenJ9(merged, first.chunk());
        RunTables tables = new RunTables(merged, first.symbols(), settings, openJ9, profiler);
        if (openJ9) {
            merged.values().forEach(threads::markVirtualByStacks);
        }
        return new Run(tables, threads, openJ9 ? modules.buildSketch() : modules.build(true), span);
    }

    private static Map<String, EventTable> mergeTables(Map<String, List<TableMerge.Part>> parts) {
        Map<String, EventTable> merged = new ConcurrentHashMap<>();
        List.copyOf(parts.entrySet()).parallelStream().forEach(type -> {
            merged.put(type.getKey(), TableMerge.merge(type.getValue()));
            type.getValue().clear();
        });
        return new TreeMap<>(merged);
    }

    private static boolean isOpenJ9(Map<String, EventTable> tables, Chunk first) {
        EventTable vm = tables.get("jdk.JVMInformation");
        String vmName = vm == null ? null : vm.text("jvmName", 0);
        return vmName == null ? first.openJ9() : vmName.contains("J9");
    }
}
