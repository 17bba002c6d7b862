package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Cli;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.facts.Calls;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.model.table.Field;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Getting the lines out of a log, however it was printed and saved. */
class TraceLayoutTest {
    private static final String CALL = """
            86399900 1 mt.0 > shop/Cart.add(I)V bytecode method, this = 0xfff6e800
            100 1 mt.7 < shop/Cart.add(I)V compiled method""";

    @TempDir
    Path folder;

    @Property(tries = 60, seed = "1")
    void randomCallTreesAreReadBack(@ForAll long seed, @ForAll TraceLayout layout) throws IOException {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        List<Deque<long[]>> stacks = List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());
        long nanos = random.nextBoolean() ? 86_399_900_000_000L : 0;
        for (int step = 0; step < 300 || stacks.stream().anyMatch(stack -> !stack.isEmpty()); step++) {
            int thread = random.nextInt(3);
            Deque<long[]> stack = stacks.get(thread);
            nanos += random.nextInt(3) * 1_000_000L;
            if (step < 300 && (stack.isEmpty() || random.nextBoolean())) {
                stack.push(new long[] {random.nextInt(4), nanos, 0});
                lines.add(layout.line(
                        nanos,
                        0xA00 + thread,
                        "mt." + random.nextInt(3, 6),
                        '>',
                        stack.size() - 1,
                        "a/B.m" + stack.peek()[0] + "()V bytecode static method"));
            } else if (!stack.isEmpty()) {
                long[] call = stack.pop();
                boolean threw = random.nextInt(5) == 0;
                lines.add(layout.line(
                        nanos,
                        0xA00 + thread,
                        threw ? "mt.25" : "mt.10",
                        '<',
                        stack.size(),
                        "a/B.m" + call[0] + "()V compiled static method"));
                expected.add(List.of(
                                "thread 0xa0" + thread,
                                "a.B.m" + call[0],
                                stack.size(),
                                nanos - call[1],
                                nanos - call[1] - call[2],
                                threw)
                        .toString());
                if (!stack.isEmpty()) {
                    stack.peek()[2] += nanos - call[1];
                }
            }
        }
        Path file = Files.write(Files.createTempFile("calls", ".txt"), lines);
        Recording recording = Recorded.load(file);
        Files.delete(file);
        EventTable calls = recording.facts().calls().getFirst().table();
        assertThat(recording.eventCount()).isEqualTo(lines.size());
        assertThat(IntStream.range(0, calls.size())
                        .mapToObj(row -> new EventRef(calls, row))
                        .map(call -> List.of(
                                        recording.threadName(call.thread()),
                                        call.text(Calls.METHOD),
                                        call.number(Calls.DEPTH),
                                        call.duration(),
                                        call.number(Calls.SELF),
                                        call.is(Calls.THREW))
                                .toString())
                        .sorted())
                .isEqualTo(expected.stream().sorted().toList());
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true"})
    void aCallOverMidnightLasts200MillisecondsHoweverItIsSaved(String charset, boolean mark) throws IOException {
        List<String> lines = Files.readAllLines(TraceLayout.PRINT.write(folder.resolve("clean"), CALL));
        String saved = (mark ? "\uFEFF" : "") + "Here is the log\r\n [ERR] " + lines.get(0)
                + "\r\n23:59:59.950 INFO the application\r\nunfinished "
                + lines.get(1).replace(' ', '\u00a0');
        Path file = Files.writeString(folder.resolve("saved.jfr"), saved, Charset.forName(charset));
        assertThat(Cli.json("calls", file).at("/methods/0/totalNanos").asLong()).isEqualTo(200_000_000);
        assertThat(Recorded.load(file).origin().notes()).contains("Skipped as other output: 2 lines.");
    }

    @Test
    void generationsAreOneLogInOrderOfTime() throws IOException {
        Path later = TraceLayout.FORMATTER.write(
                folder.resolve("trace0.trc.fmt"), CALL.lines().toList().get(1));
        Path earlier = TraceLayout.FORMATTER.write(
                folder.resolve("trace1.trc.fmt"), CALL.lines().toList().get(0));
        assertThat(Cli.json("calls", later, earlier).at("/methods/0/totalNanos").asLong())
                .isEqualTo(200_000_000);
    }

