package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs Contrail as a process whose standard output or temporary folder fails, or that is killed. */
@EnabledOnOs(OS.LINUX)
@Timeout(180)
class SurroundingsTest {
    @TempDir
    Path folder;

    private Path temporary;
    private Path recording;

    @BeforeEach
    void makeFiles() throws IOException {
        temporary = Files.createDirectory(folder.resolve("temporary"));
        OpenJ9Chunk chunk = new OpenJ9Chunk(0).describeJvm(1).event("jdk.ThreadDump", 5, "x".repeat(300_000));
        recording = OpenJ9Chunk.write(folder.resolve("app.jfr"), Stream.of(chunk));
    }

    private ProcessBuilder contrail(String... arguments) {
        List<String> options = List.of(
                "-Djava.io.tmpdir=" + temporary,
                "-Duser.home=" + folder,
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData");
        return Recorded.java(options, Main.class, arguments);
    }

    private static String errors(Process process) throws IOException {
        return new String(process.getErrorStream().readAllBytes(), UTF_8);
    }

    private List<Path> leftOver() throws IOException {
        try (Stream<Path> entries = Files.list(temporary)) {
            return entries.toList();
        }
    }

    @Test
    void aFullDiskBehindStandardOutputIsAFailure() throws Exception {
        Process process = contrail("summary", recording.toString())
                .redirectOutput(new File("/dev/full"))
                .start();
        assertThat(errors(process))
                .startsWith("contrail: Standard output cannot be written: ")
                .hasLineCount(1);
        assertThat(process.waitFor()).isEqualTo(2);
    }

    @Test
    void aClosedPipeIsNoFailure() throws Exception {
        // Contrail writes nothing before its input ends, and by then the pipe is closed.
        Process process = contrail("summary", "-").start();
        process.getInputStream().close();
        try (OutputStream in = process.getOutputStream()) {
            Files.copy(recording, in);
        }
        assertThat(errors(process)).isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aMissingTemporaryFolderIsNamed() throws Exception {
        Files.delete(temporary);
        assertBlamesTheFolder(contrail("summary", recording.toString()));
        assertBlamesTheFolder(contrail("summary", "--demo"));
    }

    @Test
    void aPlainTraceIsDrawnWithoutATemporaryFolder() throws Exception {
        Files.delete(temporary);
        Path trace = TraceLayout.PRINT.write(folder.resolve("trace.txt"), "1 1 j9vm.1 - one\n9 1 j9vm.1 - two");
        Path picture = folder.resolve("timeline.svg");
        Process process = contrail("export", "--view", "timeline", "--out", picture.toString(), trace.toString())
                .start();
        assertThat(errors(process)).doesNotContain("contrail:");
        assertThat(picture).content().contains("thread 0x100");
    }

    /** A limit on the size of files makes writes fail as a full disk does. */
    @ParameterizedTest
    @ValueSource(strings = {"jfr", "gz", "zip", "zst", "standard input"})
    void aFullTemporaryFolderIsNamed(String kind) throws Exception {
        String input = kind.equals("standard input") ? "-" : packed(kind).toString();
        ProcessBuilder limited = contrail("summary", input).redirectInput(recording.toFile());
        limited.command(Stream.concat(
                        Stream.of("/bin/sh", "-c", "ulimit -f 100; exec \"$@\"", "sh"), limited.command().stream())
                .toList());
        assertBlamesTheFolder(limited);
        assertThat(leftOver()).noneMatch(Files::isDirectory);
    }

    private Path packed(String kind) throws IOException {
        Path file = folder.resolve("packed." + kind);
        try (OutputStream out = packer(kind, Files.newOutputStream(file))) {
            Files.copy(recording, out);
        }
        return file;
    }

    private static OutputStream packer(String kind, OutputStream out) throws IOException {
        return switch (kind) {
            case "gz" -> new GZIPOutputStream(out);
            case "zst" -> new ZstdOutputStream(out);
            case "zip" -> {
                ZipOutputStream zip = new ZipOutputStream(out);
                zip.putNextEntry(new ZipEntry("app.jfr"));
                yield zip;
            }
            default -> out;
        };
    }

    private void assertBlamesTheFolder(ProcessBuilder builder) throws Exception {
        Process process = builder.start();
        assertThat(errors(process))
                .containsOnlyOnce("cannot use the temporary folder " + temporary)
                .doesNotContain("damaged", "lost", "holds no", "\tat ");
        assertThat(process.waitFor()).isEqualTo(2);
    }

    @Test
    void aLaterStartRemovesOnlyWhatAKilledContrailLeft() throws Exception {
        Process killed = contrail("summary", "-").start();
        Process live = contrail("summary", "-").start();
        try {
            while (leftOver().stream()
                            .filter(each -> Files.exists(each.resolve("stdin")))
                            .count()
                    < 2) {
                Thread.sleep(50);
            }
            List<Path> both = leftOver();
            Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
            Path precious = Files.writeString(elsewhere.resolve("notes.txt"), "keep");
            for (Path each : both) {
                Files.createSymbolicLink(each.resolve("link"), elsewhere);
            }
            List<Path> foreign = lookAlikes(both.getFirst(), elsewhere);
            killed.destroyForcibly().waitFor();

            assertThat(contrail("--version").start().waitFor()).isZero();
            assertThat(both).filteredOn(Files::exists).hasSize(1);

            try (OutputStream in = live.getOutputStream()) {
                Files.copy(recording, in);
            }
            assertThat(errors(live)).isEmpty();
            assertThat(live.waitFor()).isZero();
            assertThat(leftOver()).containsExactlyInAnyOrderElementsOf(foreign);
            assertThat(precious).hasContent("keep");
        } finally {
            killed.destroyForcibly();
            live.destroyForcibly();
        }
    }

    /** Makes entries that resemble an abandoned folder in their name or in their mark. */
    private List<Path> lookAlikes(Path real, Path elsewhere) throws IOException {
        Path unmarked = Files.createDirectory(temporary.resolve("contrail-1"));
        Path otherMark = Files.createDirectory(temporary.resolve("contrail-2"));
        Files.writeString(otherMark.resolve(".claim"), "mine");
        Path otherName = Files.createDirectory(temporary.resolve("saved"));
        Files.copy(real.resolve(".claim"), otherName.resolve(".claim"));
        Files.copy(real.resolve(".claim"), elsewhere.resolve(".claim"));
        Path link = Files.createSymbolicLink(temporary.resolve("contrail-3"), elsewhere);
        return List.of(unmarked, otherMark, otherName, link);
    }
}
