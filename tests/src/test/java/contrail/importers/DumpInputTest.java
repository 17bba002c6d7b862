package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import contrail.fixtures.Cli;
import contrail.fixtures.Collector;
import contrail.fixtures.DumpedRun;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.data.EpochNanos;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps and traces as they arrive: inside logs, packed, piped, or in a layout that is not read. */
class DumpInputTest {
    private static final String TRACE =
            "10 1 mt.3 > a/B.c()V bytecode static method\n20 1 mt.9 < a/B.c()V bytecode static method";

    @TempDir
    Path folder;

    private static Path dump() {
        return DumpedRun.named("first").dump();
    }

    private static LoadResult load(Path file) {
        return Importers.load(LoadRequest.of(List.of(file)));
    }

    /** Each thread of each dump, with its state, the holder of its lock and its stack. */
    private static List<String> content(Recording recording) {
        return recording.facts().dumps().stream()
                .flatMap(dump -> dump.entries().stream())
                .map(entry -> String.join(
                        " ",
                        recording.threadName(entry.thread()),
                        entry.state().name(),
                        recording.threadName(entry.owner()),
                        entry.stack().toString()))
                .toList();
    }

    private Path log(List<String> lines) throws IOException {
        return Files.write(folder.resolve("service.log"), lines);
    }

