package contrail.bench;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.Units;
import contrail.model.catalog.Catalog;
import contrail.model.sql.Answer;
import contrail.model.sql.QueryException;
import contrail.model.sql.Sql;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;

/** The first query over the waits of a recording, against the time of loading it. Both are taken in one fresh JVM. */
final class SqlSpeed {
    private static final int FEWEST_WAITS = 1_000_000;
    private static final List<String> TABLES = List.of("waits", "\"jdk.JavaMonitorEnter\"");

    private SqlSpeed() {}

    static void rows(int rounds, Path busy) throws Exception {
        for (String table : TABLES) {
            double[] figures = Benchmark.inTurn(
                    rounds,
                    () -> Benchmark.figures(
                            Recorded.java(Benchmark.AS_LAUNCHED, SqlSpeed.class, busy.toString(), table)))[0];
            if (table.equals("waits")) {
                assertThat(figures[2]).as("waits in %s", busy).isGreaterThanOrEqualTo(FEWEST_WAITS);
            }
            Benchmark.row(
                    "First query over " + Units.count((long) figures[2]) + " rows of `" + table
                            + "`, against loading the file",
                    figures[0],
                    figures[1],
                    "s");
        }
    }

    /** Takes a file and a table. Prints the seconds of the query, which include starting DuckDB, those of loading, and the rows. */
    public static void main(String[] arguments) throws QueryException {
        long start = System.nanoTime();
        Recording recording = Recorded.load(Path.of(arguments[0]));
        long loaded = System.nanoTime();
        TextOptions options = TextOptions.masked(ZoneOffset.UTC);
        Answer answer = Sql.ask(
                "SELECT count(*), thread, sum(duration_nanos), max(start) FROM " + arguments[1] + " GROUP BY thread",
                Catalog.of(recording.name(), Scope.of(recording), options),
                options,
                Integer.MAX_VALUE);
        long answered = System.nanoTime();
        long rows = answer.listing().rows().stream()
                .mapToLong(row -> (Long) row.values().getFirst())
                .sum();
        System.out.println((answered - loaded) / 1e9 + " " + (loaded - start) / 1e9 + " " + rows);
    }
}
