package contrail.app.cli;

import contrail.model.Workspace;
import contrail.model.catalog.Catalog;
import contrail.model.catalog.Table;
import contrail.model.listing.Result;
import contrail.model.sql.Answer;
import contrail.model.sql.QueryException;
import contrail.model.sql.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One query over all the recordings that are named. */
@Command(description = "Answer a query in DuckDB's SQL.")
final class SqlCommand extends ReadingCommand {
    @Parameters(index = "0", paramLabel = "QUERY", description = "A SELECT statement.")
    private String query = "";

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
        return line;
    }

    @Option(names = "--json", description = "Write JSON.")
    private boolean json;

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        List<Table<?>> tables = new ArrayList<>();
        for (Workspace workspace : workspaces) {
            tables.addAll(Catalog.of(workspace.combined().name(), scope(workspace), textOptions()));
        }
        try {
            Answer answer = Sql.ask(query, tables, textOptions(), Integer.MAX_VALUE);
            Result result = new Result("", List.of(), Map.of(), List.of(answer.listing()));
            if (json) {
                JsonOutput.write(List.of(result), problems(), textOptions(), out());
            } else {
                TextOutput.write(result, true, textOptions(), out());
            }
            return 0;
        } catch (QueryException e) {
            return ContrailCommand.fail(err(), TextOutput.printable(e.getMessage()));
        }
    }
}
