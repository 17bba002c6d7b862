package contrail.views.pages.memory;

import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.schema.Listing;
import contrail.model.topics.memory.AllocationListings;
import contrail.model.topics.memory.Allocations;
import contrail.model.topics.memory.HeapWording;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.function.Function;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;

/** What was allocated in the selection, grouped as the user chooses. A row's details are its heaviest sample. */
final class AllocationPane extends View {
    private record Grouping(String label, Function<Scope, Listing<Allocations.Share>> listing) {
        @Override
        public String toString() {
            return label;
        }
    }

    private static final List<Grouping> GROUPINGS = List.of(
            new Grouping("By site", AllocationListings::bySite),
            new Grouping("By site and class", AllocationListings::allocations),
            new Grouping("By class", AllocationListings::byClass),
            new Grouping("By thread", AllocationListings::byThread));

    private record Listed(String summary, Listing<Allocations.Share> rows) {}

    private final ComboBox<Grouping> grouping = Controls.choice("Group allocation", GROUPINGS);
    private final Label summary = Controls.label("", "muted");
    private final ListingTable<Allocations.Share> shares = table("Allocated");
    private final Background.Latest listing = job("Adding up allocation");

    AllocationPane(ViewContext context) {
        super(context);
        followBaseline();
        shares.onSelect(share -> context.focus(new Focus.Event(share.example())));
        root().setAccessibleText("Allocation");
        root().setTop(Controls.bar(grouping, summary));
        root().setCenter(shares);
        follow(this::list, selection().scope(), grouping.valueProperty());
    }

    private void list() {
        Scope scope = context().scope();
        Grouping chosen = grouping.getValue();
        listing.start(() -> new Listed(HeapWording.allocated(scope), chosen.listing.apply(scope)), listed -> {
            summary.setText(listed.summary);
            shares.comparesBy(chosen.listing);
            shares.show(listed.rows, Topic.ALLOCATION);
        });
    }
}
