package contrail.importers.jfr;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The chunks of one JVM run, in order of time. */
final class Run {
    private static final long SECOND = 1_000_000_000;

    private final List<ChunkData> chunks = new ArrayList<>();
    private @Nullable ChunkData identified;

    private Run() {}

    /** A chunk joins the latest run that it fits. */
    static List<List<ChunkData>> group(List<ChunkData> all) {
        List<Run> runs = new ArrayList<>();
        for (ChunkData data : all.stream()
                .sorted(Comparator.comparingLong(some -> some.chunk().startNanos()))
                .toList()) {
            Run run = runs.reversed().stream()
                    .filter(candidate -> candidate.takes(data))
                    .findFirst()
                    .orElseGet(() -> {
                        runs.add(new Run());
                        return runs.getLast();
                    });
            run.chunks.add(data);
            if (run.identified == null && identity(data, "jvmStartTime") > 0) {
                run.identified = data;
            }
        }
        return runs.stream().map(run -> run.chunks).toList();
    }

    /** The name and version of the profiler that wrote the chunk, if the JVM did not. */
    static Optional<String> profiler(ChunkData data) {
        return data.first("jdk.ActiveRecording")
                .map(event -> event.table().text("name", 0))
                .filter(name -> name.matches("(async|java)-profiler.*"));
    }

    private boolean takes(ChunkData data) {
        if (identified != null && identity(data, "jvmStartTime") > 0) {
            // A profiler works out the JVM's start by itself, and gets it a little differently.
            long tolerance = profiler(data).isPresent() == profiler(identified).isPresent() ? 0 : 10 * SECOND;
            return Math.abs(identity(data, "jvmStartTime") - identity(identified, "jvmStartTime")) <= tolerance
                    && (identity(data, "pid") == identity(identified, "pid")
                            || identity(data, "pid") <= 0
                            || identity(identified, "pid") <= 0);
        }
        return chunks.subList(Math.max(0, chunks.size() - 4), chunks.size()).stream()
                .anyMatch(earlier -> follows(data, earlier));
    }

    private static boolean follows(ChunkData data, ChunkData earlier) {
        Chunk next = data.chunk();
        Chunk last = earlier.chunk();
        if (next.legacy() || last.legacy()) {
            return next.legacy() == last.legacy() && next.input().equals(last.input());
        }
        if (profiler(data).isPresent() != profiler(earlier).isPresent()) {
            return next.startNanos() < last.endNanos();
        }
        if (next.ticksPerSecond() != last.ticksPerSecond() || next.openJ9() != last.openJ9()) {
            return false;
        }
        if (next.openJ9()) {
            // Its clock is the machine's, but only the first chunk of a run describes the JVM.
            return identity(data, "jvmStartTime") <= 0;
        }
        // Tick counters drift against the wall clock, and the wall clock may be set.
        long drift = Math.abs(next.clockOriginNanos() - last.clockOriginNanos());
        return drift < SECOND / 100 + (next.startNanos() - last.startNanos()) / 1000
                || Math.abs(next.startNanos() - last.endNanos()) < 1000;
    }

    private static long identity(ChunkData data, String field) {
        return data.first("jdk.JVMInformation")
                .map(event -> RunTables.numbers(event.table(), field).get(0))
                .orElse(0L);
    }
}
