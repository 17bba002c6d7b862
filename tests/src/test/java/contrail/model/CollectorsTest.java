package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Drawn;
import contrail.fixtures.HeapWork;
import contrail.fixtures.Recorded;
import contrail.model.data.facts.Topic;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.model.threads.waits.PausedTime;
import contrail.views.focus.Focus;
import contrail.views.pages.memory.MemoryChart;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real recordings of each of HotSpot's collectors. */
class CollectorsTest {
    private static final Pattern QUANTITY = Pattern.compile("([\\d.,]+) (MB|kB|bytes|ms|s)\\b");

    @ParameterizedTest
    @ValueSource(strings = {"Serial", "Parallel", "G1", "Z", "Shenandoah"})
    void collectionsAndPausesAgreeWithTheJdksViews(String collector) throws Exception {
        Path file = HeapWork.file("calm", collector);
        JsonNode memory = Cli.json("memory", file);
        JsonNode collections = memory.get("collections");
        Recording recording = Recorded.load(file);

        List<String> rows = view("gc", file)
                .lines()
                .filter(line -> line.matches("\\d\\d:\\d\\d:\\d\\d .*"))
                .toList();
        assertThat(collections.size()).isGreaterThan(1).isEqualTo(rows.size());
        for (String row : rows) {
            JsonNode collection = Cli.row(collections, "id", row.split(" +", -1)[1]);
            List<Double> ours = Stream.of("heapBeforeBytes", "heapAfterBytes", "longestPauseNanos")
                    .map(collection::get)
                    .filter(value -> !value.isNull())
                    .map(JsonNode::asDouble)
                    .toList();
            assertThat(quantities(row))
                    .as(row)
                    .zipSatisfy(ours, (theirs, our) -> assertThat(our).isCloseTo(theirs, within(theirs * 0.05)));
        }

        String pauses = view("gc-pauses", file);
        double total = quantities(pauses).getFirst();
        assertThat(pauses).contains("Number of Pauses: " + memory.get("pauses").asLong() + System.lineSeparator());
        assertThat(memory.get("pauseNanos").asDouble() + pausedBeforeTheStart(recording))
                .isCloseTo(total, within(total * 0.01));
        assertThat(memory.get("maxHeapBytes").asLong()).isEqualTo(64L << 20);
        assertThat(memory.get("sizes").findValuesAsText("name")).contains("Heap used", "Heap committed", "Metaspace");
        assertThat(Cli.row(collections, "cause", "System.gc()").get("phases")).isNotEmpty();
        assertThat(heapFindings(recording)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Z", "Shenandoah"})
    void concurrentTimeIsNoPause(String collector) throws IOException {
        JsonNode requested = Cli.row(
                Cli.json("memory", HeapWork.file("calm", collector)).get("collections"), "cause", "System.gc()");
        long concurrent = requested
                .get("phases")
                .valueStream()
                .filter(phase -> phase.get("kind").asText().equals("concurrent"))
                .mapToLong(phase -> phase.get("nanos").asLong())
                .sum();

        assertThat(requested.get("kind").asText()).isEqualTo("concurrent");
        assertThat(concurrent).isPositive();
        assertThat(requested.get("pauseNanos").asLong())
                .isPositive()
                .isLessThanOrEqualTo(requested.get("durationNanos").asLong() - concurrent);
    }

    @Test
    void churnIsOneFindingThatNamesTheAllocatingMethod() {
        assertThat(heapFindings(Recorded.load(HeapWork.file("churn", "Parallel"))))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.rule()).isEqualTo("gc-overhead");
                    assertThat(finding.title()).contains("GC pauses stopped every thread", "HeapWork.renderPage did");
                    assertThat(finding.stack().getFirst().method().name()).isEqualTo("renderPage");
                });
    }

    @Test
    void requestedCollectionsAreOneFindingThatNamesTheCaller() {
        assertThat(heapFindings(Recorded.load(HeapWork.file("requests", "Serial"))))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.rule()).isEqualTo("full-gc");
                    assertThat(finding.title()).contains("(System.gc())", "The call came from HeapWork.tidyUp.");
                });
    }

    @Test
    void theAllocationStallsOfZgcAreOneStall() throws IOException {
        Path file = HeapWork.file("churn", "Z");
        long events = RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ZAllocationStall"))
                .count();
        JsonNode stall = Cli.row(Cli.json("stalls", file).get("stalls"), "resource", "free heap");

        assertThat(stall.get("waits").asLong()).isPositive().isCloseTo(events, within(1 + events / 10));
        assertThat(stall.get("causes")).isEmpty();
        assertThat(Cli.json("memory", file).get("headline").asText()).contains("for free heap");
    }

    @Test
    void theChartShowsTheHeapItsLimitAndWhatLiesAroundIt() {
        Scope scope = Scope.of(Recorded.load(HeapWork.file("calm", "G1")));
        Drawn drawn = Drawn.of(MemoryChart.of(scope));

        assertThat(drawn.strings())
                .contains(
                        "Used",
                        "After collection",
                        "Committed",
                        "Maximum",
                        "GC pause",
                        "Metaspace",
                        "The heap may grow to 64.0 MiB");
        assertThat(drawn.lines(Drawn.PALETTE.danger())).hasSize(1);
        assertThat(drawn.hit("GC pause of").subject()).isInstanceOf(Focus.Event.class);
        assertThat(Drawn.of(MemoryChart.of(scope), 800, 150).strings())
                .contains("Heap")
                .doesNotContain("Process");
    }

    /** The JDK also counts the pauses of a collection that was under way when the recording began. */
    private static long pausedBeforeTheStart(Recording recording) {
        return PausedTime.of(recording).nanosIn(0, recording.span().startNanos());
    }

    private static List<Finding> heapFindings(Recording recording) {
        // One pause can be long on a busy machine, so only a rule that fires beside another counts.
        List<Finding> findings = Findings.of(Scope.of(recording));
        boolean anyOnHeap = findings.stream().anyMatch(finding -> finding.topic() == Topic.COLLECTIONS);
        return findings.stream()
                .filter(finding -> finding.topic() == Topic.COLLECTIONS
                        || (anyOnHeap
                                && finding.rule().equals("long-pause")
                                && finding.title().contains("GC pause")))
                .toList();
    }

    private static String view(String name, Path file) throws IOException, InterruptedException {
        String tool = Path.of(System.getProperty("java.home"), "bin", "jfr").toString();
        Process process = new ProcessBuilder(
                        tool,
                        "-J-Duser.language=en",
                        "-J-Duser.country=US",
                        "view",
                        "--width",
                        "160",
                        name,
                        file.toString())
                .start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).isZero();
        return text;
    }

    /** In bytes and nanoseconds. */
    private static List<Double> quantities(String text) {
        Map<String, Double> units = Map.of("MB", 1024.0 * 1024, "kB", 1024.0, "bytes", 1.0, "ms", 1e6, "s", 1e9);
        return QUANTITY.matcher(text)
                .results()
                .map(match -> Double.parseDouble(match.group(1).replace(",", "")) * units.get(match.group(2)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Serial", "Parallel", "G1", "Z", "Shenandoah"})
    void theLogOfTheSameRunAgreesAndCountsOnceBesideIt(String collector) throws IOException {
        Path file = HeapWork.file("calm", collector);
        Path log = file.resolveSibling("gc.log");
        JsonNode recorded = Cli.json("memory", file).get("collections");
        JsonNode logged = Cli.json("memory", log).get("collections");
        for (JsonNode collection : recorded) {
            JsonNode twin = Cli.row(logged, "id", collection.get("id").asText());
            assertThat(twin.get("kind")).as(twin.toString()).isEqualTo(collection.get("kind"));
            assertThat(Duration.between(
                                    Instant.parse(collection.get("time").asText()),
                                    Instant.parse(twin.get("time").asText()))
                            .abs())
                    .isLessThan(Duration.ofMillis(250));
            if (collector.matches("Serial|Parallel|G1")
                    && !collection.get("kind").asText().equals("marking")) {
                assertThat(twin.get("heapAfterBytes").asLong())
                        .isCloseTo(collection.get("heapAfterBytes").asLong(), within(1L << 20));
                assertThat(twin.get("pauseNanos").asLong())
                        .isCloseTo(collection.get("pauseNanos").asLong(), within(50_000_000L));
            }
        }
        JsonNode both = Cli.json("memory", file, log).get("collections");
        assertThat(both.findValuesAsText("id")).doesNotHaveDuplicates().containsAll(recorded.findValuesAsText("id"));
        assertThat(both.size()).isBetween(recorded.size(), logged.size());
    }
}
