package contrail.views.pages.requests;

import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.table.EventRef;
import contrail.model.schema.Listing;
import contrail.model.threads.spans.Lanes;
import contrail.model.topics.requests.Endpoint;
import contrail.model.topics.requests.Request;
import contrail.model.topics.requests.RequestListings;
import contrail.model.topics.requests.RequestWording;
import contrail.model.topics.requests.Requests;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Latency over time, above the endpoints, the requests, and the path of the request in focus. */
final class RequestsView extends View {
    private static final String BEST_SOURCE = "Best source";
    private static final double PATH_HEIGHT = 156;

    private record Found(
            Requests all, String headline, LatencyChart chart, Listing<Endpoint> endpoints, List<Request> requests) {
        static Found in(Scope scope, @Nullable String type) {
            Requests all = Requests.of(scope.recording(), type);
            // The table of requests reads these as it is scrolled, on the FX thread.
            Lanes.of(scope.recording());
            return new Found(
                    all,
                    RequestWording.headline(scope, all),
                    LatencyChart.of(scope, all),
                    RequestListings.endpoints(scope, all),
                    all.in(scope));
        }
    }

    private final Label headline = Controls.wrapped("Analysing…", "verdict");
    private final Label notes = Controls.wrapped("", "muted");
    private final ComboBox<String> source = Controls.choice("What counts as a request", List.of(BEST_SOURCE));
    private final ChartPane pane = timePane("Latency chart");
    private final ChartPane pathPane = chartPane("Path of a request");
    private final ListingTable<Endpoint> endpoints = table("Endpoints");
    private final ListingTable<Request> requests = table("Requests");
    private final TabPane tabs = Controls.tabs(endpoints, requests);
    private final BorderPane lower = new BorderPane(tabs);
    private final Background.Latest finding = job("Finding requests");
    private final Background.Latest following = sideJob("Following a request");
    private @Nullable Found found;

    RequestsView(ViewContext context) {
        super(context);
        headline.setId("requests-headline");
        Controls.offerCopy(headline, headline::getText);
        source.setTooltip(new Tooltip(source.getAccessibleText()));
        source.setMinWidth(Region.USE_PREF_SIZE);
        source.setPrefWidth(130);
        pathPane.setPrefHeight(PATH_HEIGHT);
        endpoints
                .onSelect(endpoint -> showPath(endpoint.requests().getFirst()))
                .opens("Show its requests", endpoint -> {
                    listRequests(endpoint.requests());
                    Controls.bringToFront(tabs, requests);
                });
        requests.leadsTo("Show in timeline", Request::event);
        VBox words = new VBox(headline, notes);
        HBox.setHgrow(words, Priority.ALWAYS);
        root().setTop(Controls.styled(new HBox(8, words, source), "answer"));
        lower.setTop(pathPane);
        root().setCenter(SplitOrTabs.chartAbove(pane, lower, 0.38));
        follow(this::offerSources);
        follow(this::find, selection().scope(), source.valueProperty(), context.display());
        follow(this::draw, selection().view(), selection().dragged());
        follow(this::followFocus, selection().focus());
    }

    @Override
    protected void forget() {
        found = null;
    }

    private void offerSources() {
        Requests.eventTypes(context().recording()).stream()
                .filter(type -> !source.getItems().contains(type))
                .toList()
                .forEach(source.getItems()::add);
    }

    private void find() {
        Scope scope = context().scope();
        String type = Requests.eventTypes(scope.recording()).contains(source.getValue()) ? source.getValue() : null;
        finding.start(() -> Found.in(scope, type), this::show);
    }

    private void show(Found result) {
        found = result;
        headline.setText(context().text().shown(result.headline));
        notes.setText(String.join(" ", RequestWording.notes(result.all)));
        endpoints.show(result.endpoints, "No request lies in this selection.");
        listRequests(result.requests);
        lower.setTop(result.requests.isEmpty() ? null : pathPane);
        result.requests.stream().findFirst().ifPresent(this::showPath);
        draw();
        followFocus();
    }

    private void listRequests(List<Request> listed) {
        requests.show(RequestListings.requests(listed), "No request lies in this selection.");
    }

    private void followFocus() {
        if (found != null
                && selection().focus().get() instanceof Focus.Event(EventRef event)
                && event.table().equals(found.all.table())) {
            requests.select(Key.event(context().recording(), event));
            Controls.bringToFront(tabs, requests);
            showPath(new Request(found.all, event.row()));
        }
    }

    private void showPath(Request request) {
        following.start(() -> PathChart.of(request), pathPane::show);
    }

    private void draw() {
        if (found != null) {
            pane.show(
                    found.chart.showing(selection().marked(), selection().view().get()));
        }
    }
}
