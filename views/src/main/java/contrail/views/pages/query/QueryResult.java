package contrail.views.pages.query;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.data.Key;
import contrail.model.data.text.Units;
import contrail.model.export.catalog.Catalog;
import contrail.model.export.catalog.Table;
import contrail.model.export.sql.Answer;
import contrail.model.export.sql.QueryException;
import contrail.model.export.sql.Sql;
import contrail.model.schema.Listing;
import java.util.List;
import java.util.Optional;

/** The answer to a query, with all that the page derives from it. It holds the recording. */
record QueryResult(
        Scope asked, TextOptions options, Answer answer, RowLinks links, Optional<ResultPlot> plot, long elapsedNanos) {
    static final int MOST_ROWS = 50_000;

    /** Slow, and cancelled by an interrupt. The first call loads DuckDB. */
    static QueryResult of(String query, Scope scope, TextOptions options) throws QueryException {
        long started = System.nanoTime();
        Answer answer = Sql.ask(query, tablesOf(scope, options), options, MOST_ROWS);
        long elapsedNanos = System.nanoTime() - started;
        ResultColumns columns = new ResultColumns(answer.listing());
        return new QueryResult(
                scope,
                options,
                answer,
                new RowLinks(scope, columns, options),
                new ResultPlotBuilder(answer, columns).build(),
                elapsedNanos);
    }

    static List<Table<?>> tablesOf(Scope scope, TextOptions options) {
        return Catalog.of(scope.recording().name(), scope, options);
    }

    /** Rows are known by their values, since after a reload their numbers may be those of other rows. */
    Listing<Answer.Row> listing() {
        Listing<Answer.Row> rows = answer.listing();
        return new Listing<>(
                "query", "Query", rows.rows(), row -> Key.named(row.values().toString()), rows.columns(), null);
    }

    String summary() {
        String rows = Units.count(answer.listing().rows().size(), "row");
        String about = asked.isWhole() ? "" : ", for the selection";
        String summary = rows + " in " + Units.duration(elapsedNanos) + about;
        return answer.isCut() ? "Cut at the limit: the first " + summary : summary;
    }

    Optional<QueryChart> chart(TimeRange marked, TimeRange view) {
        return plot.map(shown -> new QueryChart(asked, marked, view, shown, options.revealSecrets()));
    }
}
