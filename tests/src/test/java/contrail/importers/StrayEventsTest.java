package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.Problem;
import contrail.model.data.table.EventTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Events on another clock, or with a wrong time, in constructed recordings of 30 seconds. */
class StrayEventsTest {
    private static final long MILLI = 1_000_000;
    private static final long HOUR_MILLIS = 3_600_000;

    @TempDir
    Path folder;

    private static OpenJ9Chunk thirtySeconds(OpenJ9Chunk chunk, long fromMillis) {
        for (int second = 0; second <= 30; second++) {
            chunk.event("jdk.CPULoad", fromMillis + second * 1000L, 0.1f, 0.1f, 0.5f);
        }
        return chunk;
    }

    private Recording load(OpenJ9Chunk... chunks) throws IOException {
        return Recorded.load(OpenJ9Chunk.write(folder.resolve("j9.jfr"), Stream.of(chunks)));
    }

    private static void assertThirtySeconds(Recording recording) {
        assertThat(recording.span())
                .isEqualTo(new TimeRange(OpenJ9Chunk.START_NANOS, OpenJ9Chunk.START_NANOS + 30_000 * MILLI));
    }

    private static List<String> problems(Recording recording) {
        return recording.problems().stream().map(Problem::message).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "Linux, 1, 432000000, ",
        "Windows, 100, 432000000, 10 MHz",
        "Windows just after a boot, 100, 20000, 10 MHz",
        "Windows on ARM, 41, 432000000, 24 MHz",
        "IBM Z, 0.48828125, 1779976980000, '2,048 MHz'"
    })
    void aCollectionIsPlacedWhateverItsClock(
            String system, double nanosPerTick, long uptimeMillis, @Nullable String rate) throws IOException {
        OpenJ9Chunk chunk = thirtySeconds(new OpenJ9Chunk(0, uptimeMillis).describeJvm(1), 0);
        long start = Math.round((uptimeMillis + 10_000) * MILLI / nanosPerTick);
        long length = Math.round(400 * MILLI / nanosPerTick);
        Recording recording = load(chunk.eventAtTicks("jdk.GarbageCollection", start, length, "global", length, 1)
                .eventAtTicks("jdk.GCHeapSummary", start, 1, "Before GC", 1024));

        assertThirtySeconds(recording);
        EventTable pauses = recording.facts().pauses().getFirst().table();
        assertThat(pauses.size()).as(system).isOne();
        assertThat(pauses.start(0) - OpenJ9Chunk.START_NANOS).isCloseTo(10_000 * MILLI, within(1000L));
        assertThat(pauses.duration(0)).isCloseTo(400 * MILLI, within(1000L));
        assertThat(recording.eventCount()).isEqualTo(34);
        assertThat(recording.problems()).isEmpty();
        if (rate == null) {
            assertThat(recording.origin().notes()).isEmpty();
        } else {
            assertThat(recording.origin().notes()).singleElement().asString().contains(rate, "inferred");
        }
    }

    @Test
    void collectionsThatNoRatePlacesAreLeftOutAndReported() throws IOException {
        OpenJ9Chunk chunk = thirtySeconds(new OpenJ9Chunk(0).describeJvm(1), 0);
        for (int i = 0; i < 100; i++) {
            chunk.eventAtTicks("jdk.GarbageCollection", 5_000_000 * MILLI + i * MILLI, 10, "global", 10, i);
        }
        Recording recording = load(chunk);
        assertThirtySeconds(recording);
        assertThat(problems(recording))
                .containsExactly("Left out for a time far outside the recording: 100 events (jdk.GarbageCollection).");
    }

    @ParameterizedTest
    @ValueSource(longs = {-HOUR_MILLIS, -100_000, 100_000, 500 * HOUR_MILLIS})
    void aStrayOfAnyTypeIsLeftOutAndReported(long millis) throws IOException {
        OpenJ9Chunk chunk = thirtySeconds(new OpenJ9Chunk(0).describeJvm(1), 0);
        long thread = chunk.thread("worker", 20);
        Recording recording = load(chunk.event("jdk.CPULoad", millis, 0.1f, 0.1f, 0.5f)
                .event("jdk.ThreadPark", millis, MILLI, thread, 0, 0)
                .event("jdk.ThreadPark", millis, MILLI, thread, 0, 0)
                .event("jdk.ThreadSleep", 1000, 9 * HOUR_MILLIS * MILLI, thread));
        assertThirtySeconds(recording);
        assertThat(recording.eventCount()).isEqualTo(32);
        assertThat(problems(recording))
                .singleElement()
                .asString()
                .endsWith("4 events (jdk.CPULoad, jdk.ThreadPark, jdk.ThreadSleep).");
    }

    @Test
    void aWaitFromLongBeforeIsKeptAndDoesNotMoveTheStart() throws IOException {
        OpenJ9Chunk chunk = thirtySeconds(new OpenJ9Chunk(0).describeJvm(1), 0);
        Recording recording = load(
                chunk.event("jdk.ThreadSleep", -HOUR_MILLIS, (HOUR_MILLIS + 5000) * MILLI, chunk.thread("timer", 20)));
        assertThirtySeconds(recording);
        assertThat(recording.eventCount()).isEqualTo(33);
    }

    @Test
    void aJvmThatGoesOnAfterAFreezeKeepsItsEvents() throws IOException {
        OpenJ9Chunk chunk = thirtySeconds(new OpenJ9Chunk(0).describeJvm(1), 0);
        Recording recording = load(thirtySeconds(chunk, HOUR_MILLIS).event("jdk.ThreadDump", HOUR_MILLIS - 1, ""));
        assertThat(recording.span().lengthNanos()).isEqualTo((HOUR_MILLIS + 30_000) * MILLI);
        assertThat(recording.eventCount()).isEqualTo(64);
        assertThat(recording.problems()).isEmpty();
    }

    @Test
    void anEventThatIsWrittenManyChunksLaterIsNoStray() throws IOException {
        OpenJ9Chunk late = thirtySeconds(new OpenJ9Chunk(HOUR_MILLIS), HOUR_MILLIS);
        late.event("jdk.ThreadSleep", HOUR_MILLIS / 2, MILLI, late.thread("quiet", 20));
        Recording recording = load(thirtySeconds(new OpenJ9Chunk(0).describeJvm(1), 0), late);
        assertThat(recording.eventCount()).isEqualTo(64);
        assertThat(recording.problems()).isEmpty();
    }

    /** With a duration in its header, or unfinished, a chunk is no longer taken for OpenJ9's. */
    @ParameterizedTest
    @CsvSource({"30000, 0", "0, 1"})
    void otherProducersAreNotStretchedEither(long durationMillis, byte state) throws IOException {
        byte[] bytes = thirtySeconds(new OpenJ9Chunk(0), 0)
                .event("jdk.CPULoad", 5 * HOUR_MILLIS, 0.1f, 0.1f, 0.5f)
                .bytes();
        ByteBuffer.wrap(bytes).putLong(40, durationMillis * MILLI).put(64, state);
        Recording recording = Recorded.load(Files.write(folder.resolve("other.jfr"), bytes));
        assertThirtySeconds(recording);
        assertThat(problems(recording))
                .contains("Left out for a time far outside the recording: 1 event (jdk.CPULoad).");
    }
}
