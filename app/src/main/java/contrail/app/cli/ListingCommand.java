package contrail.app.cli;

import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.facts.Topic;
import contrail.views.draw.Palette;
import contrail.views.listing.Csv;
import contrail.views.listing.Listing;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose result is tables: as text, JSON or CSV. */
abstract class ListingCommand extends ReadingCommand {
    @Option(names = "--json", description = "Write JSON, with complete lists.")
    private boolean json;

    @Option(names = "--csv", description = "Write one table as CSV: the first, or the one that --table names.")
    private boolean csv;

    @Option(names = "--table", paramLabel = "KEY", description = "Only this table, by its JSON key, with every row.")
    private @Nullable String table;

    abstract List<Result> results(Workspace workspace);

    /** The key of the table that CSV gives unasked, where that is not the first. */
    String defaultTable(List<Workspace> workspaces) {
        return "";
    }

    /** Whether a program is reading, which wants what the text leaves out. */
    boolean wantsEverything() {
        return json || table != null;
    }

    @Override
    void checkUsage() {
        if (json && csv) {
            throw usage("Choose one of --json and --csv.");
        }
    }

    @Override
    int nothingRead() throws IOException {
        if (json) {
            JsonOutput.write(List.of(), problems(), out());
        }
        return ContrailCommand.FAILED;
    }

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        List<Result> results = workspaces.stream()
                .flatMap(workspace -> results(workspace).stream())
                .map(this::chosen)
                .toList();
        if (json) {
            JsonOutput.write(results, problems(), out());
        } else if (csv) {
            for (int i = 0; i < results.size(); i++) {

                Listing<?> listing = results.get(i).listings().stream()
                        .filter(one -> one.key().equals(defaultTable(workspaces)))
                        .findFirst()
                        .orElse(results.get(i).listings().getFirst());
                Csv.write(results.get(i).labelled(listing, results.size() > 1), i == 0, out());
            }
        } else {
            results.forEach(result -> TextOutput.write(result, table != null, look(Palette.LIGHT), out()));
        }
        return 0;
    }

    private Result chosen(Result result) {
        List<Listing<?>> listings = result.listings().stream()
                .filter(listing -> table == null || listing.key().equals(table))
                .toList();
        if (listings.isEmpty()) {
            throw usage("--table takes one of: "
                    + result.listings().stream().map(Listing::key).collect(Collectors.joining(", ")) + ".");
        }
        return new Result(result.source(), result.lead(), result.values(), listings);
    }

    /** A sentence for each of the topics that was not recorded. */
    static List<String> missing(Scope scope, Topic... topics) {
        return Arrays.stream(topics)
                .filter(topic -> !scope.facts().coverage(topic).recorded())
                .map(topic -> topic.label() + ": not recorded. "
                        + scope.facts().coverage(topic).advice())
                .toList();
    }
}
