package contrail.app.cli;

import contrail.model.Workspace;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.topics.requests.RequestListings;
import contrail.model.topics.requests.Requests;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The endpoints and the requests, or the path of one. */
@Command
final class RequestsCommand extends ListingCommand {
    /** Each row of JSON takes a look at its thread, so a whole result has only the slowest. */
    private static final int MOST_LISTED = 10_000;

    @Option(
            names = "--id",
            paramLabel = "ID",
            description = "Only the request with this trace id or number, with its path.")
    private @Nullable String id;

    @Option(names = "--event", paramLabel = "TYPE", description = "Take the events of this type for the requests.")
    private @Nullable String eventType;

    @Override
    List<Result> results(Workspace workspace) {
        Query query = query(workspace);
        boolean hasType =
                eventType != null && Requests.eventTypes(workspace.combined()).contains(eventType);
        if (eventType != null && !hasType) {
            throw usage("--event: " + TextOutput.printable(query.source()) + " has no " + eventType
                    + " event with a duration.");
        }
        Requests all = Requests.of(workspace.combined(), eventType);
        if (id != null) {
            return List.of(RequestListings.chosen(
                    query,
                    all,
                    all.in(query.scope()).stream()
                            .filter(request -> request.id().equals(id))
                            .toList()));
        }
        return List.of(RequestListings.result(query, all, wantsWholeJson() ? MOST_LISTED : Integer.MAX_VALUE));
    }
}
