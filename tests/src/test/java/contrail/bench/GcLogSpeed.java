package contrail.bench;

import contrail.app.Main;
import contrail.fixtures.GcToolKit;
import contrail.fixtures.Golden;
import contrail.fixtures.Recorded;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Times the verdict on a GC log of 1 GB in a heap of 512 MB, beside GCToolKit's parser.  */
final class GcLogSpeed {
    private static final Pattern LINE = Pattern.compile("\\[[^\\]]+\\]\\[([\\d.]+)s\\](.*\\] GC\\()(\\d+)(\\).*)");
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private GcLogSpeed() {}

    static void rows(int rounds, Path folder) throws Exception {
        Path log = folder.resolve("gc-1gb.log");
        if (!Files.exists(log)) {
            write(log);
        }
        double[][] times = Benchmark.inTurn(
                rounds,
                () -> seconds(Main.class, "findings", log.toString()),
                () -> seconds(GcToolKit.class, log.toString()));
        Benchmark.row(
                "`findings` on a GC log of 1 GB with `-Xmx512m`, against GCToolKit", times[0][0], times[1][0], "s");
    }

    /** Repeats the collections of a real G1 log, each round later than the one before. */
    private static void write(Path log) throws IOException {
        Path plain = Golden.unpacked(
                Path.of("tests").resolve(Golden.log("unified-g1.log")),
                Files.createTempDirectory(log.getParent(), "gc"));
        List<String> lines = Files.readAllLines(plain);
        List<MatchResult> collections =
                lines.stream().flatMap(line -> LINE.matcher(line).results()).toList();
        long size = 0;
        try (Writer out = Files.newBufferedWriter(log)) {
            out.write("[2027-01-01T00:00:00.000+0000][0.000s][info][gc] Using G1\n");
            for (long round = 0; size < 1L << 30; round++) {
                for (MatchResult line : collections) {
                    long millis = round * 3000 + Math.round(Double.parseDouble(line.group(1)) * 1000);
                    String text = "[%s][%d.%03ds]%s%d%s\n"
                            .formatted(
                                    DATE.format(Instant.parse("2027-01-01T00:00:00Z")
                                            .plusMillis(millis)),
                                    millis / 1000,
                                    millis % 1000,
                                    line.group(2),
                                    round * 100 + Long.parseLong(line.group(3)),
                                    line.group(4));
                    out.write(text);
                    size += text.length();
                }
            }
        }
    }

    private static double[] seconds(Class<?> program, String... arguments) throws Exception {
        return new double[] {
            Benchmark.seconds(Recorded.java(List.of("-Xmx512m", "-XX:+UseParallelGC"), program, arguments))
        };
    }
}
