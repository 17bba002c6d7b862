package contrail.importers.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.OpenJ9Chunk;
import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.XZInputStream;

class ChunkTrainTest {
    @TempDir
    Path folder;

    /** The keys are those of the decoys, and their neighbours. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aKeyMeansWhatItsOwnChunkSays(int key) throws IOException {
        Path file = OpenJ9Chunk.write(
                folder.resolve("keys.jfr"), IntStream.range(0, 3).mapToObj(number -> {
                    OpenJ9Chunk chunk = new OpenJ9Chunk(number * 1000L, 7_000_000 + number * 50L);
                    for (int id = 1; id <= key; id++) {
                        chunk.constant("java.lang.Class", "Lock" + number);
                        chunk.thread("thread-" + number, id);
                    }
                    return chunk.event("jdk.JavaMonitorEnter", number * 1000L + 5, 7, key, key, key, 0);
                }));

        List<ChunkData> chunks = readTogether(chunksIn(file));

        assertThat(chunks).hasSize(3);
        for (int number = 0; number < 3; number++) {
            long start = OpenJ9Chunk.START_NANOS + (number * 1000L + 5) * 1_000_000;
            String thread = "thread-" + number;
            assertThat(rows(chunks.get(number)))
                    .containsExactly(
                            List.of("jdk.JavaMonitorEnter", start, 7L, thread, List.of(), "Lock" + number, thread, 0L));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"openj9/shop-pool openj9/shop-sync openj9/cpu", "faults/twice faults/twice"})
    void realChunksReadTogetherAsTheyDoAlone(String names) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        for (String name : names.split(" ")) {
            Path file = folder.resolve(chunks.size() + ".jfr");
            try (InputStream in = new XZInputStream(Files.newInputStream(Path.of("golden", name + ".jfr.xz")))) {
                Files.copy(in, file);
            }
            chunks.addAll(chunksIn(file));
        }

        List<ChunkData> together = readTogether(chunks);

        assertThat(together).hasSameSizeAs(chunks);
        try (Scratch scratch = new Scratch()) {
            for (ChunkData data : together) {
                ChunkData alone = new ChunkDecoder(scratch, new Symbols())
                        .decodeAll(List.of(data.chunk()), _ -> {})
                        .getFirst()
                        .data();
                assertThat(rows(data)).isNotEmpty().isEqualTo(rows(alone));
            }
        }
    }

    @Test
    void aBadEventAmongManyChunksCostsOnlyItself() throws IOException {
        byte[] unknownEncoding = {9};
        Path file = OpenJ9Chunk.write(
                folder.resolve("bad.jfr"),
                IntStream.range(0, 400)
                        .mapToObj(number -> new OpenJ9Chunk(number * 1000L)
                                .event("jdk.ThreadDump", number * 1000L, number == 3 ? unknownEncoding : "text")
                                .event("jdk.DataLoss", number * 1000L, number, number)));

        try (Scratch scratch = new Scratch()) {
            List<ChunkDecoder.Result> results =
                    new ChunkDecoder(scratch, new Symbols()).decodeAll(chunksIn(file), _ -> {});

            assertThat(results).hasSize(400);
            for (int number = 0; number < 400; number++) {
                ChunkDecoder.Result result = results.get(number);
                assertThat(rows(result.data())).hasSize(number == 3 ? 1 : 2);
                assertThat(rows(result.data()).getLast()).endsWith((long) number);
                assertThat(result.problems()).hasSize(number == 3 ? 1 : 0);
            }
        }
    }

    private static List<Chunk> chunksIn(Path file) throws IOException {
        return Chunk.in(new Input("app.jfr", file, file, Files.size(file), Instant.EPOCH, true));
    }

    private List<ChunkData> readTogether(List<Chunk> chunks) throws IOException {
        try (ChunkTrain train = new ChunkTrain(folder.resolve("train"))) {
            for (Chunk chunk : chunks) {
                assertThat(train.add(chunk)).isTrue();
            }
            return train.read(new Symbols());
        }
    }

    /** Every event, with what its ids stand for. */
    private static List<List<Object>> rows(ChunkData data) {
        List<List<Object>> rows = new ArrayList<>();
        for (EventTable table : data.allTables()) {
            for (int row = 0; row < table.size(); row++) {
                List<Object> values =
                        new ArrayList<>(List.of(table.type().name(), table.start(row), table.duration(row)));
                values.add(meaning(data, Field.Type.THREAD, table.thread(row)));
                values.add(meaning(data, Field.Type.STACK, table.stack(row)));
                for (Field field : table.type().fields()) {
                    values.add(meaning(data, field.type(), table.column(field).get(row)));
                }
                rows.add(values);
            }
        }
        return rows;
    }

    private static Object meaning(ChunkData data, Field.Type type, long cell) {
        return switch (type) {
            case TEXT -> data.symbols().text((int) cell, "absent");
            case THREAD -> data.threads().get((int) cell).name();
            case STACK -> data.symbols().frames((int) cell);
            default -> cell;
        };
    }
}
