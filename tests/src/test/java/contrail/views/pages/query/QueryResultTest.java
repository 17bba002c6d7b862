package contrail.views.pages.query;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Secrecy;
import contrail.model.data.text.Units;
import contrail.model.export.sql.QueryException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What the page makes of an answer: where its rows lead, how it plots, and where its errors lie. */
class QueryResultTest {
    private static final TextOptions MASKED = Drawn.DISPLAY.text();
    private static final String TENTHS = " FROM (SELECT make_timestamp(i * 100000) AS t, i FROM range(5) r(i)) ";

    private final Recording recording = Incident.recording();
    private final Scope whole = Scope.of(recording);

    @Test
    void aRowSelectsItsTimeAndThread() throws QueryException {
        assertThat(scopeOfFirst("SELECT start, duration_nanos, thread_id FROM waits WHERE thread = 'worker-2'"))
                .contains(whole.with(Incident.millis(200, 610)).with(only("worker-2")));
        assertThat(scopeOfFirst("SELECT 'holder' AS previous_thread")).contains(whole.with(only("holder")));
        assertThat(scopeOfFirst("SELECT start FROM waits WHERE thread = 'worker-1'"))
                .contains(whole.with(Incident.millis(100, 101)));
        assertThat(scopeOfFirst("SELECT t, i" + TENTHS + "ORDER BY i DESC"))
                .contains(whole.with(Incident.millis(400, 500)));
    }

    @Test
    void theTimeOfADumpIsNoBucket() throws QueryException {
        assertThat(scopeOfFirst("SELECT make_timestamp(900000 - i * 100000) FROM range(3) r(i)"))
                .contains(whole.with(Incident.millis(900, 901)));
    }

    @Test
    void whatIsNotInTheRecordingSelectsNothing() throws QueryException {
        assertThat(scopeOfFirst("SELECT TIMESTAMP '2001-01-01' AS start, 99 AS thread_id, 'nobody' AS thread"))
                .isEmpty();
        assertThat(scopeOfFirst("SELECT NULL::TIMESTAMP AS start, -1 AS thread_id"))
                .isEmpty();
        assertThat(ask("SELECT 'holder' AS method").links().leadAnywhere()).isFalse();
    }

    @Test
    void aNameStandsForAllItsThreadsAndAnIdForOne() throws QueryException {
        Scope twins = Scope.of(Incident.recording(List.of("twin#1", "twin#2"), Incident.millis(0, 1000)));
        QueryResult result = QueryResult.of(
                "SELECT * FROM (VALUES ('twin', NULL), ('twin', 2)) t(thread, thread_id)", twins, MASKED);
        assertThat(result.listing().rows())
                .map(row -> result.links()
                        .scopeOf(row)
                        .orElseThrow()
                        .threadIds()
                        .boxed()
                        .toList())
                .containsExactly(List.of(1, 2), List.of(2));
    }

    @Test
    void aStackIsFoundByItsIdOrReadFromItsText() throws QueryException {
        for (String query : List.of(
                "SELECT stack_id FROM \"test.Tick\"", "SELECT stack FROM stacks JOIN \"test.Tick\" USING (stack_id)")) {
            QueryResult result = ask(query);
            assertThat(result.links().stackOf(result.listing().rows().getFirst()))
                    .map(Frame::toString)
                    .containsExactly("shop.Report.render(Report.java:42)");
        }
    }

    @Test
    void aTimeAndNumbersPlotWithAScaleForEachUnit() throws QueryException {
        QueryResult result = ask("SELECT t, i * 2 AS requests, i * 1000000 AS wait_nanos" + TENTHS + "ORDER BY i DESC");
        Drawn drawn = drawn(result);
        assertThat(result.plot().orElseThrow().isWhole()).isTrue();
        assertThat(drawn.lines(Drawn.PALETTE.series(0))).hasSize(2);
        assertThat(drawn.hit("requests: 6").tooltip()).contains(":00.3");
        assertThat(drawn.hit("wait_nanos: " + Units.duration(4_000_000)).tooltip())
                .contains(":00.4");
    }

    @Test
    void aBucketWithoutARowIsAGap() throws QueryException {
        assertThat(drawn(ask("SELECT t, i AS n" + TENTHS + "WHERE i <> 2")).lines(Drawn.PALETTE.series(0)))
                .hasSize(2);
    }

    @Test
    void aTextSplitsThePlotIntoItsLargestSeries() throws QueryException {
        Drawn drawn = drawn(ask("SELECT t, 'pool-' || p AS pool, p AS n" + TENTHS + ", range(8) pools(p)"));
        assertThat(drawn.strings()).contains("pool-7", "pool-2").doesNotContain("pool-1");
        assertThat(drawn.prose()).contains("The largest 6 of 8");
    }

    @Test
    void idsAndResultsWithoutATimeDoNotPlot() throws QueryException {
        assertThat(ask("SELECT start, thread_id, stack_id FROM waits").plot()).isEmpty();
        assertThat(ask("SELECT 1 AS n").plot()).isEmpty();
        assertThat(ask("SELECT t, i AS n" + TENTHS + "WHERE false").plot()).isEmpty();
    }

    @Test
    void anExportLeavesOutNamesThatWereMadeWhileSecretsShowed() throws QueryException {
        TextOptions revealed = new TextOptions(MASKED.zone(), Secrecy.REVEALED);
        Drawn drawn = drawn(QueryResult.of("SELECT t, 'hunter2' AS who, i AS n" + TENTHS, whole, revealed));
        assertThat(drawn.prose()).contains("who 1").doesNotContain("hunter2");
    }

    @Test
    void aResultSaysWhenItIsCut() throws QueryException {
        assertThat(ask("FROM range(50000)").summary()).startsWith("50,000 rows in");
        assertThat(ask("FROM range(50001)").summary()).startsWith("Cut at the limit: the first 50,000 rows in");
    }

    @Test
    void anErrorLiesAtAWord() {
        assertThat(ErrorPlace.of("SELECT 1,\n  nope FROM t", 12)).isEqualTo(new ErrorPlace(12, 16, 2, 3));
        assertThat(ErrorPlace.of("FROM \"a b\" x", 5)).isEqualTo(new ErrorPlace(5, 10, 1, 6));
        assertThat(ErrorPlace.of("SELECT (", 99)).isEqualTo(new ErrorPlace(8, 8, 1, 9));
    }

    @Test
    void theSchemaIsFilteredByNamesAndMeanings() {
        Schema schema = Schema.of(QueryResult.tablesOf(whole, MASKED));
        assertThat(schema.matching("TICK").events()).map(Schema.Entry::quoted).containsExactly("\"test.Tick\"");
        assertThat(schema.matching("os_id").derived())
                .flatMap(Schema.Entry::columns)
                .map(Schema.Entry::name)
                .containsOnly("os_id");
    }

    private QueryResult ask(String query) throws QueryException {
        return QueryResult.of(query, whole, MASKED);
    }

    private Optional<Scope> scopeOfFirst(String query) throws QueryException {
        QueryResult result = ask(query);
        return result.links().scopeOf(result.listing().rows().getFirst());
    }

    private ThreadFilter only(String name) {
        return ThreadFilter.of(Incident.thread(recording, name));
    }

    private Drawn drawn(QueryResult result) {
        return Drawn.of(result.chart(TimeRange.ALWAYS, recording.span()).orElseThrow());
    }
}
