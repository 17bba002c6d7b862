package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.TraceLayout;
import contrail.model.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which constructed trace logs with similar names are one process. */
class GenerationsTest {
    @TempDir
    Path folder;

    /** Writes a line every 100 ms. The stretch is in milliseconds after midnight, as in "1000-5000". */
    private Path log(String name, String stretch) throws IOException {
        String[] ends = stretch.split("-", -1);
        long last = Long.parseLong(ends[1]);
        String script = LongStream.iterate(Long.parseLong(ends[0]), millis -> millis <= last, millis -> millis + 100)
                .mapToObj(millis -> millis + " 1 j9vm.1 - step")
                .collect(Collectors.joining("\n"));
        return TraceLayout.FORMATTER.write(folder.resolve(name), script);
    }

    private void logWithHeader(String name, String stretch, String jvmStart, int pid) throws IOException {
        Path file = log(name, stretch);
        String header = """
                JVM startup options:
                -Dsun.java.launcher.pid=%d
                Trace file header:
                        JVM start time: %s
                Time (UTC)    Thread ID          Tracepoint ID       Type        Tracepoint Data
                """.formatted(pid, jvmStart);
        Files.writeString(file, header + Files.readString(file));
    }

    private List<Recording> recordings() {
        return Importers.load(LoadRequest.of(List.of(folder))).recordings();
    }

    @ParameterizedTest
    @CsvSource({
        "at the same time, 1000-9000, 1050-9050, 8000 8000",
        "alike, 1000-9000, 1000-9000, 8000 8000",
        "one within the other, 1000-9000, 8000-8500, 8000 500",
        "hours apart, 1000-9000, 7200000-7208000, 8000 8000",
        "a restart, 1000-9000, 15000-16000, 8000 1000",
        "one after the other, 1000-9000, 9100-12000, 11000",
        "in the other order, 9100-12000, 1000-9000, 11000",
        "a little out of order, 1000-9000, 8998-9998, 8998",
        "across midnight, 100-2000, 86395000-86399900, 7000"
    })
    void withoutHeadersOnlyLogsThatFollowEachOtherAreOne(String what, String first, String second, String lengths)
            throws IOException {
        log("server1.log", first);
        log("server2.log", second);
        assertThat(recordings().stream()
                        .map(recording -> Long.toString(recording.span().lengthNanos() / 1_000_000)))
                .as(what)
                .containsExactly(lengths.split(" ", -1));
    }

    @Test
    void twoServersThatRotateTogetherKeepTheirOwnGenerations() throws IOException {
        log("server1.log.1", "1000-5000");
        log("server1.log", "5200-9000");
        log("server2.log.1", "1100-5000");
        log("server2.log", "5100-9000");
        assertThat(recordings())
                .extracting(recording -> recording.origin().files().stream()
                        .map(file -> file.getFileName().toString())
                        .toList())
                .containsExactly(List.of("server1.log.1", "server1.log"), List.of("server2.log.1", "server2.log"));
    }

    @Test
    void headersJoinOverlappingGenerationsAndPartOtherJvms() throws IOException {
        logWithHeader("trace0.fmt", "1000-5000", "00:00:00.500000000", 7);
        logWithHeader("trace1.fmt", "2000-9000", "00:00:00.500000000", 7);
        logWithHeader("trace2.fmt", "9100-9500", "00:00:09.050000000", 7);
        logWithHeader("trace3.fmt", "9200-9500", "00:00:09.050000000", 8);
        assertThat(recordings())
                .extracting(Recording::name)
                .containsExactly("trace0.fmt and 1 more generation", "trace2.fmt", "trace3.fmt");
    }
}
