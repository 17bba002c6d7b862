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
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds docs/sql.md to the code. */
class SqlManualTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("### ([^\n]+)\n\n(?:[^#`\n][^\n]*\n+)*```sql\n(.*?)\n```", Pattern.DOTALL);

    private static String manual() throws IOException {
        return Files.readString(Path.of("..", "docs", "sql.md")).replace("\r\n", "\n");
    }

    @Test
    void itsExamplesAreThoseOfTheQueryPage() throws IOException {
        assertThat(EXAMPLE.matcher(manual())
                        .results()
                        .map(match -> new QueryExamples.Example(match.group(1), match.group(2))))
                .containsExactlyElementsOf(QueryExamples.all());
    }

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
    void itsSchemaIsTheCatalogue() throws IOException {
        List<String> expected = new ArrayList<>();
        for (Table<?> table : Catalog.of("", Scope.of(Examples.quiet()), TextOptions.masked(ZoneOffset.UTC))) {
            if (!table.isEventType()) {
                expected.add("### `" + table.name() + "`");
                table.columns().stream()
                        .skip(1)
                        .forEach(column -> expected.add(
                                "| `" + column.name() + "` | " + column.type() + " | " + column.meaning() + " |"));
            }
        }
        String manual = manual();
        assertThat(manual.substring(manual.indexOf("\n## Derived tables"))
                        .lines()
                        .filter(line -> line.startsWith("### `") || line.startsWith("| `")))
                .containsExactlyElementsOf(expected);
    }

    @Test
    void noDerivedColumnNeedsQuotes() throws IOException {
        String query =
                "SELECT table_name, column_name FROM information_schema.columns JOIN duckdb_keywords() ON keyword_name = column_name"
                        + " WHERE keyword_category IN ('reserved', 'type_function') AND table_name NOT LIKE '%.%'";
        assertThat(Cli.json("sql", query, "--demo").get("rows")).isEmpty();
    }
}
