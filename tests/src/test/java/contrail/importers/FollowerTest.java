package contrail.importers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.fixtures.TickingJvm;
import contrail.fixtures.TraceLayout;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Following files and repositories as they grow. */
class FollowerTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration TEN_SECONDS = Duration.ofSeconds(10);
    private static final long SECOND = 1_000_000_000;

    @TempDir
    Path folder;

    /** One call in each of some seconds. */
    static String traceLines(int fromSecond, int toSecond) {
        StringBuilder text = new StringBuilder();
        for (int second = fromSecond; second < toSecond; second++) {
            String method = "shop/Cart.step" + second + "()V bytecode method";
            text.append(TraceLayout.FORMATTER.line(second * SECOND, 0x1000, "mt.0", '>', 0, method + ", this = 0x1"))
                    .append('\n');
            text.append(TraceLayout.FORMATTER.line(second * SECOND + 1000, 0x1000, "mt.6", '<', 0, method))
                    .append('\n');
        }
        return text.toString();
    }

    private static void append(Path file, byte[] bytes) throws IOException {
        Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private static Recording next(Follower follower) throws IOException {
        return follower.poll().orElseThrow().combined();
    }

    private Recording saved(Follower follower) throws IOException {
        Path file = folder.resolve("saved");
        try (OutputStream out = Files.newOutputStream(file)) {
            follower.writeTo(out);
        }
        return Recorded.load(file);
    }

    @Test
    void aFinishedFileGivesOneSnapshotWithAllItsEvents() throws IOException {
        Path file = Recorded.file("healthy");
        try (Follower follower = new Follower(file, HOUR)) {
            assertThat(StepsTest.contents(next(follower))).isEqualTo(StepsTest.contents(Recorded.load(file)));
            assertThat(follower.poll()).isEmpty();
        }
    }

    @Test
    void aRunningJvmIsFollowedAndWhatArrivedOutlivesIt() throws Exception {
        try (TickingJvm jvm = new TickingJvm(folder);
                Follower follower = new Follower(jvm.repository(), HOUR)) {
            jvm.tickUntilFlushed(5);
            Recording first = next(follower);
            jvm.beginChunk();
            jvm.tickUntilFlushed(7);
            Recording second = next(follower);
            assertThat(TickingJvm.ticksIn(first)).isEqualTo(5);
            assertThat(TickingJvm.ticksIn(second)).isEqualTo(12);
            assertThat(second.problems()).isEmpty();

            Recording opened = Recorded.load(jvm.repository());
            assertThat(opened.problems()).isEmpty();
            assertThat(opened.origin().isStillWritten()).isTrue();

            jvm.close();
            Recording killed = Recorded.load(jvm.repository());
            assertThat(killed.origin().isStillWritten()).isFalse();
            assertThat(killed.problems()).singleElement().asString().contains("as when the JVM is killed");

            org.apache.commons.io.file.PathUtils.deleteDirectory(jvm.repository());
            assertThat(follower.poll()).isEmpty();
            Recording saved = saved(follower);
            assertThat(saved.problems()).isEmpty();
            assertThat(StepsTest.contents(saved)).isEqualTo(StepsTest.contents(second));
            assertThat(jdk.jfr.consumer.RecordingFile.readAllEvents(folder.resolve("saved")))
                    .hasSize((int) saved.eventCount());
        }
    }

    @Test
    void theWindowCutsIntoALongChunkButKeepsTheDescription() throws IOException {
        Path file = Recorded.file("healthy");
        Recording whole = Recorded.load(file);
        long length = whole.span().lengthNanos() / 10;
        try (Follower follower = new Follower(file, Duration.ofNanos(length))) {
            Recording last = next(follower);
            assertThat(last.span())
                    .isEqualTo(new TimeRange(
                            whole.span().endNanos() - length, whole.span().endNanos()));
            assertThat(last.eventCount()).isBetween(1L, whole.eventCount() - 1);
            assertThat(last.origin().vm()).isEqualTo(whole.origin().vm());
            assertThat(last.problems()).isEmpty();
        }
    }

    @Test
    void oldChunksAndTheirSymbolsGoButTheDescriptionAndOldSnapshotsStay() throws IOException {
        Path file = folder.resolve("growing.jfr");
        try (Follower follower = new Follower(file, TEN_SECONDS)) {
            assertThat(follower.poll()).isEmpty();
            append(file, StepsTest.second(0).bytes());
            Recording first = next(follower);
            List<String> firstContents = StepsTest.contents(first);
            Recording last = first;
            for (int second = 1; second < 100; second++) {
                byte[] chunk = StepsTest.second(second).bytes();
                int cut = second * 37 % chunk.length;
                append(file, Arrays.copyOf(chunk, cut));
                assertThat(follower.poll()).isEmpty();
                append(file, Arrays.copyOfRange(chunk, cut, chunk.length));
                last = next(follower);
            }
            assertThat(StepsTest.contents(first)).isEqualTo(firstContents);
            List<String> all = StepsTest.contents(Recorded.load(file));
            assertThat(StepsTest.contents(last))
                    .hasSize(12)
                    .startsWith(all.getFirst())
                    .endsWith(all.subList(90, 101).toArray(String[]::new));
            assertThat(last.span().lengthNanos()).isBetween(10 * SECOND, 11 * SECOND);
            assertThat(last.threads()).hasSize(13);
            assertThat(last.tables().getFirst().symbols().intern("a new text"))
                    .as("texts held")
                    .isLessThan(40);
            assertThat(saved(follower).origin().vm())
                    .isEqualTo(last.origin().vm())
                    .contains("OpenJ9 VM");
        }
    }

    @Test
    void aRotatedFileContinuesItsRunAndAnotherJvmsFileReplacesIt() throws IOException {
        Path file = OpenJ9Chunk.write(folder.resolve("a.jfr"), Stream.of(StepsTest.second(0), StepsTest.second(1)));
        try (Follower follower = new Follower(file, HOUR)) {
            assertThat(next(follower).eventCount()).isEqualTo(3);
            Files.write(file, new byte[0]);
            assertThat(follower.poll()).isEmpty();
            append(file, StepsTest.second(2).bytes());
            assertThat(next(follower).eventCount()).isEqualTo(4);
            Files.copy(Recorded.file("healthy"), file, StandardCopyOption.REPLACE_EXISTING);
            assertThat(StepsTest.contents(next(follower))).isEqualTo(StepsTest.contents(Recorded.load(file)));
        }
    }

    @Test
    void threadDumpsBesideTheChunksJoinTheSnapshot() throws IOException {
        OpenJ9Chunk.write(folder.resolve("chunk.jfr"), IntStream.range(0, 3).mapToObj(StepsTest::second));
        try (Follower follower = new Follower(folder, HOUR)) {
            assertThat(next(follower).facts().dumps()).isEmpty();
            StringBuilder dump = new StringBuilder(
                    "2026-05-28 14:03:01\nFull thread dump OpenJDK 64-Bit Server VM (25 mixed mode):\n\n");
            for (int worker = 0; worker < 3; worker++) {
                dump.append("\"worker-%d\" #%d [%2$d] prio=5 os_prio=0 tid=0x1%2$d nid=%2$d runnable [0x0]\n"
                        .formatted(worker, 2 + worker));
                dump.append("   java.lang.Thread.State: RUNNABLE\n\tat shop.Cart.add(Cart.java:1)\n\n");
            }
            Files.writeString(folder.resolve("dump.txt"), dump);
            assertThat(next(follower).facts().dumps()).hasSize(1);
            assertThat(follower.poll()).isEmpty();
        }
    }

    @Test
    void aTraceLogIsFollowedByWholeLinesThroughRotation() throws IOException {
        Path file = folder.resolve("trace.log");
        try (Follower follower = new Follower(file, TEN_SECONDS)) {
            Recording last = null;
            for (int second = 0; second < 30; second++) {
                String lines = traceLines(second, second + 1);
                append(file, lines.substring(0, 40).getBytes(UTF_8));
                assertThat(follower.poll()).isEmpty();
                append(file, lines.substring(40).getBytes(UTF_8));
                last = next(follower);
            }
            assertThat(last.span().lengthNanos()).isEqualTo(10 * SECOND + 1000);
            EventTable table = last.tables().getFirst();
            assertThat(table.column(Field.LINE).get(0))
                    .as("the line in the whole file")
                    .isEqualTo(2 * 19 + 1);

            Files.writeString(file, traceLines(30, 32));
            Recording rotated = next(follower);
            assertThat(rotated.span()).isEqualTo(last.span().shifted(2 * SECOND));
            assertThat(follower.isTraceLog()).isTrue();
            assertThat(saved(follower).eventCount()).isEqualTo(rotated.eventCount());
        }
    }

    @Test
    void linesThatReachATraceLogJustBeforeItIsRenamedAreKept() throws IOException {
        Path file = Files.writeString(folder.resolve("trace.log"), traceLines(0, 2));
        try (Follower follower = new Follower(file, HOUR)) {
            long first = next(follower).eventCount();
            append(file, traceLines(2, 4).getBytes(UTF_8));
            Files.move(file, folder.resolve("trace.log.1"));
            Files.writeString(file, traceLines(4, 6));
            assertThat(next(follower).eventCount()).isPositive().isEqualTo(3 * first);
        }
    }
}
