package contrail.views.pages.memory;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.rules.Finding;
import contrail.model.schema.Listing;
import contrail.model.topics.memory.Budget;
import contrail.model.topics.memory.CauseTotal;
import contrail.model.topics.memory.CollectionListings;
import contrail.model.topics.memory.GrownClass;
import contrail.model.topics.memory.HeapWording;
import contrail.model.topics.memory.PhaseTotal;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;

/** The heap over time, above the tables that explain it. */
final class MemoryView extends View {
    private record Listed(
            String headline,
            Listing<EventRef> collections,
            Listing<CauseTotal> causes,
            Listing<PhaseTotal> phases,
            Listing<Budget.Part> budget,
            Listing<GrownClass> histogram) {
        static Listed in(Scope scope) {
            return new Listed(
                    HeapWording.headline(scope),
                    CollectionListings.collections(scope),
                    CollectionListings.causes(scope),
                    CollectionListings.phases(scope),
                    Budget.of(scope).listing(),
                    GrownClass.listing(scope));
        }
    }

    private final Label headline = Controls.label("");
    private final ChartPane pane = timePane("Memory chart");
    private final ListingTable<EventRef> collections = table("Collections");
    private final ListingTable<CauseTotal> causes = table("Causes");
    private final ListingTable<PhaseTotal> phases = table("Phases");

    private final ListingTable<Budget.Part> budget = table("Budget");
    private final ListingTable<GrownClass> histogram = table("Histograms");
    private final Node oldObjects;
    private final TabPane tabs;

    MemoryView(ViewContext context) {
        super(context);
        followBaseline();
        collections.leadsTo("Show in timeline", event -> event);
        root().setTop(Controls.bar(
                headline,
                Controls.spacer(),
                Controls.button(Icon.FIT, "Fit the selection (F)", selection()::fit),
                Controls.button(Icon.ZOOM_RESET, "Show all (Home)", selection()::showAll)));
        oldObjects = embed(new OldObjectsPane(context)).root();
        tabs = Controls.tabs(
                collections,
                causes,
                phases,
                embed(new AllocationPane(context)).root(),
                oldObjects,
                embed(new PathTreePane(context)).root(),
                budget,
                histogram);
        root().setCenter(SplitOrTabs.chartAbove(pane, tabs, 0.6));

        followScope("Listing collections", Listed::in, this::show);
        follow(this::draw, selection().view(), selection().scope(), selection().dragged());
    }

    @Override
    public void turnTo(Finding finding) {
        boolean hasKeepers =
                context().recording().facts().coverage(Topic.OLD_OBJECTS).recorded();
        Node wanted = switch (finding.rule()) {
            case "memory-leak" -> hasKeepers ? oldObjects : collections;
            case "native-memory", "memory-limit" -> budget;
            case "class-histogram" -> histogram;
            default -> collections;
        };
        Controls.bringToFront(tabs, wanted);
    }

    private void draw() {
        pane.show(new MemoryChart(
                selection().marked(), selection().view().get(), context().compared()));
    }

    private void show(Listed listed) {
        headline.setText(listed.headline);
        collections.show(listed.collections, Topic.COLLECTIONS);
        budget.show(listed.budget, "No sizes are recorded in this selection.");
        histogram.show(
                listed.histogram,
                "Open the output of jcmd PID GC.class_histogram, taken twice, to see which classes grew.");
        causes.show(listed.causes, Topic.COLLECTIONS);
        phases.show(listed.phases, "No phase is recorded in this selection.");
    }
}
