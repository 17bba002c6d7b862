package contrail.views.pages.memory;

import contrail.model.Scope;
import contrail.model.facts.Topic;
import contrail.model.results.CollectionListings;
import contrail.model.table.EventRef;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.TimeGestures;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import javafx.scene.control.TabPane;

/** The heap over time, above the tables that explain it. */
final class MemoryView extends View {
    private final ChartPane pane = chartPane("Memory chart");
    private final ListingTable<EventRef> collections = table("Collections");
    private final Background.Latest listing = job("Listing collections");

    MemoryView(ViewContext context) {
        super(context);
        TabPane tabs = Controls.tabs(collections);
        root().setCenter(Controls.above(pane, tabs, 0.56));

        TimeGestures.install(pane, selection(), (_, _) -> {});
        follow(this::list, selection().scope());
    }

    private void list() {
        Scope scope = context().scope();
        listing.start(() -> CollectionListings.collections(scope), rows -> collections.show(rows, Topic.COLLECTIONS));
    }
}
