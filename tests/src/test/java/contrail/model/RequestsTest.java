package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Golden;
import contrail.model.diagnosis.compare.Change;
import contrail.model.diagnosis.compare.ChangeTopic;
import contrail.model.diagnosis.compare.Comparison;
import contrail.model.diagnosis.compare.Per;
import contrail.model.rules.Finding;
import contrail.model.topics.requests.Part;
import contrail.model.topics.requests.Request;
import contrail.model.topics.requests.Requests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Event;
import jdk.jfr.Name;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recorded and inferred requests, what the verdict says of them, and comparisons of whole runs. */
class RequestsTest {
    private static final Path BUNDLE = Golden.log("case.tar");

    @TempDir
    Path folder;

    @Name("io.opentelemetry.trace.Span")
    static final class Span extends Event {
        String operationName;
        String traceId;
    }

    @Name("shop.Job")
    static final class Job extends Event {
        String path;
    }

    @Test
    void recordedRequestsHaveEndpointsAndPartsThatAddUp() throws IOException {
        JsonNode result = Cli.json("requests", BUNDLE);
        assertThat(Cli.row(result.get("endpoints"), "name", "/checkout")
                        .get("maxNanos")
                        .asLong())
                .isGreaterThan(2_000_000_000L);
        assertThat(Cli.row(result.get("endpoints"), "name", "/search")
                        .get("difference")
                        .asText())
                .contains("computing in Bundle.search");
        assertThat(result.get("requests"))
                .hasSizeGreaterThan(500)
                .allSatisfy(request -> assertThat(request.get("parts").findValues("nanos").stream()
                                .mapToLong(JsonNode::asLong)
                                .sum())
                        .isEqualTo(request.get("durationNanos").asLong()));
    }

    @Test
    void aRequestIsFollowedIntoTheOtherJvmAndToTheHolder() throws IOException {
        String id = Cli.json("requests", BUNDLE).at("/requests/0/id").asText();
        assertThat(id).startsWith("req-");
        assertThat(Cli.run("requests", BUNDLE, "--id", id).out())
                .containsSubsequence(
                        "to /checkout",
                        "In ledger (inferred)",
                        "the monitor of Journal",
                        "journal-compactor, computing in Journal.compact");
    }

    @Test
    void slowSearchesAreToldApartFromFrozenCheckouts() throws IOException {
        List<Finding> findings = Golden.findings(BUNDLE);
        assertThat(findings.get(0).title())
                .contains("requests to /checkout took up to")
                .doesNotContain("/search");
        assertThat(findings.get(1).title()).contains("2 requests to /search", "computing in Bundle.search");
    }

    /** The lengths are the longest that the clients measured while these were recorded. */
    @ParameterizedTest
    @CsvSource({
        "spring-sequence, 2659, SequenceController.drawNumber, io",
        "spring-remittance, 2921, RemittanceController.fillAmounts, cpu",
        "netty-zone, 6162, Zones.priceZones, future",
        "vertx-cabin, 2191, Cabins.stateOfSeat, io",
        "lucene-essay, 756, Essays.checkEssay, future"
    })
    void inferredRequestsAgreeWithTheClient(String name, long clientMillis, String site, String kind) {
        Recording recording = Golden.recordings(Golden.FOLDER.resolve("hotspot/" + name + ".jfr.xz"))
                .getFirst();
        Request slowest = Requests.of(recording).in(Scope.of(recording)).getFirst();
        Part main = Part.main(slowest).orElseThrow();
        assertThat(slowest.nanos() / 1e6).isCloseTo(clientMillis, withinPercentage(5));
        assertThat(main.site().sourceName()).isEqualTo(site);
        assertThat(main.kind()).isEqualTo(kind);
    }

    @Test
    void thePartsOfEverySlowRequestInTheGoldenFilesAddUp() throws IOException {
        List<Request> slowest = Golden.all().stream()
                .flatMap(file -> Golden.recordings(file).stream())
                .flatMap(recording ->
                        Requests.of(recording).in(Scope.of(recording)).stream().limit(20))
                .toList();
        assertThat(slowest)
                .hasSizeGreaterThan(1000)
                .allSatisfy(request -> assertThat(
                                Part.of(request).stream().mapToLong(Part::nanos).sum())
                        .isEqualTo(request.nanos()));
    }

