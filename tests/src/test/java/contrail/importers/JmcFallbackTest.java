package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import contrail.fixtures.Leaking;
import contrail.fixtures.Recorded;
import contrail.fixtures.WrittenRecording;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.topics.memory.OldObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Chunks that the JDK refuses, and that Mission Control's parser reads in its place. */
class JmcFallbackTest {
    private static final int SIZE_AT = 8;
    private static final int POOLS_AT = 16;
    private static final int CHECKPOINT_BYTES = 25;

    @TempDir
    Path folder;

    /** Copies a file of one chunk and appends a constant pool without entries, as some profilers write. */
    private Path withEmptyPool(Path file) throws IOException {
        long threadType;
        try (RecordingFile reader = new RecordingFile(file)) {
            threadType = reader.readEventTypes().stream()
                    .flatMap(type -> Stream.ofNullable(type.getField("eventThread")))
                    .findFirst()
                    .orElseThrow()
                    .getTypeId();
        }
        byte[] chunk = Files.readAllBytes(file);
        ByteBuffer bytes = ByteBuffer.allocate(chunk.length + CHECKPOINT_BYTES).put(chunk);
        // The size, the type "checkpoint", its start and duration, and the link back to the pools before.
        bytes.put(new byte[] {CHECKPOINT_BYTES, 1, 0, 0}).put(nineBytes(bytes.getLong(POOLS_AT) - chunk.length));
        // No flags, and one pool: of threads, with no entry.
        bytes.put(new byte[] {0, 1}).put(nineBytes(threadType)).put((byte) 0);
        bytes.putLong(SIZE_AT, bytes.capacity()).putLong(POOLS_AT, chunk.length);
        Path refused = Files.write(folder.resolve("refused.jfr"), bytes.array());
        assertThatThrownBy(() -> RecordingFile.readAllEvents(refused)).hasStackTraceContaining("at least one element");
        return refused;
    }

    private static byte[] nineBytes(long value) {
        byte[] bytes = new byte[9];
        for (int i = 0; i < 8; i++) {
            bytes[i] = (byte) (value >>> (7 * i) | 0x80);
        }
        bytes[8] = (byte) (value >>> 56);
        return bytes;
    }

    private static List<String> monitorWaits(Recording recording) {
        Waits waits = recording.facts().monitorWaits().orElseThrow();
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < waits.table().size(); row++) {
            EventRef wait = new EventRef(waits.table(), row);
            List<String> methods = wait.stack().stream()
                    .map(frame -> frame.method().name() + ":" + frame.line())
                    .toList();
            String holder = recording.threadName(waits.other().getInt(row));
            rows.add(String.join(
                    " ",
                    recording.threadName(wait.thread()),
                    holder,
                    "" + waits.address().get(row),
                    "" + methods));
        }
        return rows;
    }

    @Test
    void bothParsersReadTheSameFromAHotSpotChunk() throws IOException {
        byte[] largest = Collections.max(
                JfrTest.chunks(Recorded.file("convoy")), Comparator.comparingInt(chunk -> chunk.length));
        Path plain = Files.write(folder.resolve("plain.jfr"), largest);
        Recording byJdk = Recorded.load(plain);
        Recording byJmc = Recorded.load(withEmptyPool(plain));
        assertThat(byJmc.problems()).isEmpty();
        assertThat(byJmc.eventCount()).isEqualTo(byJdk.eventCount());
        assertThat(byJmc.origin().vm()).isEqualTo(byJdk.origin().vm());
        assertThat(monitorWaits(byJmc)).isNotEmpty().containsExactlyInAnyOrderElementsOf(monitorWaits(byJdk));
        assertThat(byJmc.facts().cpuLoad().machineTotal())
                .containsExactly(byJdk.facts().cpuLoad().machineTotal(), within(1e-6f));
        assertThat(byJmc.facts().modules().reads())
                .isEqualTo(byJdk.facts().modules().reads());
        assertThat(byJmc.facts().modules().exports())
                .hasSameSizeAs(byJdk.facts().modules().exports());
    }

    @Test
    void bothParsersReadTheSamePathsToRoots() throws IOException {
        Path plain = Files.write(
                folder.resolve("plain.jfr"),
                JfrTest.chunks(Leaking.file("leak", "G1", "paths")).getLast());

        assertThat(oldObjects(Recorded.load(withEmptyPool(plain))))
                .isNotEmpty()
                .isEqualTo(oldObjects(Recorded.load(plain)));
    }

    private static List<String> oldObjects(Recording recording) {
        return OldObject.of(Scope.of(recording)).stream()
                .map(object -> object.className() + " " + object.path())
                .sorted()
                .toList();
    }

    @Test
    void jrockitsTypesAndFieldsGetTodaysNames() throws IOException {
        // The JDK refuses these names, because they are not names of Java types.
        String jrockit = "http://www.oracle.com/jrockit/jvm/";
        Path file = new WrittenRecording()
                .event(jrockit + "java/monitor_enter", 100, 40, Map.of("class", "shop.Cart"))
                .event(jrockit + "java/file_read", 200, 5, Map.of("path", "/data", "bytes", 512L))
                .event(jrockit + "vm/gc/phases/stopped", 300, 7, Map.of())
                .write(folder.resolve("written.jfr"));
        Recording recording = Recorded.load(file);
        assertThat(recording.tables())
                .extracting(table -> table.type().name())
                .containsExactly("jdk.FileRead", "jdk.GCPhasePause", "jdk.JavaMonitorEnter");
        assertThat(recording.facts().waits())
                .extracting(
                        waits -> waits.table().symbols().text(waits.subject().getInt(0)),
                        waits -> waits.table().start(0) - WrittenRecording.START_NANOS,
                        waits -> waits.table().duration(0),
                        waits -> waits.bytes().get(0))
                .containsExactly(
                        tuple("shop.Cart", 100_000_000L, 40_000_000L, Column.ABSENT),
                        tuple("/data", 200_000_000L, 5_000_000L, 512L));
    }
}
