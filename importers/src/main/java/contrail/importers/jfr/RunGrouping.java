package contrail.importers.jfr;

import contrail.importers.jfr.run.RunTables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sorts chunks into JVM runs. An instance gathers the chunks of one run, in order of time. */
final class RunGrouping {
    private static final long SECOND = 1_000_000_000;
    /** A chunk is compared with several before it, because those of a profiler may lie in between. */
    private static final int CHUNKS_TO_COMPARE = 4;

    private final List<ChunkData> chunks = new ArrayList<>();
    /** The first chunk that says when its JVM started. */
    private @Nullable ChunkData identified;

    private RunGrouping() {}

    /** A chunk joins the latest run that it fits, and rather one of its own file. */
    static List<List<ChunkData>> group(List<ChunkData> all) {
        List<RunGrouping> runs = new ArrayList<>();
        List<ChunkData> sorted = all.stream()
                .sorted(Comparator.comparingLong(data -> data.chunk().startNanos()))
                .toList();
        for (ChunkData data : sorted) {
            List<RunGrouping> fitting = runs.reversed().stream()
                    .filter(candidate -> candidate.takes(data))
                    .toList();
            RunGrouping run = fitting.stream()
                    .filter(candidate -> candidate.endsInFileOf(data))
                    .findFirst()
                    .or(() -> fitting.stream().findFirst())
                    .orElseGet(() -> {
                        runs.add(new RunGrouping());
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

    private boolean endsInFileOf(ChunkData data) {
        return chunks.getLast().chunk().input().equals(data.chunk().input());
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
        return chunks.subList(Math.max(0, chunks.size() - CHUNKS_TO_COMPARE), chunks.size()).stream()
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
        if (next.header().ticksPerSecond() != last.header().ticksPerSecond() || next.openJ9() != last.openJ9()) {
            return false;
        }
        if (next.openJ9()) {
            // OpenJ9's clock is the machine's and so cannot tell runs apart, and any chunk may lack the JVM's
            // description.
            long jvmStart = identity(data, "jvmStartTime");
            return jvmStart <= 0
                    || (jvmStart <= last.startNanos() && next.input().equals(last.input()));
        }
        // Tick counters drift against the wall clock, and the wall clock may be set.
        long drift = Math.abs(next.header().clockOriginNanos() - last.header().clockOriginNanos());
        long allowedDrift = SECOND / 100 + (next.startNanos() - last.startNanos()) / 1000;
        boolean startsAtLastEnd = Math.abs(next.startNanos() - last.endNanos()) < 1000;
        return drift < allowedDrift || startsAtLastEnd;
    }

    private static long identity(ChunkData data, String field) {
        return data.first("jdk.JVMInformation")
                .map(event -> RunTables.numbers(event.table(), field).get(0))
                .orElse(0L);
    }
}
