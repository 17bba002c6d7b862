package contrail.bench;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Pods;
import contrail.importers.files.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Converts 200 recordings and 20 in the same small heap, and asks both data sets the manual's query. */
final class FleetConversion {
    private static final int MANY = 200;
    private static final int FEW = 20;
    private static final String HEAP = "-Xmx128m";
    private static final long POLL_MILLIS = 50;

    private FleetConversion() {}

    static void rows(int rounds, Path original) throws Exception {
        double[][] figures = Benchmark.inTurn(rounds, () -> measure(original, MANY), () -> measure(original, FEW));
        Benchmark.row(
                "`convert --to parquet`, 200 recordings against 20, with `" + HEAP + "`",
                figures[0][0],
                figures[1][0],
                "s");
        Benchmark.row("Peak resident memory, likewise", figures[0][1], figures[1][1], "MB");
        Benchmark.row("The fleet query, likewise", figures[0][2], figures[1][2], "s");
    }

    private static double[] measure(Path original, int count) throws Exception {
        try (Scratch scratch = new Scratch()) {
            Path pods = scratch.folder().resolve("pods");
            Path fleet = scratch.folder().resolve("fleet");
            for (int pod = 0; pod < count; pod++) {
                Pods.moved(original, Pods.NIGHT.plusSeconds(pod), pods.resolve("pod-" + pod + "/app.jfr"));
            }
            ProcessBuilder convert = new ProcessBuilder(
                    "./contrail", "convert", "--to", "parquet", "--out", fleet.toString(), pods.toString());
            convert.environment().put("JAVA_OPTS", HEAP);
            long start = System.nanoTime();
            Process process = convert.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            double peak = 0;
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, peakMegabytes(process));
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            try (Stream<Path> converted = Files.list(fleet.resolve("recordings"))) {
                assertThat(converted).hasSize(count);
            }
            String query = Pods.documentedQuery(Path.of(""));
            return new double[] {
                seconds, peak, Benchmark.seconds(new ProcessBuilder("./contrail", "sql", query, fleet.toString()))
            };
        }
    }

    /** Counts DuckDB's memory too. It is 0 if the system does not tell, or the process has just ended. */
    private static double peakMegabytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
                    .sum();
        } catch (IOException e) {
            return 0;
        }
    }
}
