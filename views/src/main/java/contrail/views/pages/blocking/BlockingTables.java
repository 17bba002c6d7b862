package contrail.views.pages.blocking;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.Topic;
import contrail.model.schema.Listing;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.WaitGroup;
import contrail.model.topics.waiting.LockListings;
import contrail.model.topics.waiting.StallListings;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The tables of stalls, and after them the exact figures that only monitors have. */
final class BlockingTables extends View {
    private record Listings(
            Listing<Stall> stalls,
            Listing<StallListings.CauseRow> holders,
            Listing<Blocking.MonitorTime> monitors,
            Listing<LockListings.Cause> causes,
            Listing<WaitGroup> sites,
            Listing<WaitGroup> waiters,
            Listing<Deadlock> deadlocks) {}

    private final ListingTable<Stall> stalls = table("Stalls");
    private final ListingTable<StallListings.CauseRow> holders = table("Holders");
    private final ListingTable<Deadlock> deadlocks = table("Deadlocks");
    private final ListingTable<Blocking.MonitorTime> monitors = table("Monitors");
    private final ListingTable<LockListings.Cause> causes = table("Monitor holders");
    private final ListingTable<WaitGroup> waiters = table("Monitor waiters");
    private final ListingTable<WaitGroup> sites = table("Monitor sites");
    private final ChartPane monitorPane = timePane("Holders over time");
    private final ComboBox<String> grouping =
            Controls.choice("Group monitor waits", List.of("By monitor", "By holder", "By waiter", "By call site"));
    private final TabPane tabs = Controls.tabs(stalls, holders, deadlocks, monitorTables(), monitorPane);
    private final Background.Latest tabulating = job("Ranking waits");
    private @Nullable Monitor monitor;

    /** A deadlock brings its table to the front once, and not again with each snapshot. */
    private boolean showedDeadlock;

    BlockingTables(ViewContext context) {
        super(context);
        followBaseline();
        monitors.comparesBy(scope -> LockListings.monitors(Blocking.of(scope)));
        causes.comparesBy(scope -> LockListings.rootCauses(Blocking.of(scope)));
        sites.comparesBy(LockListings::callSites);
        root().setCenter(tabs);
        stalls.onSelect(row -> context.focus(new Focus.Stall(row.id())));
        holders.onSelect(row -> context.focus(new Focus.Stall(row.stall().id())));
        causes.onSelect(row -> context.focus(new Focus.Cause(row.cause())));
        monitors.onSelect(row -> context.focus(new Focus.Lock(row.monitor())));
        deadlocks.onSelect(row -> context.focus(new Focus.Ring(row)));
        List.of(sites, waiters).forEach(table -> table.leadsTo("Show the longest wait", WaitGroup::longest));
        follow(this::tabulate, selection().scope());
        follow(this::followMonitor, selection().focus());
        follow(this::drawMonitor, selection().view(), selection().dragged());
    }

    /** The chart of one monitor, while the user works in it. */
    @Override
    public Optional<Chart> chart() {
        return monitorPane.isFocused() ? monitorPane.chart() : Optional.empty();
    }

    @Override
    protected void forget() {
        monitor = null;
    }

    /** One of the four tables of monitor waits, under the choice between them. */
    private Node monitorTables() {
        List<Node> tables = List.of(monitors, causes, waiters, sites);
        BorderPane pane = new BorderPane();
        pane.setAccessibleText("Monitors");
        pane.setTop(Controls.bar(grouping));
        grouping.setId("monitor-grouping");
        grouping.getSelectionModel()
                .selectedIndexProperty()
                .subscribe(index -> pane.setCenter(tables.get(index.intValue())));
        return pane;
    }

    private void tabulate() {
        Scope scope = context().scope();
        TextOptions options = context().text();
        stalls.comparesBy(side -> StallListings.stalls(Stalls.of(side), options));
        showedDeadlock &= isRepeat();
        tabulating.start(() -> listings(scope, options), this::show);
    }

    private static Listings listings(Scope scope, TextOptions options) {
        Stalls stalls = Stalls.of(scope);
        Blocking blocking = Blocking.of(scope);
        return new Listings(
                StallListings.stalls(stalls, options),
                StallListings.causes(stalls, options),
                LockListings.monitors(blocking),
                LockListings.rootCauses(blocking),
                LockListings.callSites(scope),
                LockListings.waiters(scope),
                LockListings.deadlocks(scope));
    }

    private void show(Listings found) {
        stalls.show(found.stalls, "No thread was seen to wait in the middle of its work.");
        holders.show(found.holders, "No holder is known.");
        deadlocks.show(found.deadlocks, Topic.THREAD_DUMPS);
        monitors.show(found.monitors, Topic.MONITOR_ENTERS);
        causes.show(found.causes, Topic.MONITOR_ENTERS);
        sites.show(found.sites, Topic.MONITOR_ENTERS);
        waiters.show(found.waiters, Topic.MONITOR_ENTERS);
        if (!found.deadlocks.rows().isEmpty() && !showedDeadlock) {
            showedDeadlock = true;
            Controls.bringToFront(tabs, deadlocks);
        }
        if (monitor == null && !found.monitors.rows().isEmpty()) {
            monitor = found.monitors.rows().getFirst().monitor();
        }
        drawMonitor();
    }

    /** While the user goes through the table of monitors, that table stays in front. */
    private void followMonitor() {
        if (selection().focus().get() instanceof Focus.Lock(Monitor chosen)) {
            monitor = chosen;
            drawMonitor();
            if (!monitors.isFocusWithin() && !isRepeat()) {
                Controls.bringToFront(tabs, monitorPane);
            }
        }
    }

    private void drawMonitor() {
        if (monitor == null && tabulating.isRunning()) {
            return;
        }
        Tab tab = tabs.getTabs().getLast();
        tab.setDisable(monitor == null);
        tab.setText(monitor == null ? "Over time" : monitor.label() + " over time");
        if (monitor != null) {
            monitorPane.show(
                    new MonitorChart(selection().marked(), selection().view().get(), monitor));
        }
    }
}
