package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.meaning.ModuleEdges;
import contrail.model.Origin;
import contrail.model.Problem;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.facts.Facts;
import contrail.model.table.EventTable;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a recording of the chunks of one run. */
final class RunRecording {
    /** Events are written a little after their chunk's nominal end. Much later ones do not stretch the span. */
    private static final long LATE_NANOS = 60_000_000_000L;

    private RunRecording() {}

    /** When only some chunks are loaded, the whole file's span keeps times from the start meaning the same. */
    static Recording of(
            String name,
            List<Path> files,
            List<ChunkData> chunks,
            List<Problem> problems,
            List<String> notes,
            @Nullable TimeRange wholeSpan) {
        TimeRange span = Stream.concat(chunks.stream().map(RunRecording::span), Stream.ofNullable(wholeSpan))
                .reduce(TimeRange::union)
                .orElseThrow();
        Optional<String> profiler =
                chunks.stream().flatMap(data -> Run.profiler(data).stream()).findFirst();
        ModuleEdges modules = new ModuleEdges();
        chunks.forEach(data -> modules.addAll(data.modules()));
        RunThreads threads = new RunThreads();
        RunTables tables = RunTables.merge(chunks, threads);

        Facts.Builder facts = new Facts.Builder().modules(modules.build(tables.openJ9(), !tables.openJ9()));
        DumpFacts.add(tables, threads, facts);
        List<ThreadInfo> allThreads = threads.build(tables);
        WaitFacts.add(tables, facts);
        SampleFacts.add(tables, facts);
        CpuFacts.add(tables, allThreads, span, facts);
        ActivityFacts.add(tables, facts);
        RunCoverage.add(tables, allThreads, facts);

        Origin origin = new Origin(
                name,
                Origin.Kind.FLIGHT_RECORDING,
                files,
                vm(tables, profiler),
                tables.firstText("jdk.JVMInformation", "jvmArguments"),
                tables.firstText("jdk.JVMInformation", "javaArguments"),
                null,
                notes);
        return new Recording(
                origin, span, allThreads, List.copyOf(tables.byName().values()), facts.build(), problems);
    }

    /** The header's where it has one; otherwise that of the events. */
    static TimeRange span(ChunkData data) {
        Chunk chunk = data.chunk();
        List<EventTable> tables =
                data.tables().values().stream().flatMap(List::stream).toList();
        LongSummaryStatistics ends =
                tables.stream().mapToLong(EventTable::lastEndNanos).summaryStatistics();
        if (tables.isEmpty()) {
            return new TimeRange(chunk.startNanos(), chunk.endNanos());
        } else if (chunk.legacy()) {
            return TimeRange.between(
                    tables.stream().mapToLong(table -> table.end(0)).min().orElseThrow(), ends.getMax());
        } else if (chunk.openJ9()) {
            return TimeRange.between(
                    Math.min(
                            chunk.startNanos(),
                            tables.stream()
                                    .mapToLong(table -> table.start(0))
                                    .min()
                                    .orElseThrow()),
                    ends.getMax());
        }
        boolean byHeader = chunk.isWhole() && chunk.durationNanos() > 0;
        long end = byHeader && ends.getMax() > chunk.endNanos() + LATE_NANOS ? chunk.endNanos() : ends.getMax();
        return new TimeRange(chunk.startNanos(), Math.max(end, byHeader ? chunk.endNanos() : chunk.startNanos()));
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
}
