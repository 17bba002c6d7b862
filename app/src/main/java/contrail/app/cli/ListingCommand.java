package contrail.app.cli;

import contrail.model.Workspace;
import contrail.model.schema.Csv;
import contrail.model.schema.Listing;
import contrail.model.schema.Result;
import java.io.IOException;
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

    boolean wantsWholeJson() {
        return json && table == null;
    }

    /** Whether a program is reading, which wants what the text leaves out. */
    boolean wantsEverything() {
        return json || table != null;
    }

    @Override
    void checkUsage() {
        checkOneFormat(json, csv);
    }

    @Override
    boolean writesJson() {
        return json;
    }

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        List<Result> results = workspaces.stream()
                .flatMap(workspace -> results(workspace).stream())
                .map(this::chosen)
                .toList();
        if (json) {
            JsonOutput.write(results, problems(), textOptions(), out());
        } else if (csv) {
            writeCsv(results);
        } else {
            results.forEach(result -> TextOutput.write(result, table != null, textOptions(), out()));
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
        return result.withListings(listings);
    }

    /** One CSV has one header, so results that differ in their main table all give their first. */
    private void writeCsv(List<Result> results) throws IOException {
        boolean agree = results.stream().map(Result::mainTable).distinct().count() == 1;
        for (int i = 0; i < results.size(); i++) {
            Result result = results.get(i);
            Listing<?> listing = result.listings().stream()
                    .filter(one -> agree && one.key().equals(result.mainTable()))
                    .findFirst()
                    .orElse(result.listings().getFirst());
            Csv.write(result.labelled(listing, results.size() > 1), i == 0, textOptions(), out());
        }
    }
}
