package contrail.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Recorded;
import contrail.model.data.text.Units;
import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs Contrail and its peers in turn, in fresh JVMs, and prints medians as a table. Run it with {@code tests/run benchmark}. */
@Command(name = "benchmark")
final class Benchmark implements Callable<Integer> {
    private static final int USUAL_ROUNDS = 5;
    private static final int LAUNCHES_PER_ROUND = 3;
    private static final String HEADER = "| Work | Contrail | Peer | Ratio |\n|---|---|---|---|";
    private static final Path FOLDER =
            Path.of(System.getenv().getOrDefault("CONTRAIL_BENCHMARK_FILES", "tests/target/benchmark"));
    static final List<String> AS_LAUNCHED = List.of(
            "@app/src/main/launch/jvm.options",
            "--module-path=app/target/javafx",
            "-XX:+UseParallelGC",
            "-Djava.awt.headless=true",
            "-Dglass.platform=headless",
            "-Dprism.order=sw");

    interface Measure {
        double[] take() throws Exception;
    }

    @Option(names = "--loads", description = "Only `summary` and `findings` against JMC.")
    private boolean loads;

    @Option(names = "--flame", description = "Only the flame graph.")
    private boolean flame;

    @Option(names = "--first-picture", description = "Only the time from opening a file to its first chart.")
    private boolean firstPicture;

    @Option(names = "--virtual-threads", description = "Only the timeline of 100,000 virtual threads.")
    private boolean virtualThreads;

    @Option(names = "--launch", description = "Only the launch, which needs a display.")
    private boolean launch;

    @Option(names = "--sql", description = "Only the first query in SQL.")
    private boolean sql;

    @Option(names = "--fleet", description = "Only the conversion of many recordings to Parquet.")
    private boolean fleet;

    @Option(names = "--tenfold", description = "Adds the 2.8 GB recording.")
    private boolean tenfold;

    @Option(names = "--rounds", paramLabel = "N", description = "How many runs a median is taken of.")
    private int rounds = USUAL_ROUNDS;

