package contrail.importers.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real recording, cut into blocks as a JMX stream might. */
class ChunkStreamTest {
    @TempDir
    static Path temporary;

    private static byte[] chunk;

    @BeforeAll
    static void record() throws IOException {
        Path file = temporary.resolve("one.jfr");
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            recording.enable("jdk.JVMInformation");
            recording.start();
            recording.dump(file);
        }
        chunk = Files.readAllBytes(file);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void givesTheChunksBackHoweverTheyAreCut(int seed) throws IOException {
        ByteArrayOutputStream twice = new ByteArrayOutputStream();
        twice.writeBytes(chunk);
        twice.writeBytes(chunk);
        byte[] all = twice.toByteArray();
        Random random = new Random(seed);
        try (ChunkFolder folder = new ChunkFolder(Watch.Limits.DEFAULT)) {
            ChunkStream stream = new ChunkStream(folder);
            for (int from = 0; from < all.length; ) {
                int to = Math.min(all.length, from + 1 + random.nextInt(1 << (3 * seed + 3)));
                stream.add(Arrays.copyOfRange(all, from, to));
                from = to;
            }
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            folder.saveTo(saved);
            assertThat(saved.toByteArray()).isEqualTo(all);
        }
    }

    @Test
    void theFolderDropsOldChunksAtItsLimitButNeverTheLast() throws IOException {
        try (ChunkFolder folder = new ChunkFolder(new Watch.Limits(java.time.Duration.ofHours(1), 1))) {
            ChunkStream stream = new ChunkStream(folder);
            stream.add(chunk);
            stream.add(chunk);
            assertThat(folder.path().toFile().list()).hasSize(1);
            assertThat(folder.hasDroppedAny()).isTrue();
        }
    }

    @Test
    void refusesWhatIsNoRecording() throws IOException {
        try (ChunkFolder folder = new ChunkFolder(Watch.Limits.DEFAULT)) {
            assertThatThrownBy(() -> new ChunkStream(folder).add(new byte[100])).hasMessageContaining("damaged");
        }
    }
}
