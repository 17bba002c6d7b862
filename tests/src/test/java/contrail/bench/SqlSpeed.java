package contrail.bench;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.text.Units;
import contrail.model.export.catalog.Catalog;
import contrail.model.export.sql.Answer;
import contrail.model.export.sql.QueryException;
import contrail.model.export.sql.Sql;
import java.nio.file.Path;
import java.time.ZoneOffset;

/** The first query over the waits of a recording, against the time of loading it. Both are taken in one fresh JVM. */
final class SqlSpeed {
    private static final int FEWEST_WAITS = 1_000_000;
    private static final String BY_THREAD =
            "SELECT count(*), thread, sum(duration_nanos), min(start) FROM waits GROUP BY thread";
    private static final String BY_SITE =
            "SELECT count(*), site, idle, sum(duration_nanos) FROM waits GROUP BY site, idle";

    private SqlSpeed() {}

    static void rows(int rounds, Path busy) throws Exception {
        double[][] figures = Benchmark.inTurn(rounds, () -> take(busy, BY_THREAD), () -> take(busy, BY_SITE));
        long waits = (long) figures[0][2];
        assertThat(waits).as("waits in %s", busy).isGreaterThanOrEqualTo(FEWEST_WAITS);
        Benchmark.row(
                "First query, " + Units.count(waits) + " waits by thread, against loading them",
                figures[0][0],
                figures[0][1],
                "s");
        Benchmark.row("Likewise by site, which first tells idle from stalled", figures[1][0], figures[1][1], "s");
    }

    private static double[] take(Path file, String query) throws Exception {
        return Benchmark.figures(Recorded.java(Benchmark.AS_LAUNCHED, SqlSpeed.class, file.toString(), query));
    }

    /** Takes a file and a query. Prints the seconds of the query, which include starting DuckDB, those of loading, and the count. */
    public static void main(String[] arguments) throws QueryException {
        long start = System.nanoTime();
        Recording recording = Recorded.load(Path.of(arguments[0]));
        long loaded = System.nanoTime();
        TextOptions options = TextOptions.masked(ZoneOffset.UTC);
        Answer answer = Sql.ask(
                arguments[1], Catalog.of(recording.name(), Scope.of(recording), options), options, Integer.MAX_VALUE);
        long answered = System.nanoTime();
        long rows = answer.listing().rows().stream()
                .mapToLong(row -> (Long) row.values().getFirst())
                .sum();
        System.out.println((answered - loaded) / 1e9 + " " + (loaded - start) / 1e9 + " " + rows);
    }
}
