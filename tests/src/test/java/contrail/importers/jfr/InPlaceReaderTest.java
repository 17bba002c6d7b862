package contrail.importers.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import contrail.fixtures.EveryField;
import contrail.fixtures.OpenJ9Chunk;
import contrail.importers.files.Input;
import contrail.model.table.EventTable;
import contrail.model.table.Field;
import contrail.model.table.Symbols;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the quick way of reading to what the JDK's API gives for a copy of the same chunk. */
class InPlaceReaderTest {
    @TempDir
    Path folder;

    private final InPlaceReader reader = new InPlaceReader();
    private final Symbols symbols = new Symbols();

    @BeforeEach
    void needsTheKnownRelease() {
        assumeTrue(Runtime.version().feature() == JdkInternals.KNOWN_RELEASE);
    }

    private static List<Chunk> chunks(Path file) throws IOException {
        Input input = new Input("app.jfr", file, file, Files.size(file), Instant.EPOCH, true);
        return ChunkScan.of(input, new ArrayList<>());
    }

    /** Both ways share their symbols, so equal texts and stacks have equal ids. */
    private static List<Object> contents(ChunkData data) {
        List<Object> contents = new ArrayList<>(List.of(Map.copyOf(data.typeNames())));
        data.finish();
        contents.addAll(List.of(
                data.threads(),
                data.badEvents(),
                data.settings().all(),
                data.modules().build(false)));
        assertThat(data.faults().report("app.jfr", "event")).isEmpty();
        for (EventTable table : data.allTables()) {
            contents.add(table.type());
            for (int row = 0; row < table.size(); row++) {
                List<Long> cells = new ArrayList<>(List.of(
                        table.start(row), table.duration(row), (long) table.thread(row), (long) table.stack(row)));
                for (int field = 0; field < table.type().fields().size(); field++) {
                    cells.add(table.column(field).get(row));
                }
                contents.add(cells);
            }
        }
        return contents;
    }

    /** Returns the chunks that were read in place.  */
    private List<ChunkData> assertBothWaysAgree(Path file) throws IOException {
        List<ChunkData> read = new ArrayList<>();
        for (Chunk chunk : chunks(file)) {
            Optional<ChunkData> inPlace = reader.read(chunk, symbols);
            if (inPlace.isPresent()) {
                ChunkData expected = new ChunkData(chunk, symbols);
                try (ChunkCopy copy = new ChunkCopy(chunk, folder.resolve("copy"))) {
                    assertThat(copy.mend()).isEmpty();
                    assertThat(new JdkChunkReader(expected).read(copy)).isEqualTo(JdkChunkReader.Outcome.COMPLETE);
                }
                assertThat(contents(inPlace.get()))
                        .as("%s, %s", file, chunk.describe())
                        .isEqualTo(contents(expected));
                read.add(inPlace.get());
            }
        }
        return read;
    }

    @Test
    void everyKindOfFieldIsReadAsTheApiReadsIt() throws IOException {
        List<ChunkData> read = assertBothWaysAgree(EveryField.file());
        assertThat(read).hasSameSizeAs(chunks(EveryField.file())).hasSizeGreaterThan(2);
        assertThat(read.stream()
                        .flatMap(data -> data.allTables().stream())
                        .flatMap(table -> table.type().fields().stream())
                        .map(Field::type)
                        .distinct())
                .containsAll(EnumSet.complementOf(
                        EnumSet.of(Field.Type.STACK, Field.Type.BITS_PER_SECOND, Field.Type.BYTES_PER_SECOND)));
    }

    @Test
    void ticksOfAnotherRateAreRoundedAsTheApiRoundsThem() throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(waitIn(0, "worker", "shop/Cart").bytes());
        bytes.putLong(Chunk.TICK_RATE_AT, 2_994_374_123L);
        assertThat(assertBothWaysAgree(Files.write(folder.resolve("app.jfr"), bytes.array())))
                .hasSize(1);
    }

    @Test
    void anIdMeansNothingInTheNextChunk() throws IOException {
        Path file = OpenJ9Chunk.write(
                folder.resolve("app.jfr"),
                IntStream.range(0, 4).mapToObj(i -> waitIn(i, "worker-" + i, "shop/Cart" + i)));
        assertThat(assertBothWaysAgree(file))
                .extracting(data -> data.allTables().getFirst().text("monitorClass", 0))
                .containsExactly("shop.Cart0", "shop.Cart1", "shop.Cart2", "shop.Cart3");
    }

    @Test
    void otherMetadataUnderTheSameIdIsParsedAgain() throws IOException {
        String chunk = new String(waitIn(0, "worker", "shop/Cart").bytes(), StandardCharsets.ISO_8859_1);
        String both = chunk + chunk.replace("JavaMonitorEnter", "JavaMonitorOther");
        assertThat(assertBothWaysAgree(Files.writeString(folder.resolve("app.jfr"), both, StandardCharsets.ISO_8859_1)))
                .flatExtracting(data -> data.tables().keySet())
                .containsExactly("jdk.JavaMonitorEnter", "jdk.JavaMonitorOther");
    }

    @Test
    void aChunkThatTheParserStumblesOverIsLeftAndSpoilsNoOther() throws IOException {
        byte[] unknownEncoding = {99};
        OpenJ9Chunk bad = waitIn(1, "second", "shop/Till").event("jdk.ThreadDump", 1500, (Object) unknownEncoding);
        Path file = OpenJ9Chunk.write(
                folder.resolve("app.jfr"),
                Stream.of(waitIn(0, "first", "shop/Cart"), bad, waitIn(2, "third", "shop/Shelf")));
        assertThat(assertBothWaysAgree(file))
                .extracting(data -> data.threads().getLast().name())
                .containsExactly("first", "third");
    }

    @Test
    void theCorpusIsReadAsTheApiReadsIt() throws IOException {
        assumeTrue(System.getProperty("contrail.corpus") != null, "contrail.corpus is not set");
        int read = 0;
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("contrail.corpus"), "recordings"))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                read += assertBothWaysAgree(unzipped(file)).size();
            }
        }
        assertThat(read).isPositive();
    }

    private Path unzipped(Path file) throws IOException {
        if (!file.toString().endsWith(".gz")) {
            return file;
        }
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return Files.write(folder.resolve(file.getFileName() + ".jfr"), in.readAllBytes());
        }
    }

    private static OpenJ9Chunk waitIn(int second, String thread, String monitor) {
        OpenJ9Chunk chunk = new OpenJ9Chunk(second * 1000L);
        return chunk.event(
                "jdk.JavaMonitorEnter",
                second * 1000L + 7,
                1_000_003,
                chunk.thread(thread, 1 + second),
                chunk.constant("java.lang.Class", monitor),
                0,
                1);
    }
}
