package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import contrail.fixtures.Cli;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.data.facts.Calls;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.assertj.core.groups.Tuple;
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

    /** One line of a log. It is an entry if it says so, or if its thread has no call to leave. */
    record Step(int thread, int millisLater, boolean enters, int method, boolean throwing) {}

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Integer> small = Arbitraries.integers().between(0, 2);
        Arbitrary<Boolean> flag = Arbitraries.of(false, true);
        return Combinators.combine(small, small, flag, small, flag)
                .as(Step::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(300);
    }

    /** Prints steps as a log, and notes the calls that they make. */
    private static final class CallScript {
        private static final class Open {
            private final int method;
            private final long startNanos;
            private long innerNanos;

            Open(int method, long startNanos) {
                this.method = method;
                this.startNanos = startNanos;
            }
        }

        private final TraceLayout layout;
        private final List<String> lines = new ArrayList<>();
        private final List<Tuple> calls = new ArrayList<>();
        private final Map<Integer, Deque<Open>> stacks = new TreeMap<>();
        private long nanos;

        CallScript(TraceLayout layout, long startNanos) {
            this.layout = layout;
            nanos = startNanos;
        }

        void play(List<Step> steps) {
            for (Step step : steps) {
                Deque<Open> stack = stacks.computeIfAbsent(step.thread, _ -> new ArrayDeque<>());
                nanos += step.millisLater * 1_000_000L;
                if (step.enters || stack.isEmpty()) {
                    String message = "a/B.m" + step.method + "()V bytecode static method";
                    lines.add(layout.line(
                            nanos, 0xA00 + step.thread, "mt." + (3 + step.method), '>', stack.size(), message));
                    stack.push(new Open(step.method, nanos));
                } else {
                    leave(step.thread, stack, step.throwing);
                }
            }
            stacks.forEach((thread, stack) -> {
                while (!stack.isEmpty()) {
                    leave(thread, stack, false);
                }
            });
        }

        private void leave(int thread, Deque<Open> stack, boolean threw) {
            Open call = stack.pop();
            String message = "a/B.m" + call.method + "()V compiled static method";
            lines.add(layout.line(nanos, 0xA00 + thread, threw ? "mt.25" : "mt.10", '<', stack.size(), message));
            long duration = nanos - call.startNanos;
            calls.add(tuple(
                    "thread 0xa0" + thread,
                    "a.B.m" + call.method,
                    (long) stack.size(),
                    duration,
                    duration - call.innerNanos,
                    threw));
            if (!stack.isEmpty()) {
                stack.peek().innerNanos += duration;
            }
        }
    }

    @Property(tries = 60, seed = "1")
    void callTreesAreReadBack(
            @ForAll("steps") List<Step> steps, @ForAll TraceLayout layout, @ForAll boolean nearMidnight)
            throws IOException {
        CallScript script = new CallScript(layout, nearMidnight ? 86_399_990_000_000L : 0);
        script.play(steps);
        Path file = Files.write(Files.createTempFile("calls", ".txt"), script.lines);
        Recording recording = Recorded.load(file);
        Files.delete(file);
        EventTable calls = recording.facts().calls().getFirst().table();
        assertThat(recording.eventCount()).isEqualTo(script.lines.size());
        assertThat(IntStream.range(0, calls.size()).mapToObj(row -> new EventRef(calls, row)))
                .extracting(
                        call -> recording.threadName(call.thread()),
                        call -> call.text(Calls.METHOD),
                        call -> call.number(Calls.DEPTH),
                        EventRef::duration,
                        call -> call.number(Calls.SELF),
                        call -> call.is(Calls.THREW))
                .containsExactlyInAnyOrderElementsOf(script.calls);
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