    @Test
    void spansOfOneTraceAreOneRequestAndAnyEventTypeCanBeChosen() throws IOException {
        Path file = folder.resolve("spans.jfr");
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            recording.start();
            Span first = begin("GET /orders/4711?key=1", "a");
            Span second = begin("GET /orders/12", "b");
            begin("SELECT", "a").commit();
            second.commit();
            first.commit();
            Job job = new Job();
            job.begin();
            job.path = "/nightly";
            job.commit();
            recording.dump(file);
        }
        JsonNode result = Cli.json("requests", file);
        assertThat(result.get("endpoints").findValuesAsText("name")).containsExactly("GET /orders/{id}");
        assertThat(result.get("requests").findValuesAsText("id")).containsExactly("a", "b");
        assertThat(Cli.json("requests", file, "--event", "shop.Job")
                        .at("/endpoints/0/name")
                        .asText())
                .isEqualTo("/nightly");
        assertThat(Cli.run("requests", file, "--event", "shop.Nothing").err()).contains("no shop.Nothing event");
    }

    @Test
    void adviceGivesThePoolsSizeAndWhatItServes() throws IOException {
        JsonNode result = Cli.json("findings", Golden.openJ9("shop-pool.jfr"));
        assertThat(result.at("/findings/0/advice").asText())
                .matches(
                        "3 connections, each held 6\\d\\d ms by Shop.monthlyReport, serve about 5 requests a second.*");
        assertThat(result.get("overview").asText()).contains("The most waiting", "for a connection");
    }

    @Test
    void wholeRunsAreComparedByTheirTotals() throws IOException {
        Path slow = Golden.fault("start-up-slow.jfr");
        Path fast = Golden.fault("start-up-fast.jfr");
        JsonNode better = Cli.json("compare", slow, fast);
        assertThat(better.get("per").asText()).isEqualTo("run");
        assertThat(better.get("headline").asText()).startsWith("Better: The length of the run fell");
        assertThat(Cli.run("compare", slow, fast, "--fail-on", "warning").status())
                .isZero();
        assertThat(Cli.run("compare", fast, slow, "--fail-on", "warning").status())
                .isOne();
        assertThat(Cli.json("compare", slow, fast, "--per", "second").get("per").asText())
                .isEqualTo("second");
        assertThat(Per.candidates(
                        Scope.of(Golden.recordings(slow).getFirst()),
                        Scope.of(Golden.recordings(fast).getFirst())))
                .containsExactly(Per.SECOND, Per.RUN);
    }

    @Test
    void aStartUpHasPhases() throws IOException {
        assertThat(Cli.json("findings", Golden.fault("start-up-slow.jfr"))
                        .get("overview")
                        .asText())
                .containsSubsequence("prepareEnvironment", "finishBeanFactoryInitialization", "loading classes");
    }

    @Test
    void latencyIsComparedByEndpoint() throws IOException {
        Recording front = Golden.recordings(BUNDLE).getFirst();
        TimeRange freeze = Requests.of(front).in(Scope.of(front)).getFirst().range();
        Scope before =
                Scope.of(front).with(new TimeRange(front.span().startNanos(), freeze.startNanos() - 1_000_000_000));
        Scope during = Scope.of(front)
                .with(new TimeRange(freeze.endNanos() - 2_000_000_000, freeze.endNanos() - 1_000_000_000));
        assertThat(Comparison.of(before, during, Per.SECOND).changes())
                .filteredOn(change -> change.topic() == ChangeTopic.LATENCY && change.serious())
                .extracting(Change::name)
                .containsExactly("p50 /checkout");
    }

    private static Span begin(String name, String trace) {
        Span span = new Span();
        span.operationName = name;
        span.traceId = trace;
        span.begin();
        return span;
    }
}
