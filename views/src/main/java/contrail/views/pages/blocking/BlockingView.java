package contrail.views.pages.blocking;

import static java.util.Objects.requireNonNullElse;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Contention;
import contrail.model.blocking.Deadlock;
import contrail.model.blocking.Monitor;
import contrail.model.blocking.WaitGroup;
import contrail.model.facts.Topic;
import contrail.model.listing.Listing;
import contrail.model.results.LockListings;
import contrail.model.wording.ContentionWording;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import contrail.views.kit.Background;
import contrail.views.kit.CameraGestures;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.TimeGestures;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The answer in a sentence, the graph behind it, and the tables. */
public final class BlockingView extends View {
    private record Tables(
            Contention contention,
            Listing<LockListings.Cause> causes,
            Listing<WaitGroup> sites,
            Listing<WaitGroup> waiters) {}

    private final Label headline = Controls.wrapped("Analysing…", "headline");
    private final Label limits = Controls.wrapped("", "muted", "small");
    private final CheckBox atInstant = new CheckBox("One instant");
    private final Slider instant = new Slider(0, 1, 0.5);
    private final Label instantTime = Controls.label("", "muted");
    private final ChartPane pane = chartPane("Blocking graph");
    private final ObjectProperty<Camera> camera = CameraGestures.install(pane);
    private final ChartPane monitorPane = chartPane("Holders over time");
    private final ListingTable<LockListings.Cause> causes = table("Root causes");
    private final ListingTable<Blocking.MonitorTime> monitors = table("Monitors");
    private final ListingTable<WaitGroup> sites = table("Call sites");
    private final ListingTable<WaitGroup> waiters = table("Threads");
    private final ListingTable<WaitGroup> parks = table("Concurrent locks");
    private final ListingTable<Deadlock> deadlocks = table("Deadlocks");
    private final TabPane tabs = Controls.tabs(causes, monitors, sites, waiters, parks, deadlocks, monitorPane);
    private final Background.Latest graphing = job("Following waits");
    private final Background.Latest tabulating = job("Ranking locks");
    private @Nullable BlockingChart graph;
    private @Nullable Monitor monitor;

    public BlockingView(ViewContext context) {
        super(context);
        headline.setId("blocking-headline");
        instant.setAccessibleText("Instant to show");
        instant.setBlockIncrement(0.01);
        instant.visibleProperty().bind(atInstant.selectedProperty());
        HBox.setHgrow(instant, Priority.ALWAYS);
        root().setTop(new VBox(
                Controls.styled(new VBox(headline, limits), "answer"),
                Controls.bar(
                        atInstant,
                        instant,
                        instantTime,
                        Controls.button(Icon.FIT, "Fit the graph (Home)", () -> camera.set(Camera.FIT)))));
        root().setCenter(Controls.above(pane, tabs, 0.6));
        TimeGestures.install(monitorPane, selection(), (_, _) -> {});
        causes.onSelect(row -> context.focus(new Focus.Cause(row.cause())));
        monitors.onSelect(row -> context.focus(new Focus.Lock(row.monitor())));
        deadlocks.onSelect(row -> context.focus(new Focus.Ring(row)));
        List.of(sites, waiters, parks).forEach(table -> table.leadsTo("Show the longest wait", WaitGroup::longest));
        follow(this::tabulate, selection().scope());
        follow(this::analyse, selection().scope(), atInstant.selectedProperty(), instant.valueProperty());
        follow(this::draw, camera, selection().focus());
        follow(this::followMonitor, selection().focus());
        follow(this::drawMonitor, selection().view(), selection().dragged());
    }

    @Override
    protected void forget() {
        graph = null;
        monitor = null;
    }

    @Override
    public Optional<Chart> chart() {
        if (monitorPane.isFocused()) {
            return monitorPane.chart();
        }
        return Optional.ofNullable(graph).map(shown -> shown.forExport(camera.get()));
    }

    private void analyse() {
        Scope scope = context().scope();
        boolean once = atInstant.isSelected();
        long nanos = scope.recordedRange().startNanos()
                + Math.round(scope.recordedRange().lengthNanos() * instant.getValue());
        instantTime.setText(once ? context().display().getValue().time(nanos) : "");
        graphing.start(() -> once ? BlockingChart.atInstant(scope, nanos) : BlockingChart.of(scope), chart -> {
            graph = chart;
            headline.setText(chart.headline());
            limits.setText(String.join(" ", ContentionWording.limits(scope.facts())));
            camera.set(Camera.FIT);
            draw();
        });
    }

    private void tabulate() {
        Scope scope = context().scope();
        tabulating.start(
                () -> new Tables(
                        Contention.of(scope),
                        LockListings.rootCauses(Blocking.of(scope)),
                        LockListings.callSites(scope),
                        LockListings.waiters(scope)),
                this::show);
    }

    private void show(Tables tables) {
        Contention contention = tables.contention;
        Blocking blocking = contention.blocking();
        causes.show(tables.causes, Topic.MONITOR_ENTERS);
        sites.show(tables.sites, Topic.MONITOR_ENTERS);
        waiters.show(tables.waiters, Topic.MONITOR_ENTERS);
        monitors.show(LockListings.monitors(blocking), Topic.MONITOR_ENTERS);
        parks.show(LockListings.parks(contention), Topic.PARKS);
        deadlocks.show(LockListings.deadlocks(contention), Topic.THREAD_DUMPS);
        if (!blocking.monitors().isEmpty()) {
            monitor = requireNonNullElse(monitor, blocking.monitors().getFirst().monitor());
        } else if (!contention.deadlocks().isEmpty()) {
            bringToFront(deadlocks);
        } else if (!contention.parks().isEmpty()) {
            bringToFront(parks);
        }
        drawMonitor();
    }

    private void bringToFront(Node content) {
        tabs.getTabs().stream()
                .filter(tab -> tab.getContent().equals(content))
                .forEach(tabs.getSelectionModel()::select);
    }

    private void draw() {
        if (graph != null) {
            pane.show(graph.onScreen(camera.get(), selection().focus().get()));
        }
    }

    /** While the user goes through the table of monitors, that table stays in front. */
    private void followMonitor() {
        if (selection().focus().get() instanceof Focus.Lock(Monitor chosen)) {
            monitor = chosen;
            drawMonitor();
            if (!monitors.isFocusWithin()) {
                bringToFront(monitorPane);
            }
        }
    }

    private void drawMonitor() {
        tabs.getTabs().getLast().setDisable(monitor == null);
        if (monitor != null) {
            tabs.getTabs().getLast().setText("Holders of " + monitor.label());
            monitorPane.show(
                    new MonitorChart(selection().marked(), selection().view().get(), monitor));
        }
    }
}