    private Benchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        assertThat(rounds).as("--rounds").isPositive();
        Files.createDirectories(FOLDER);
        System.out.println(HEADER);
        boolean all = !launch && !virtualThreads && !firstPicture && !loads && !flame && !sql && !fleet;
        if (all || loads) {
            loads();
        }
        if (all) {
            analyses();
            traceCalls();
            dumpSeries();
            GcLogSpeed.rows(rounds, FOLDER);
            frames();
        }
        if (all || firstPicture) {
            firstPicture(busy());
        }
        if (all || flame) {
            flames();
        }
        if (fleet) {
            FleetConversion.rows(rounds, recorded("busy", "2.5"));
        }
        if (all || sql) {
            SqlSpeed.rows(rounds, busy());
        }
        if (all || virtualThreads) {
            VirtualThreadFrames.rows(rounds, FOLDER);
        }
        if (launch || (all && !GraphicsEnvironment.isHeadless())) {
            Launches.rows(LAUNCHES_PER_ROUND * rounds, FOLDER);
        }
        if (tenfold) {
            tenfold();
            firstPicture(FOLDER.resolve("busy-tenfold.jfr"));
        }
        return 0;
    }

    private static Path busy() throws Exception {
        return recorded("busy", "250");
    }

    private void loads() throws Exception {
        Path chunks = FOLDER.resolve("chunks-1500.jfr");
        Loads.smallChunks(chunks, 1500);
        againstJmc("busy server", busy());
        againstJmc("distinct deep stacks", recorded("deep", "100"));
        againstJmc("1,500 small chunks", chunks);
    }

    /** A file of any size is set against JMC's load of the busy server. */
    private void firstPicture(Path file) throws Exception {
        Path busy = busy();
        double[][] times = inTurn(
                () -> figures(Recorded.java(AS_LAUNCHED, FirstPicture.class, file.toString())),
                () -> probe(List.of("-XX:MaxRAMPercentage=50"), "jmc", busy),
                () -> figures(
                        Recorded.java(AS_LAUNCHED, FirstPicture.class, file.toString(), FirstPicture.AFTER_SAMPLE)));
        row(
                "Open to the first chart, " + megabytes(file) + ", against JMC's load of " + megabytes(busy),
                times[0][0],
                times[1][0],
                "s");
        row("Likewise, in a window that has shown the sample", times[2][0], times[1][0], "s");
        row("Likewise, to the whole recording", times[0][1], times[1][0], "s");
    }

    private void analyses() throws Exception {
        Path busy = busy();
        double[][] analyses = inTurn(
                () -> contrail("", "locks", busy),
                () -> contrail("", "summary", busy),
                () -> contrail("-Xmx600m", "locks", busy),
                () -> contrail("", "stalls", busy));
        row("`locks`, against `summary`", analyses[0][0], analyses[1][0], "s");
        row("`locks` with `-Xmx600m`, against `summary`", analyses[2][0], analyses[1][0], "s");
        row("`stalls`, against `summary`", analyses[3][0], analyses[1][0], "s");
    }

    private void traceCalls() throws Exception {
        Path trace = FOLDER.resolve("calls-500.fmt");
        if (!Files.exists(trace)) {
            Loads.methodTrace(trace, 500_000_000);
        }
        double[][] calls = inTurn(() -> contrail("", "calls", trace), () ->
                new double[] {seconds(Recorded.java(List.of(), Probe.class, "lines", trace.toString()))});
        row("`calls` on a 500 MB trace, against a pass over its lines", calls[0][0], calls[1][0], "s");
    }

    private void frames() throws Exception {
        Path busy = busy();
        Path small = recorded("busy", "2.5");
        double[][] frames = inTurn(() -> probe(AS_LAUNCHED, "frames", busy), () -> probe(AS_LAUNCHED, "frames", small));
        row("Timeline frame, p95 at the worst zoom, against " + megabytes(small), frames[0][0], frames[1][0], "ms");
        row("CPU frame, likewise", frames[0][1], frames[1][1], "ms");
        row("Frame of stacks over time, likewise", frames[0][2], frames[1][2], "ms");
    }

    private void tenfold() throws Exception {
        Path busy = busy();
        Path huge = FOLDER.resolve("busy-tenfold.jfr");
        Loads.repeat(busy, 10, huge);
        double[][] times = inTurn(() -> contrail("", "summary", huge), () -> contrail("", "summary", busy));
        row("`summary`, " + megabytes(huge) + " against " + megabytes(busy), times[0][0], times[1][0], "s");
        row(
                "Heap kept, likewise",
                probe(AS_LAUNCHED, "contrail", huge)[1],
                probe(AS_LAUNCHED, "contrail", busy)[1],
                "MB");
    }

    private void flames() throws Exception {
        double[][] frames =
                inTurn(() -> probe(AS_LAUNCHED, "flames", 100_000), () -> probe(AS_LAUNCHED, "flames", 1_000));
        row(
                "Flame frame, 100,000 distinct stacks, p95 at the worst zoom, against 1,000",
                frames[0][0],
                frames[1][0],
                "ms");
        row("Likewise, all called by one method", frames[0][1], frames[1][1], "ms");
    }

    private void dumpSeries() throws Exception {
        Path many = Loads.threadDumps(FOLDER.resolve("dumps-500.txt"), 500);
        Path few = Loads.threadDumps(FOLDER.resolve("dumps-125.txt"), 125);
        double[][] loads =
                inTurn(() -> probe(AS_LAUNCHED, "contrail", many), () -> probe(AS_LAUNCHED, "contrail", few));
        row("Loading 500 dumps of 1,000 threads, " + megabytes(many) + ", against 125", loads[0][0], loads[1][0], "s");
        row("Heap kept, likewise", loads[0][1], loads[1][1], "MB");
    }

    /** JMC's time is its load alone, or its load and rules, on default settings with enough heap. */
    private void againstJmc(String name, Path file) throws Exception {
        List<String> enoughHeap = List.of("-XX:MaxRAMPercentage=50");
        double[][] figures = inTurn(
                () -> contrail("", "summary", file),
                () -> probe(enoughHeap, "jmc", file),
                () -> contrail("", "findings", file),
                () -> probe(enoughHeap, "jmc-rules", file),
                () -> figures(Recorded.java(AS_LAUNCHED, ReaderFloor.class, "bare", file.toString())),
                () -> figures(Recorded.java(AS_LAUNCHED, ReaderFloor.class, "fields", file.toString())));
        row("`summary`, " + name + ", " + megabytes(file) + ", against JMC's load", figures[0][0], figures[1][0], "s");
        row("The JDK's reader alone, likewise", figures[4][0], figures[1][0], "s");
        row("The reader asked for every field, likewise", figures[5][0], figures[1][0], "s");
        row("Heap kept, likewise", probe(AS_LAUNCHED, "contrail", file)[1], figures[1][1], "MB");
        String cut = figures[3][1] == 0 ? "" : ", which were stopped after " + JmcRules.LIMIT.toSeconds() + " s";
        row("`findings`, likewise, against JMC's load and rules" + cut, figures[2][0], figures[3][0], "s");
    }

    private double[][] inTurn(Measure... measures) throws Exception {
        return inTurn(rounds, measures);
    }

    /** For each measure, the median of each of its figures. */
    static double[][] inTurn(int count, Measure... measures) throws Exception {
        double[][][] rounds = new double[measures.length][count][];
        for (int round = 0; round < count; round++) {
            for (int i = 0; i < measures.length; i++) {
                rounds[i][round] = measures[i].take();
            }
        }
        return Arrays.stream(rounds)
                .map(taken -> IntStream.range(0, taken[0].length)
                        .mapToDouble(figure -> Arrays.stream(taken)
                                .mapToDouble(figures -> figures[figure])
                                .sorted()
                                .toArray()[count / 2])
                        .toArray())
                .toArray(double[][]::new);
    }

    private static Path recorded(String load, String megabytes) throws Exception {
        Path file = FOLDER.resolve(load + "-" + megabytes + ".jfr");
        if (!Files.exists(file)) {
            seconds(Recorded.java(List.of(), Loads.class, load, file.toString(), megabytes));
        }
        return file;
    }

    private static double[] contrail(String options, String command, Path file) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("./contrail", command, "--json", file.toString());
        builder.environment().put("JAVA_OPTS", options);
        return new double[] {seconds(builder)};
    }

    static double seconds(ProcessBuilder builder) throws Exception {
        long start = System.nanoTime();
        assertThat(builder.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start()
                        .waitFor())
                .as("%s", builder.command())
                .isZero();
        return (System.nanoTime() - start) / 1e9;
    }

    private static double[] probe(List<String> options, String what, Object input) throws Exception {
        return figures(Recorded.java(options, Probe.class, what, input.toString()));
    }

    /** The numbers that a program prints on one line. */
    static double[] figures(ProcessBuilder builder) throws Exception {
        Process process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        String line = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s", builder.command()).isZero();
        return Arrays.stream(line.strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static String megabytes(Path file) throws IOException {
        return Units.number(Files.size(file) / 1e6) + " MB";
    }

    static void row(String work, double ours, double peer, String unit) {
        System.out.println("| " + work + " | " + Units.number(ours) + " " + unit + " | " + Units.number(peer) + " "
                + unit + " | " + Units.number(ours / peer) + " |");
    }
}
