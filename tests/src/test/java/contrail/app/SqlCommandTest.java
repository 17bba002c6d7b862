package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import contrail.fixtures.Cli;
import contrail.fixtures.EveryField;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Secrets;
import contrail.model.diagnosis.EventListings;
import contrail.model.export.catalog.ColumnType;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import contrail.model.export.sql.Answer;
import contrail.model.export.sql.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jdk.jfr.Name;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlCommandTest {
    private static final String HOSTILE = "x'); DROP VIEW waits; --\"\u001b[2J";

    @TempDir
    static Path folder;

    private static Path file;

    @Name("shop.Login")
    static final class Login extends jdk.jfr.Event {
        String token = "hunter2";
        String note = "first line\npassword=hunter2";
        long sessionId = 987_654_321;
        int keyLength = 256;
        String recording = HOSTILE;
        int select = 7;
    }

    @Name("waits")
    static final class NamedLikeATable extends jdk.jfr.Event {}

    @Name("shop.Hostile0000000")
    static final class Hostile extends jdk.jfr.Event {
        int hostile0000 = 5;
    }

    /** The JDK refuses hostile names of types and fields, so they are put into the file afterwards. */
    @BeforeAll
    static void record() throws Exception {
        file = folder.resolve("login.jfr");
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            recording.start();
            Thread.ofPlatform()
                    .name(HOSTILE)
                    .start(() -> {
                        new Login().commit();
                        new NamedLikeATable().commit();
                        new Hostile().commit();
                    })
                    .join();
            recording.dump(file);
        }
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(
                file,
                bytes.replace("Hostile0000000", "a\"; SELECT '/x").replace("hostile0000", "b\", 1 AS \"c"),
                StandardCharsets.ISO_8859_1);
    }

    private static JsonNode row(String query, String... options) throws IOException {
        return Cli.json(Stream.concat(Stream.of("sql", query, file), Arrays.stream(options))
                        .toArray())
                .at("/rows/0");
    }

    private static String failure(String query) {
        Cli result = Cli.run("sql", query, file, "--json");
        assertThat(result.status()).as(query).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).doesNotContain("Unexpected", "exception_type");
        return result.err();
    }

    @Test
    void everyKindOfValueReachesJson() throws IOException {
        JsonNode row = row("""
        SELECT 1 AS "a.b", 2 AS a, 3 AS a, 4 AS a_1, NULL AS nothing, [1, NULL] AS list, {'x': ['y']} AS struct,
          MAP {1: TIMESTAMPTZ '2026-01-02 03:04:05+00'} AS map, 1.25::DECIMAL(9, 2) AS exact, 1::HUGEINT << 70 AS huge,
          (-9223372036854775808)::BIGINT AS least, INTERVAL 90 SECONDS AS span, DATE '2026-01-02' AS date,
          'ab'::BLOB AS blob, 'nan'::DOUBLE AS nan, 'infinity'::TIMESTAMPTZ AS never,
          TIMESTAMPTZ '9999-01-01 00:00:00+00' AS far, TIMESTAMP '2026-01-02 03:00:00' AS local""", "--zone", "+02:00");
        assertThat(row).isEqualTo(new ObjectMapper().readTree("""
        {"a.b": 1, "a": 2, "a_2": 3, "a_1": 4, "nothing": null, "list": [1, null], "struct": {"x": ["y"]},
         "map": {"1": "2026-01-02T03:04:05Z"}, "exact": 1.25, "huge": 1180591620717411303424,
         "least": -9223372036854775808, "span": "00:01:30", "date": "2026-01-02", "blob": "6162", "nan": null,
         "never": "infinity", "far": "9999-01-01T00:00:00Z", "local": "2026-01-02T01:00:00Z"}"""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--json", "--csv", "--zone=UTC"})
    void theExtremesOfEveryTypeCanBeWritten(String form) {
        Cli result = Cli.run("sql", "SELECT * EXCLUDE (time, time_tz, time_ns) FROM test_all_types()", file, form);
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).contains("170141183460469231731687303715884105727");
    }

    @Test
    void textHasNullsDatesAndAllDigits() {
        String query = "SELECT NULL::VARCHAR AS a, 'nan'::DOUBLE AS b, 1234.5678::DOUBLE AS c, to_timestamp(0) AS d";
        assertThat(Cli.run("sql", query, file, "--zone", "UTC").out())
                .contains("NULL  NaN  1234.5678  1970-01-01 00:00:00.000", "(1 row)");
    }

    @Test
    void anEmptyResultKeepsItsHeader() throws IOException {
        String query = "SELECT 1 AS one WHERE false";
        assertThat(Cli.run("sql", query, file).out()).contains("one", "(0 rows)");
        assertThat(Cli.run("sql", query, file, "--csv").out().lines()).containsExactly("one");
        assertThat(Cli.json("sql", query, file)).hasToString("{\"rows\":[],\"problems\":[]}");
    }

    @Test
    void textIsCutAndCsvIsWhole() {
        assertThat(Cli.run("sql", "FROM range(5000)", file).out()).contains("more than these 1,000");
        assertThat(Cli.run("sql", "FROM range(5000)", file, "--csv").out().lines())
                .hasSize(5001);
    }

    @Test
    void commentsAndSemicolonsAreAllowed() throws IOException {
        assertThat(row("-- The answer\nSELECT 42 AS n; ").get("n").asInt()).isEqualTo(42);
    }

    @Test
    void faultsAreExplained() {
        assertThat(failure(" ")).contains("The query is empty.");
        assertThat(failure("/* nothing */;")).contains("The query is empty.");
        assertThat(failure("CREATE TABLE t (n INT)")).contains("gives no rows");
        assertThat(failure("SELECT 1,\n  nope FROM waits"))
                .contains("Line 2, column 3: ", "\n    nope FROM waits\n    ^");
        assertThat(failure("FROM \"jdk.Absent\"")).contains("no event of this type was recorded");
        assertThat(failure("SELECT TIME '24:00:00' AS midnight")).contains("midnight is out of range");
        assertThat(failure("FROM shop.Login")).contains("double quotes: \"shop.Login\"");
        assertThat(failure("SELECT if(range = 400000, error('late'), 1) FROM range(500000)"))
                .contains("late");
    }

    @Test
    void theSchemaNeedsNoQuery() {
        assertThat(Cli.run("sql", "--schema", file, "--csv").out())
                .contains("shop.Login,keyLength,BIGINT", "waits,idle,BOOLEAN");
    }

    @Test
    void secretsAreMaskedBeforeAQuerySeesThem() throws IOException {
        JsonNode row = row(
                "SELECT reverse(token) AS t, reverse(note) AS n, reverse(sessionId) AS s, keyLength FROM \"shop.Login\"");
        assertThat(row.toString()).doesNotContain("2retnuh", "123456789").contains("enil tsrif", "\"keyLength\":256");
        assertThat(Cli.run("sql", "--demo", "--csv", "SELECT reverse(jvm_arguments) FROM recordings")
                        .out())
                .contains(Secrets.MASK)
                .doesNotContain("elpmaxe");
        String settings =
                "SELECT reverse(value) FROM (FROM \"jdk.InitialSystemProperty\" UNION ALL FROM \"jdk.InitialEnvironmentVariable\")";
        assertThat(Cli.run("sql", "--csv", settings, EveryField.file()).out())
                .contains(Secrets.MASK)
                .doesNotContain("2retnuh", "erahs-ton-od");
    }

    @Test
    void hostileNamesStayData() throws IOException {
        JsonNode login = row("FROM \"shop.Login\"");
        assertThat(login.get("thread").asText()).isEqualTo(HOSTILE);
        assertThat(login.get("recording_field").asText()).isEqualTo(HOSTILE);
        assertThat(login.get("select").asInt()).isEqualTo(7);
        assertThat(row("SELECT count(*) AS n FROM waits_event").get("n").asInt())
                .isOne();
        assertThat(row("FROM \"shop.a___SELECT___x\"").get("b___1_AS__c").asInt())
                .isEqualTo(5);
        assertThat(Cli.run("sql", "PIVOT \"shop.Login\" ON thread USING count(*)", file)
                        .out())
                .contains("DROP VIEW")
                .doesNotContain("\u001b");
    }

    @Test
    void aQueryReachesNoFileAndNoExtension(@TempDir Path place) throws IOException {
        Path kept = Files.writeString(place.resolve("kept.csv"), "a\n1\n");
        for (String statement : List.of(
                "FROM read_text('" + kept + "')",
                "FROM '" + kept + "'",
                "FROM glob('" + place + "/*')",
                "COPY waits TO '" + place.resolve("out.csv") + "'",
                "ATTACH '" + place.resolve("out.db") + "'",
                "EXPORT DATABASE '" + place.resolve("out") + "'",
                "INSTALL '" + kept + "'",
                "LOAD '" + kept + "'")) {
            assertThat(failure(statement + "; SELECT 1")).contains("cannot reach files");
        }
        assertThat(failure("SET enable_external_access = true; SELECT 1")).contains("locked");
        assertThat(place.toFile().list()).containsExactly("kept.csv");
    }

    @Test
    void anInterruptCancels() throws Exception {
        CountDownLatch begun = new CountDownLatch(1);
        Table<Integer> endless = new Table<>(
                "endless", "", false, List.of(new TableColumn<>("n", ColumnType.BIGINT, "", n -> n)), () -> {
                    begun.countDown();
                    return Stream.generate(() -> 1);
                });
        FutureTask<Answer> query = new FutureTask<>(
                () -> Sql.ask("SELECT sum(n) FROM endless", List.of(endless), TextOptions.masked(ZoneOffset.UTC), 1));
        Thread asker = Thread.ofPlatform().daemon().start(query);
        begun.await();
        asker.interrupt();
        assertThatThrownBy(() -> query.get(1, TimeUnit.MINUTES)).hasCauseInstanceOf(CancellationException.class);
    }

    private static String inFreshJvm(List<String> options, int status, String... arguments) throws Exception {
        Process process = Recorded.java(options, Main.class, arguments)
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output;
    }

    @Test
    void otherCommandsDoNotLoadDuckDb() throws Exception {
        assertThat(inFreshJvm(List.of("-verbose:class"), 0, "findings", file.toString()))
                .contains("FindingsCommand")
                .doesNotContain("org.duckdb");
    }

    @Test
    void anUnusableTemporaryFolderIsExplained() throws Exception {
        Path trace = Files.writeString(
                folder.resolve("trace.txt"),
                TraceLayout.FORMATTER.line(1, 0x1000, "mt.0", '>', 0, "shop/Till.pay()V bytecode method") + "\n");
        assertThat(inFreshJvm(
                        List.of("-Djava.io.tmpdir=" + folder.resolve("absent")),
                        2,
                        "sql",
                        "SELECT 1",
                        trace.toString()))
                .contains("DuckDB's library could not be loaded")
                .doesNotContain("\tat ");
    }

    @Test
    void aResultBeyondTheHeapIsRefused() throws Exception {
        assertThat(inFreshJvm(List.of("-Xmx64m"), 2, "sql", "--csv", "FROM range(1000000000)", file.toString()))
                .contains("too many for this heap");
    }

    /** The process is killed while it is stuck in writing rows that nobody reads. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aKilledProcessLeavesNoLibrary(@TempDir Path temporary) throws Exception {
        Process process = Recorded.java(
                        List.of("-Djava.io.tmpdir=" + temporary),
                        Main.class,
                        "sql",
                        "--csv",
                        "FROM range(100000)",
                        file.toString())
                .start();
        assertThat(process.getInputStream().read()).isEqualTo('r');
        process.destroyForcibly().waitFor();
        assertThat(temporary.toFile().list()).noneMatch(name -> name.contains("duckdb"));
    }

    @Test
    void theListOfEventsMasksTheSameNumbersAsAQuery() {
        Recording recording = Recorded.load(file);
        EventTable logins = recording.tables().stream()
                .filter(table -> table.type().name().equals("shop.Login"))
                .findFirst()
                .orElseThrow();
        List<String> values = EventListings.fields(recording, logins).stream()
                .map(field -> field.format(new EventRef(logins, 0), TextOptions.masked(ZoneOffset.UTC)))
                .toList();

        assertThat(values).contains("256", Secrets.MASK).doesNotContain("987654321");
    }
}
