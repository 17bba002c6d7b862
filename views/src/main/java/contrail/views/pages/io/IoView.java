package contrail.views.pages.io;

import contrail.model.Origin;
import contrail.model.Scope;
import contrail.model.facts.Topic;
import contrail.model.io.InputOutput;
import contrail.model.results.IoListings;
import contrail.model.table.EventRef;
import contrail.views.draw.Chart;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.TimeGestures;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** Handles and transfers over time, above their tables. */
public final class IoView extends View {
    private final ChartPane pane = chartPane("Input and output chart");
    private final ScrollBar scroller = Controls.rowScroller(pane, IoChart.ROW_HEIGHT);
    private @Nullable InputOutput io;

    public IoView(ViewContext context) {
        super(context);
        ListingTable<EventRef> handles = this.<EventRef>table("Handles").leadsTo("Show in timeline", row -> row);
        ListingTable<EventRef> unclosed = this.<EventRef>table("Not closed").leadsTo("Show in timeline", row -> row);
        ListingTable<EventRef> failures = this.<EventRef>table("Failed opens").leadsTo("Show in timeline", row -> row);
        ListingTable<InputOutput.Transfers> transfers = this.<InputOutput.Transfers>table("Reads and writes")
                .leadsTo("Show the slowest", InputOutput.Transfers::slowest);
        TabPane tabs = context.recording().facts().handles().isEmpty()
                        && context.recording().origin().kind() != Origin.Kind.TRACE_LOG
                ? Controls.tabs(transfers, handles, unclosed, failures)
                : Controls.tabs(handles, unclosed, failures, transfers);
        root().setCenter(Controls.above(new BorderPane(pane, null, scroller, null, null), tabs, 0.52));
        TimeGestures.install(pane, selection(), (_, _) -> {});
        Background.Latest job = job("Pairing handles");
        follow(
                () -> {
                    Scope scope = context.scope();
                    job.start(
                            () -> {
                                InputOutput found = InputOutput.of(scope);
                                return Map.entry(
                                        found,
                                        found.handles().stream()
                                                .filter(InputOutput::isStillOpen)
                                                .toList());
                            },
                            result -> {
                                InputOutput found = result.getKey();
                                io = found;
                                handles.show(IoListings.handles(scope.recording(), found), Topic.HANDLES);
                                unclosed.show(
                                        IoListings.handles(scope.recording(), found)
                                                .withRows(result.getValue()),
                                        Topic.HANDLES);
                                failures.show(IoListings.failedOpens(scope.recording(), found), Topic.HANDLES);
                                transfers.show(IoListings.transfers(found), Topic.IO_TRANSFERS);
                                draw();
                            });
                },
                selection().scope());
        follow(
                this::draw,
                selection().view(),
                selection().dragged(),
                selection().focus(),
                scroller.valueProperty(),
                pane.heightProperty());
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart();
    }

    private void draw() {
        if (io != null) {
            IoChart chart = new IoChart(
                    selection().marked(),
                    selection().view().get(),
                    io,
                    (int) Math.round(scroller.getValue()),
                    selection().focus().get());
            Controls.fitScroller(
                    scroller, chart.rows(), chart.visibleRows(pane.box().height()));
            pane.show(chart);
        }
    }
}
