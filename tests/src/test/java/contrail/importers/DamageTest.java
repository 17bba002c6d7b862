package contrail.importers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import contrail.app.Main;
import contrail.fixtures.Cli;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.data.Problem;
import contrail.model.data.table.EventTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cut, corrupt, unfinished and oversized recordings. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamageTest {

    @TempDir
    Path folder;

    private static long ticks(Recording recording) {
        return recording.tables().stream()
                .filter(table -> table.type().name().equals("test.Tick"))
                .mapToLong(EventTable::size)
                .sum();
    }

    @Test
    void aKilledJvmsChunkIsRecoveredAndLeftUntouched() throws IOException {
        Path file = Recorded.file("killed");
        byte[] before = Files.readAllBytes(file);
        Recording recording = Recorded.load(file);
        assertThat(ticks(recording)).isEqualTo(500);
        assertThat(recording.problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("unfinished", "recovered up to byte");
        assertThat(file).hasBinaryContent(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cut", "magic", "metadata", "pools"})
    void aDamagedChunkCostsThatChunkOnly(String damage) throws IOException {
        List<byte[]> chunks = JfrTest.chunks(Recorded.file("healthy"));
        byte[] first = chunks.getFirst();
        switch (damage) {
            case "cut" -> chunks.set(0, Arrays.copyOf(first, 500));
            case "magic" -> first[1] = 'X';
            default -> {
                int at = (int) ByteBuffer.wrap(first).getLong(damage.equals("pools") ? 16 : 24);
                Arrays.fill(first, at, at + 20, (byte) 0xFF);
            }
        }
        Recording recording = Recorded.load(JfrTest.join(folder.resolve("damaged.jfr"), chunks));
        assertThat(ticks(recording)).isEqualTo(1000);
        assertThat(recording.problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .containsPattern("[Bb]ytes 0 to [\\d,]+.*\\d{4}-\\d\\d-\\d\\dT")
                .contains("lost");
    }

    @Test
    void aFileBeyondTheHeapIsRefusedAndCanBeLoadedInPart() throws Exception {
        Path file = OpenJ9Chunk.write(
                folder.resolve("large.jfr"),
                IntStream.range(0, 60)
                        .mapToObj(second -> new OpenJ9Chunk(second * 1000L)
                                .event("jdk.ThreadDump", second * 1000L, "x".repeat(1 << 20))));
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        // Little of this file is kept, so a heap that is not much larger is enough.
        assertThat(Recorded.java(List.of("-Xmx80m"), Main.class, "summary", file.toString())
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .isZero();
        List<String> options = List.of("-Xmx52m", "-Djava.io.tmpdir=" + temporary);
        Process whole = Recorded.java(options, Main.class, "summary", file.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(whole.getInputStream().readAllBytes(), UTF_8))
                .contains("-Xmx", "--from")
                .doesNotContain("OutOfMemoryError");
        assertThat(whole.waitFor()).isEqualTo(2);
        Process part = Recorded.java(
                        options, Main.class, "summary", "--json", "--from", "9.5s", "--to", "12.5s", file.toString())
                .start();
        assertThat(new ObjectMapper()
                        .readTree(part.getInputStream())
                        .at("/recordings/0/events")
                        .asInt())
                .isEqualTo(3);
        assertThat(part.waitFor()).isZero();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void endlessNestingIsRefused() throws IOException {
        byte[] bytes = new byte[100];
        for (int depth = 0; depth < 6; depth++) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(bytes);
            }
            bytes = packed.toByteArray();
        }
        assertThat(Cli.run("summary", Files.write(folder.resolve("onion.gz"), bytes))
                        .err())
                .contains("onion.gz", "nested more than 4 deep");
    }

    @Test
    void anInterruptCancelsTheLoad() {
        Thread loader = Thread.currentThread();
        assertThatThrownBy(() -> Importers.load(
                        new LoadRequest(List.of(Recorded.file("healthy")), null, null, _ -> loader.interrupt())))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