    @Test
    void theHeaderGivesNamesAndZoneAndMessagesMayContinue() throws IOException {
        Path file = Files.writeString(folder.resolve("header.fmt"), """
                        Trace Summary
                Service level:
                        JRE 17 Linux amd64-64
                Active threads
                        0x0000000000000100  (id reused)
                                            Initialization thread
                                            main
                Time (UTC +5:30)    Thread ID          Tracepoint ID       Type        Tracepoint Data
                14:03:00.000000000 *0x0000000000000100 app(lib).77         Event       <first
                second line
                """);
        Recording recording = Recorded.load(file);
        EventRef event = new EventRef(recording.tables().getFirst(), 0);
        assertThat(List.of(
                        recording.threadName(1),
                        event.table().type().name(),
                        event.table().text("message", 0)))
                .containsExactly("main", "app.77", "<first\nsecond line");
        assertThat(Cli.json("summary", "--trace-date", "2026-05-28", file)
                        .at("/recordings/0/start")
                        .asText())
                .isEqualTo("2026-05-28T08:33:00Z");
        assertThat(SourceLines.around(
                                recording,
                                event.text(Field.FILE),
                                event.number(Field.LINE).intValue(),
                                0)
                        .lines())
                .singleElement()
                .asString()
                .endsWith("<first");
    }

    @Test
    void aTraceBesideARecordingTakesItsDateAndLinksUniqueNames() throws IOException {
        OpenJ9Chunk chunk = new OpenJ9Chunk(0).describeJvm(1);
        Map.of(20, "main", 21, "twin", 22, "twin")
                .forEach((id, name) -> chunk.event("jdk.ThreadSleep", 0, 5_000_000_000L, chunk.thread(name, id)));
        Path trace = TraceLayout.PRINT.write(folder.resolve("trace"), """
                50581000 1 j9trc.5 - Thread started VMthread = 0x100, name = main, nativeID = 0x1
                50581000 2 j9trc.5 - Thread started VMthread = 0x200, name = twin, nativeID = 0x2""");
        Recording both = Recorded.load(trace, OpenJ9Chunk.write(folder.resolve("j9.jfr"), Stream.of(chunk)));
        assertThat(both.threads())
                .extracting(ThreadInfo::name)
                .containsExactlyInAnyOrder("unknown", "main", "twin", "twin", "twin");
        assertThat(both.tables().getFirst().start(0)).isEqualTo(OpenJ9Chunk.START_NANOS + 1_000_000_000);
        assertThat(both.origin().notes()).anyMatch(note -> note.contains("2026-05-28 (inferred from j9.jfr)"));
    }

    @Test
    void outputAfterAThreadStartIsNoPartOfItsName() throws IOException {
        Path trace = TraceLayout.PRINT.write(
                folder.resolve("trace"), "10 1 j9trc.5 - Thread started VMthread = 0x100, name = a, b, nativeID = 0x1");
        Files.writeString(trace, Files.readString(trace).stripTrailing() + "\n\tServer started\n");
        assertThat(Recorded.load(trace).threads()).extracting(ThreadInfo::name).contains("a, b");
    }

    @Test
    void aGivenDateIsNotInferred() throws IOException {
        Path trace = TraceLayout.PRINT.write(folder.resolve("trace"), "10 1 mt.3 > a/B.c()V bytecode static method");
        assertThat(Cli.json("summary", trace).at("/recordings/0/dateInferred").asText())
                .isEqualTo("true");
        assertThat(Cli.json("summary", trace, "--trace-date", "2026-01-02")
                        .at("/recordings/0/dateInferred")
                        .asText())
                .isEqualTo("false");
    }

    @ParameterizedTest
    @CsvSource({
        "UTTHxxxx, traceformat file",
        "3STHSTTYPE     11:09:56:051328079 GMT j9mm.94 - Class, javacore",
        "'81234 *0x0000000000000100 mt.0    Entry   >a.b()V', -format_time=no"
    })
    void lookalikesAreNamed(String content, String advice) throws IOException {
        Cli result = Cli.run("summary", Files.writeString(folder.resolve("file"), content));
        assertThat(result.err()).contains(advice);
        assertThat(result.status()).isEqualTo(2);
    }
}
