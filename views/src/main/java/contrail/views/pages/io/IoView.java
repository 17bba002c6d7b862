package contrail.views.pages.io;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.Origin;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.schema.Listing;
import contrail.model.topics.io.InputOutput;
import contrail.model.topics.io.IoListings;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Preselection;
import contrail.views.kit.RowScroller;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.jspecify.annotations.Nullable;

/** Handles and transfers over time, above their tables. */
final class IoView extends View {
    private record Found(Scope scope, IoChart chart, List<EventRef> stillOpen) {
        static Found in(Scope scope, @Nullable ComparedScopes compared) {
            IoChart chart = IoChart.of(scope).against(compared);
            return new Found(
                    scope,
                    chart,
                    chart.content().io().handles().stream()
                            .filter(InputOutput::isStillOpen)
                            .toList());
        }
    }

    private final ChartPane pane = timePane("Input and output chart");
    private final RowScroller scroller = new RowScroller(pane, IoChart.ROW_HEIGHT);
    private final ListingTable<EventRef> handles = table("Handles");
    private final ListingTable<EventRef> unclosed = table("Not closed");
    private final ListingTable<EventRef> failures = table("Failed opens");
    private final ListingTable<InputOutput.Transfers> transfers = table("Reads and writes");
    private final TabPane tabs = Controls.tabs(handles, unclosed, failures, transfers);
    private final Tab transfersTab = tabs.getTabs().getLast();
    private final Preselection<Tab> firstTab = new Preselection<>(tabs.getSelectionModel());
    private final Background.Latest finding = job("Pairing handles");
    private @Nullable IoChart prepared;

    IoView(ViewContext context) {
        super(context);
        followBaseline();
        transfers.comparesBy(scope -> IoListings.transfers(InputOutput.of(scope)));
        List.of(handles, unclosed, failures).forEach(table -> table.leadsTo("Show in timeline", event -> event));
        transfers.leadsTo("Show the slowest", InputOutput.Transfers::slowest);
        orderTabs();
        root().setCenter(SplitOrTabs.chartAbove(scroller.over(pane), tabs, 0.52));
        follow(this::find, selection().scope());
        follow(
                this::draw,
                selection().view(),
                selection().dragged(),
                selection().focus(),
                scroller.valueProperty(),
                pane.heightProperty());
    }

    @Override
    protected void forget() {
        prepared = null;
        orderTabs();
    }

    /** Handles come first where the recording can hold them, and transfers otherwise. */
    private void orderTabs() {
        Recording recording = context().recording();
        boolean traced =
                !recording.facts().handles().isEmpty() || recording.origin().kind() == Origin.Kind.TRACE_LOG;
        List<Tab> order = tabs.getTabs();
        int place = traced ? order.size() - 1 : 0;
        if (order.indexOf(transfersTab) != place) {
            Tab selected = tabs.getSelectionModel().getSelectedItem();
            order.remove(transfersTab);
            order.add(place, transfersTab);
            tabs.getSelectionModel().select(selected);
        }
        firstTab.suggest(order.getFirst());
    }

    private void find() {
        Scope scope = context().scope();
        ComparedScopes compared = context().compared();
        finding.start(() -> Found.in(scope, compared), this::show);
    }

    private void show(Found found) {
        prepared = found.chart;
        InputOutput io = found.chart.content().io();
        Recording recording = found.scope.recording();
        Listing<EventRef> allHandles = IoListings.handles(recording, io);
        handles.show(allHandles, Topic.HANDLES);
        unclosed.show(allHandles.withRows(found.stillOpen), Topic.HANDLES);
        failures.show(IoListings.failedOpens(recording, io), Topic.HANDLES);
        transfers.show(IoListings.transfers(io), Topic.IO_TRANSFERS);
        draw();
    }

    private void draw() {
        if (prepared == null) {
            return;
        }

        IoChart chart = prepared.showing(
                selection().marked(),
                selection().view().get(),
                scroller.firstRow(),
                selection().focus().get());
        pane.show(chart);
        scroller.fit(chart.rows(), chart.visibleRows(pane.box().height()));
    }
}
