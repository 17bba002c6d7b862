package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.fixtures.Cli;
import contrail.fixtures.Examples;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.export.catalog.Catalog;
import contrail.model.export.catalog.Table;
import contrail.model.export.sql.QueryExamples;
import contrail.model.export.sql.QueryException;
import contrail.model.export.sql.Sql;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The manual's queries and names work as they are written. */
class SqlManualTest {

    @Test
    void everyExampleRuns() throws IOException, QueryException {
        TextOptions options = TextOptions.masked(ZoneOffset.UTC);
        List<Table<?>> tables = new ArrayList<>();
        for (Recording recording : List.of(
                Recorded.load(Sample.files().getFirst()), Examples.calls(), Examples.handles(List.of(Examples.SPAN)))) {
            tables.addAll(Catalog.of("r" + tables.size(), Scope.of(recording), options));
        }
        List<String> withoutRows = new ArrayList<>();
        for (QueryExamples.Example example : QueryExamples.all()) {
            if (Sql.ask(example.sql(), tables, options, 10).listing().rows().isEmpty()) {
                withoutRows.add(example.title());
            }
        }
        assertThat(withoutRows).isEmpty();
    }

    @Test
    void noDerivedColumnNeedsQuotes() throws IOException {
        String query =
                "SELECT table_name, column_name FROM information_schema.columns JOIN duckdb_keywords() ON keyword_name = column_name"
                        + " WHERE keyword_category IN ('reserved', 'type_function') AND table_name NOT LIKE '%.%'";
        assertThat(Cli.json("sql", query, "--demo").get("rows")).isEmpty();
    }
}
