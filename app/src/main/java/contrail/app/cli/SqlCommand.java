package contrail.app.cli;

import contrail.model.Workspace;
import contrail.model.data.text.Units;
import contrail.model.export.catalog.Catalog;
import contrail.model.export.catalog.Table;
import contrail.model.export.fleet.DataSet;
import contrail.model.export.fleet.DataSetReader;
import contrail.model.export.sql.Answer;
import contrail.model.export.sql.QueryException;
import contrail.model.export.sql.Schema;
import contrail.model.export.sql.Sql;
import contrail.model.export.sql.StoredTable;
import contrail.model.schema.Csv;
import contrail.model.schema.Listing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One query over all the recordings that are named. */
@Command(description = "Answer a query in DuckDB's SQL.")
final class SqlCommand extends ReadingCommand {
    private static final int MOST_ROWS_OF_TEXT = 1000;
    private static final String SCHEMA = "--schema";

    @Parameters(index = "0", paramLabel = "QUERY", description = "A SELECT statement.")
    private String query = "";

    @Option(names = "--json", description = "Write JSON, with every row.")
    private boolean json;

    @Option(names = "--csv", description = "Write CSV, with every row.")
    private boolean csv;

    @Option(names = SCHEMA, description = "In place of a query: list the tables and their columns.")
    private boolean schema;

    private List<StoredTable> stored = List.of();

    /** The files of other commands begin at the first place, which here is the query's. */
    static CommandLine line() {
        CommandLine line = new CommandLine(new SqlCommand());
        CommandLine.Model.CommandSpec spec = line.getCommandSpec();
        for (CommandLine.Model.PositionalParamSpec parameter : List.copyOf(spec.positionalParameters())) {
            if (parameter.isMultiValue()) {
                spec.remove(parameter);
                spec.add(parameter.toBuilder().index("1..*").build());
            }
        }
        spec.preprocessor((arguments, _, _, _) -> prepare(arguments));
        return line;
    }

    /** The arguments are a stack, with the first on top. Returns false, so that they are parsed as usual. */
    private static boolean prepare(List<String> arguments) {
        // A query that opens with a comment would be taken for an option.
        arguments.replaceAll(
                argument -> argument.startsWith("--") && argument.contains("\n") ? " " + argument : argument);
        if (arguments.contains(SCHEMA)) {
            // An empty query leaves the other places to the files.
            arguments.add("");
        }
        return false;
    }

    @Override
    void checkUsage() {
        checkOneFormat(json, csv);
        if (query.isBlank() && !schema) {
            throw usage("The query is empty.");
        }
    }

    @Override
    boolean writesJson() {
        return json;
    }

    /** Data sets are read where they lie, and everything else is loaded. */
    @Override
    int read(List<Path> paths) throws IOException {
        List<Path> dataSets = paths.stream().filter(DataSet::isAt).toList();
        if (dataSets.isEmpty()) {
            return super.read(paths);
        }
        if (isNarrowed()) {
            throw usage(
                    "--from, --to and --thread do not apply to a data set. Choose by start and thread in the query.");
        }
        stored = DataSetReader.tables(dataSets, this::report);
        List<Path> others =
                paths.stream().filter(path -> !dataSets.contains(path)).toList();
        return run(arrange(load(others)));
    }

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        List<Table<?>> tables = tables(workspaces);
        if (schema) {
            print(Schema.of(tables, stored));
            return 0;
        }
        try {
            return print(
                    Sql.ask(query, tables, stored, textOptions(), json || csv ? Integer.MAX_VALUE : MOST_ROWS_OF_TEXT));
        } catch (QueryException e) {
            return ContrailCommand.fail(err(), SqlText.fault(e, query));
        }
    }

    /** Recordings of one name are numbered, so that a query can tell them apart. */
    private List<Table<?>> tables(List<Workspace> workspaces) {
        List<Table<?>> tables = new ArrayList<>();
        Set<String> labels = new HashSet<>();
        for (Workspace workspace : workspaces) {
            String name = workspace.combined().name();
            String label = name;
            for (int number = 2; !labels.add(label); number++) {
                label = name + " (" + number + ")";
            }
            tables.addAll(Catalog.of(label, scope(workspace), textOptions()));
        }
        return tables;
    }

    /** A program is never given a part of the rows as if it were all. */
    private int print(Answer answer) throws IOException {
        String rows = Units.count(answer.listing().rows().size());
        if (answer.isCut() && (json || csv)) {
            return ContrailCommand.fail(
                    err(),
                    "The result has more than " + rows + " rows, which is too many for this heap."
                            + " Ask for fewer rows or columns, raise the heap with JAVA_OPTS=-Xmx, or use convert --to parquet.");
        }
        print(answer.listing());
        if (answer.isCut()) {
            out().println("There are more than these " + rows + ". --csv and --json give them all.");
        }
        return 0;
    }

    private void print(Listing<?> listing) throws IOException {
        if (json) {
            JsonOutput.writeFlat(listing, problems(), textOptions(), out());
        } else if (csv) {
            Csv.write(listing, true, textOptions(), out());
        } else {
            SqlText.write(listing, textOptions(), out());
        }
    }
}
