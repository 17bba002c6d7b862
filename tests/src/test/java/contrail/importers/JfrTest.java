package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.app.files.Sample;
import contrail.fixtures.Cli;
import contrail.fixtures.Recorded;
import contrail.fixtures.Workloads;
import contrail.model.Recording;
import contrail.model.data.EpochNanos;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Method;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real recordings, whole and in containers. */
class JfrTest {
    @TempDir
    Path folder;

    static List<byte[]> chunks(Path file) throws IOException {
        byte[] all = Files.readAllBytes(file);
        List<byte[]> chunks = new ArrayList<>();
        for (int at = 0; at < all.length; at += chunks.getLast().length) {
            chunks.add(
                    Arrays.copyOfRange(all, at, at + (int) ByteBuffer.wrap(all).getLong(at + 8)));
        }
        return chunks;
    }

    static Path join(Path file, List<byte[]> parts) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        parts.forEach(out::writeBytes);
        return Files.write(file, out.toByteArray());
    }

    private static List<String> framesOf(RecordedEvent event) {
        if (event.getStackTrace() == null) {
            return List.of();
        }
        List<String> frames = new ArrayList<>();
        for (RecordedFrame frame : event.getStackTrace().getFrames()) {
            String method = frame.getMethod() == null
                    ? "[unknown method]"
                    : frame.getMethod().getName();
            frames.add(method + Math.max(0, frame.getLineNumber()));
        }
        return frames;
    }

    /** Compares every event's type, times and frames with what the JDK reads from each chunk alone. */
    static void assertAgreesWithTheJdk(Path file, Path scratch) throws IOException {
        List<String> expected = new ArrayList<>();
        for (byte[] chunk : chunks(file)) {
            for (RecordedEvent event : RecordingFile.readAllEvents(Files.write(scratch.resolve("chunk"), chunk))) {
                expected.add(event.getEventType().getName().replace("com.oracle.jdk.", "jdk.")
                        + EpochNanos.of(event.getStartTime()) + " "
                        + Math.max(0, event.getDuration().toNanos()) + " "
                        + framesOf(event).hashCode());
            }
        }
        List<String> actual = Importers.load(LoadRequest.of(List.of(file))).recordings().stream()
                .flatMap(recording -> recording.tables().stream())
                .flatMap(table -> IntStream.range(0, table.size()).mapToObj(row -> new EventRef(table, row)))
                .map(event -> event.table().type().name() + event.start() + " " + event.duration() + " "
                        + event.stack().stream()
                                .filter(frame -> !frame.method().equals(Method.TRUNCATED))
                                .map(frame -> frame.method().name() + frame.line())
                                .toList()
                                .hashCode())
                .sorted()
                .toList();
        assertThat(actual).isNotEmpty().isEqualTo(expected.stream().sorted().toList());
    }

    @Test
    void timesAndStacksAgreeWithTheJdk() throws IOException {
        assertThat(chunks(Recorded.file("healthy"))).hasSizeGreaterThan(2);
        assertAgreesWithTheJdk(Recorded.file("healthy"), folder);
    }

    @Test
    void twoThreadsOfOneNameStayTwo() {
        assertThat(Recorded.of("healthy").threads())
                .filteredOn(thread -> thread.name().equals("twin"))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "lz4", "zip", "tar.gz", "folder", "shuffled"})
    void everyContainerGivesThePlainResult(String container) throws IOException {
        List<byte[]> chunks = chunks(Recorded.file("healthy"));
        Path file = folder.resolve("any name.dat");
        switch (container) {
            case "folder" -> {
                Files.writeString(Files.createDirectory(file).resolve("readme.txt"), "It froze at 14:03.");
                for (int i = 0; i < chunks.size(); i++) {
                    Files.write(file.resolve(i + ".jfr"), chunks.get(i));
                }
            }
            case "shuffled" ->
                join(
                        file,
                        Stream.concat(chunks.reversed().stream(), chunks.stream())
                                .toList());
            default -> pack(container, chunks, Files.newOutputStream(file));
        }
        Recording plain = Recorded.of("healthy");
        Recording read = Recorded.load(file);
        assertThat(List.of(read.eventCount(), read.span(), read.threads(), read.problems()))
                .isEqualTo(List.of(plain.eventCount(), plain.span(), plain.threads(), List.of()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "zip", "tar.gz"})
    void aCutContainerKeepsItsBeginning(String container) throws IOException {
        Path file = folder.resolve("cut");
        pack(container, chunks(Recorded.file("healthy")), Files.newOutputStream(file));
        byte[] packed = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(packed, packed.length * 9 / 10));
        JsonNode result = Cli.json("summary", file);
        assertThat(Cli.sum(result.get("recordings"), "events"))
                .isBetween(1L, Recorded.of("healthy").eventCount() - 1);
        assertThat(result.get("problems").toString()).contains("The rest is lost");
    }

    private static void pack(String container, List<byte[]> chunks, OutputStream file) throws IOException {
        try (OutputStream out = switch (container) {
            case "gzip" -> new GZIPOutputStream(file);
            case "lz4" -> new LZ4FrameOutputStream(file);
            case "zip" -> new ZipOutputStream(file);
            default -> new TarArchiveOutputStream(new GZIPOutputStream(file));
        }) {
            for (int i = 0; i < chunks.size(); i++) {
                if (out instanceof ZipOutputStream zip) {
                    zip.putNextEntry(new ZipEntry("repository/" + i));
                } else if (out instanceof TarArchiveOutputStream tar) {
                    TarArchiveEntry entry = new TarArchiveEntry("repository/" + i);
                    entry.setSize(chunks.get(i).length);
                    tar.putArchiveEntry(entry);
                }
                out.write(chunks.get(i));
                if (out instanceof TarArchiveOutputStream tar) {
                    tar.closeArchiveEntry();
                }
            }
        }
    }

    @Test
    void twoJvmsInOneFileAreTwoRecordings() throws IOException {
        Path both = join(
                folder.resolve("both.jfr"),
                List.of(Files.readAllBytes(Recorded.file("convoy")), Files.readAllBytes(Recorded.file("chain"))));
        assertThat(Importers.load(LoadRequest.of(List.of(both))).recordings())
                .extracting(Recording::eventCount)
                .containsExactlyInAnyOrder(
                        Recorded.of("convoy").eventCount(), Recorded.of("chain").eventCount());
    }

    @Test
    void timedMethodsNest() throws IOException {
        JsonNode methods = Cli.json("calls", Recorded.file("traced")).get("methods");
        JsonNode outer = Cli.row(methods, "name", Workloads.class.getName() + ".outer");
        JsonNode inner = Cli.row(methods, "name", Workloads.class.getName() + ".inner");
        assertThat(inner.get("calls").asInt()).isEqualTo(2);
        assertThat(outer.get("selfNanos").asLong())
                .isEqualTo(outer.get("totalNanos").asLong()
                        - inner.get("totalNanos").asLong());
    }

    @Test
    void theSampleIsSmallAndHoldsNothingPrivate() throws IOException {
        Path file = Sample.files().getFirst();
        Recording sample = Recorded.load(file);
        assertThat(Files.size(file)).isLessThan(1_000_000);
        assertThat(sample.tables())
                .extracting(table -> table.type().name())
                .contains("jdk.JavaMonitorEnter", "jdk.GCPhasePause", "jdk.SocketRead", "jdk.ModuleExport")
                .noneMatch(name -> name.matches(".*(Environment|Property|Process|Library|OSInformation).*"));
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                .doesNotContainPattern("/(home|Users|tmp|usr|opt|root|work)/");
    }
}