    @ParameterizedTest
    @EnumSource
    void aDumpInALogReadsLikeThePlainOne(Collector collector) throws IOException {
        for (Path plain : List.of(dump(), DumpedRun.named("first").threadInfos())) {
            Recording wrapped = Recorded.load(log(collector.wrap(Files.readAllLines(plain))));
            assertThat(content(wrapped))
                    .isEqualTo(content(Recorded.load(plain)))
                    .anyMatch(line -> line.startsWith("clerk BLOCKED keeper"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDumpWithoutATimeTakesTheLogs(Collector collector) throws IOException {
        Path log =
                log(collector.wrap(Files.readAllLines(DumpedRun.named("first").threadInfos())));
        Instant expected = collector.givesDate()
                ? Collector.START
                : Files.getLastModifiedTime(log).toInstant();
        assertThat(EpochNanos.toInstant(Recorded.load(log).span().startNanos())).isEqualTo(expected);
    }

    @Test
    void interleavedServicesAreTwoRecordings() throws IOException {
        List<Path> dumps = List.of(dump(), DumpedRun.named("second").dump());
        List<Iterator<String>> services = List.of(
                Files.readAllLines(dumps.getFirst()).iterator(),
                Files.readAllLines(dumps.getLast()).iterator());
        List<String> lines = new ArrayList<>();
        for (int i = 0; services.stream().anyMatch(Iterator::hasNext); i++) {
            Iterator<String> service = services.get(i % 2);
            lines.addAll(Collector.COMPOSE.wrap(service.hasNext() ? service.next() : "", i % 2, i));
        }
        assertThat(load(log(lines)).recordings())
                .map(DumpInputTest::content)
                .containsExactly(content(Recorded.load(dumps.getFirst())), content(Recorded.load(dumps.getLast())));
    }

    @Test
    void aDumpThatALoggerWroteAsOneMessageIsRead() throws IOException {
        Path plain = DumpedRun.named("first").threadInfos();
        String text = Files.readString(plain);
        String json = new ObjectMapper()
                .createObjectNode()
                .put("level", "WARN")
                .put("message", text)
                .toString();
        for (String message : List.of("2031-03-09 08:00:00 WARN [watchdog] shop.Watchdog - " + text, json)) {
            assertThat(content(Recorded.load(log(List.of("Starting", message)))))
                    .isEqualTo(content(Recorded.load(plain)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLogWithTraceLinesAndADumpGivesBoth(Collector collector) throws IOException {
        List<String> trace = Files.readAllLines(TraceLayout.PRINT.write(folder.resolve("trace"), TRACE));
        List<String> lines = new ArrayList<>(Files.readAllLines(dump()));
        lines.add(6, trace.getFirst());
        lines.add(trace.getLast());
        List<Recording> recordings = load(log(collector.wrap(lines))).recordings();
        assertThat(Workspace.arrange(recordings))
                .extracting(workspace -> workspace.combined().origin().kind())
                .containsExactly(Origin.Kind.TRACE_LOG, Origin.Kind.THREAD_DUMP);
        assertThat(recordings).extracting(Recording::name).doesNotHaveDuplicates();
        Recording plainTrace = load(folder.resolve("trace")).recordings().getFirst();
        assertThat(recordings.getFirst().span()).isEqualTo(plainTrace.span());
        assertThat(recordings.getFirst().eventCount()).isEqualTo(plainTrace.eventCount());
        assertThat(content(recordings.get(1))).isEqualTo(content(Recorded.load(dump())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"xz", "zstd"})
    void aPackedDumpIsReadAndACutOneSaysSo(String packer) throws IOException {
        Path packed = folder.resolve("packed");
        try (OutputStream out =
                new CompressorStreamFactory().createCompressorOutputStream(packer, Files.newOutputStream(packed))) {
            Files.copy(dump(), out);
        }
        assertThat(content(Recorded.load(packed))).isEqualTo(content(Recorded.load(dump())));

        byte[] bytes = Files.readAllBytes(packed);
        Files.write(packed, Arrays.copyOf(bytes, bytes.length / 2));
        assertThat(load(packed).problems().getFirst().message()).startsWith("Unpacking stopped");
    }

    @Test
    void aDashIsStandardInput() throws IOException {
        InputStream before = System.in;
        try (InputStream piped = Files.newInputStream(dump())) {
            System.setIn(piped);
            JsonNode waiting = Cli.json("locks", "-").get("waitingInDump");
            assertThat(waiting).hasSize(1);
            assertThat(waiting.get(0).get("holder").asText()).isEqualTo("keeper");
            assertThat(Cli.run("locks", "-"))
                    .isEqualTo(new Cli(2, "", "contrail: stdin: The file is empty." + System.lineSeparator()));
        } finally {
            System.setIn(before);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Thread 23: (state = BLOCKED)~ - a.B.c() @bci=28, line=30 (Interpreted frame)   | jstack -F       | Thread.print
            ----------------- 4711 -----------------~0x00007f3a  __pthread_cond_wait + 0xc5 | jstack -m       | kill -3
            "main" prio=5 tid=1 Blocked~  at a.B.c(B.java:3)                                | Android ANR     | Android Studio
            4711: Unable to open socket file /proc/4711/root/tmp/.java_pid4711              | could not attach | kill -3
            {"threads":[{"threadName":"main","blockedTime":-1,"blo | dump in JSON | again
            Thread 2 (Thread 0x7f3a2b (LWP 4712)):~#0  0x00007f3a in poll ()                | gdb             | Thread.print
            """)
    void aLayoutThatIsNotReadIsNamedAlsoInAFolder(String text, String name, String advice) throws IOException {
        Path file = log(Collector.KUBECTL.wrap(List.of(text.split("~", -1))));
        for (Path path : List.of(file, folder)) {
            LoadResult result = load(path);
            assertThat(result.recordings()).isEmpty();
            assertThat(result.problems())
                    .singleElement()
                    .extracting(Problem::message)
                    .asString()
                    .contains(name, advice);
        }
    }

    @Test
    void coloursOnAnyLineAreDropped() throws IOException {
        String coloured = Files.readString(dump()).replace("waiting to lock", "\033[31mwaiting to lock\033[0m");
        assertThat(content(Recorded.load(log(List.of(coloured))))).isEqualTo(content(Recorded.load(dump())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"09:00:00Z", "09:00:00+00:00", "14:30:00+05:30", "08:00:00-0100"})
    void jsonThatAToolRewroteKeepsItsTimeAndStates(String time) throws IOException {
        String thread = "{'tid':'3','name':'main','state':'runnable','stack':['a.B.c(B.java:1)']}";
        String json =
                "{'threadDump':{'time':'2031-03-09T" + time + "','threadContainers':[{'threads':[" + thread + "]}]}}";
        Recording recording = Recorded.load(log(List.of(json.replace('\'', '"'))));
        assertThat(EpochNanos.toInstant(recording.span().startNanos())).isEqualTo("2031-03-09T09:00:00Z");
        assertThat(content(recording)).singleElement().asString().startsWith("main RUNNING");
    }
}
