package contrail.model;

import static contrail.fixtures.Constructed.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.app.files.Sample;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Recorded;
import contrail.fixtures.Throwing;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExceptionsTest {
    private static final Field CLASS = new Field("thrownClass", "Class", Field.Type.TEXT);
    private static final Field MESSAGE = new Field("message", "Message", Field.Type.TEXT);

    @Test
    void aStormComesFirstWithItsClassAndSite() throws IOException {
        JsonNode first = Cli.json("findings", file("storm")).at("/findings/0");
        assertThat(first.get("rule").asText()).isEqualTo("exception-storm");
        assertThat(first.get("severity").asText()).isEqualTo("warning");
        assertThat(first.get("title").asText())
                .contains("Most were BadOrder in Throwing.validate, such as “Order ", "has no items");
        assertThat(first.get("detail").asText()).contains("jdk.JavaExceptionThrow#throttle=off");
        assertThat(first.at("/stack/0").asText()).contains("Throwing.validate");
    }

    @Test
    void aStormIsNamedAlsoWhenItsEventsHaveNoTime() throws IOException {
        JsonNode first = Cli.json("findings", file("storm-without-errors")).at("/findings/0");
        assertThat(first.get("title").asText()).contains("BadOrder in Throwing.validate");
    }

    @Test
    void throttledEventsAreASampleAndTheirMessagesFold() throws IOException {
        JsonNode result = Cli.json("exceptions", file("storm"));
        JsonNode first = result.at("/exceptions/0");
        assertThat(first.get("lowerBound").asBoolean()).isTrue();
        assertThat(first.get("messages").asInt())
                .isGreaterThan(10)
                .isEqualTo(first.get("events").asInt());
        assertThat(result.get("thrown").asLong())
                .isGreaterThan(10 * first.get("events").asLong())
                .isEqualTo(Cli.sum(result.get("counts"), "thrown"));
    }

    @Test
    void withOnlyTheCountSamplesNameTheSite() throws IOException {
        JsonNode first = Cli.json("findings", file("storm-counted")).at("/findings/0");
        assertThat(first.get("title").asText()).contains("BadOrder in Throwing.validate (inferred)");
        JsonNode result = Cli.json("exceptions", file("storm-counted"));
        assertThat(result.at("/sampledSites/0/site").asText()).isEqualTo("contrail.fixtures.Throwing.validate");
        assertThat(result.at("/notes/0").asText()).contains("jdk.JavaExceptionThrow#enabled=true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no-storm", "start-up"})
    void aFewExceptionsOrProbingForClassesIsNoStorm(String workload) throws IOException {
        assertThat(Cli.json("exceptions", file(workload)).get("thrown").asLong())
                .isPositive();
        assertThat(Findings.of(Scope.of(Recorded.load(file(workload)))))
                .noneMatch(finding -> finding.rule().equals("exception-storm"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"errors", "errors-off"})
    void anErrorCountsOnceAndSecretsAreMasked(String workload) throws IOException {
        JsonNode result = Cli.json("exceptions", file(workload));
        JsonNode error = Cli.row(result.get("exceptions"), "class", "contrail.fixtures.Throwing$Broken");
        assertThat(error.get("events").asInt()).isEqualTo(100);
        assertThat(error.get("site").asText()).isEqualTo("contrail.fixtures.Throwing.makeOnce");
        assertThat(Cli.row(result.get("exceptions"), "message", "status 404")
                        .get("events")
                        .asInt())
                .isEqualTo(70);
        // The JVM makes a few errors of its own as it links.
        assertThat(result.get("thrown").asLong()).isBetween(200L, 230L);
        assertThat(result.toString()).contains("login with").doesNotContain("hunter2");
    }

    @Test
    void aCountThatIsNotRecordedIsNull() throws IOException {
        assertThat(Cli.json("exceptions", Sample.files().getLast())
                        .get("thrown")
                        .isNull())
                .isTrue();
    }

    @Test
    void theReportAndTheExportShowThem(@TempDir Path folder) throws IOException {
        Cli.run("report", "--out", folder.resolve("r.html"), file("errors"));
        assertThat(Files.readString(folder.resolve("r.html")))
                .contains(">Exceptions</", "Stack of the most frequent", "status 404")
                .doesNotContain("hunter2");
        Cli.run("export", "--view", "exceptions", "--out", folder.resolve("e.svg"), file("storm"));
        assertThat(Files.readString(folder.resolve("e.svg"))).contains("All exceptions", "BadOrder", "A sample");
    }

    @Test
    void exceptionsThatRiseInAnIncidentJoinItsFinding() {
        List<Finding> findings = Findings.of(incident(1, 5000));
        assertThat(findings).hasSize(1);
        assertThat(findings.getFirst().title())
                .contains("Ledger")
                .endsWith("Meanwhile there were 20 Refused in Desk.book: “No room”.");
    }

    @Test
    void thoseOfOtherThreadsOnlyJoinItsDetail() {
        Finding finding = Findings.of(incident(4, 5000)).getFirst();
        assertThat(finding.title()).doesNotContain("Refused");
        assertThat(finding.detail()).contains("20 Refused in Desk.book, against none");
    }

    @Test
    void thoseAtAnotherTimeDoNot() {
        Finding finding = Findings.of(incident(1, 12_000)).getFirst();
        assertThat(finding.title() + finding.detail()).contains("Ledger").doesNotContain("Refused");
    }

    /** Threads 1 and 2 wait from 5 to 8 s of 20. */
    private static Scope incident(int thrower, long firstMillis) {
        Constructed made = new Constructed().in("inn.Desk.checkIn");
        made.waited(Waits.Kind.MONITOR_ENTER, 1, 5000 * MILLI, 8000 * MILLI, "inn.Ledger", 3);
        made.waited(Waits.Kind.MONITOR_ENTER, 2, 5000 * MILLI, 8001 * MILLI, "inn.Ledger", 1);
        int stack = made.symbols().internStack(List.of(new Frame(new Method("inn.Desk", "book", "()V"), 1)));
        TableBuilder events = made.table(CLASS, MESSAGE);
        for (int i = 0; i < 20; i++) {
            events.add((firstMillis + 150 * i) * MILLI, 0, thrower, stack)
                    .set(CLASS, "inn.Refused")
                    .set(MESSAGE, "No room");
        }
        EventTable table = events.build();
        made.facts()
                .add(new Exceptions(
                        table, table.column(CLASS), table.column(MESSAGE), Column.constant(table.size(), 0), false));
        return Scope.of(made.build(4, 20_000 * MILLI));
    }

    private static Path file(String workload) {
        return Recorded.file(Throwing.class, workload);
    }
}
