package contrail.views.pages.requests;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.topics.requests.RequestListings;
import contrail.model.topics.requests.RequestWording;
import contrail.model.topics.requests.Requests;
import contrail.views.focus.Subjects;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** Which requests were slow, how slow, and why. */
public final class RequestsPage {
    public static final Page PAGE = Page.of(
                    Page.REQUESTS, "Requests", Page.Group.START, Icon.REQUESTS, context -> new RequestsView(context))
            .needing(
                    recording -> !Requests.of(recording).isEmpty(),
                    "No requests are recorded, and no pool of threads shows any.")
            .withCommand(
                    "requests",
                    "Endpoints with their latencies, and where each request spent its time.",
                    RequestListings::result)
            .withChart((scope, _) -> LatencyChart.of(scope, Requests.of(scope.recording())))
            .withReport((scope, _, _) -> section(scope))
            .about(Subjects::slowestRequest);

    private static final int CHART_HEIGHT = 340;

    private RequestsPage() {}

    private static List<Block> section(Scope scope) {
        Requests all = Requests.of(scope.recording());
        return all.isEmpty()
                ? List.of()
                : List.of(
                        Block.note(RequestWording.headline(scope, all)),
                        Block.note(String.join(" ", RequestWording.notes(all))),
                        new Block.Figure(LatencyChart.of(scope, all), CHART_HEIGHT),
                        new Block.Table(RequestListings.endpoints(scope, all)));
    }
}
