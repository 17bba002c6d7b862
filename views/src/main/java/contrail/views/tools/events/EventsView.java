package contrail.views.tools.events;

import contrail.model.Scope;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.diagnosis.EventListings;
import contrail.model.schema.Listing;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Trees;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TreeView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A tree of event types with their counts in the selection, beside the events of the chosen one. */
public final class EventsView extends View {
    private final TreeView<TypeTree.Entry> types = new TreeView<>();
    private final TextField filter = Controls.search("Filter types");
    private final ListingTable<EventRef> events =
            this.<EventRef>table("Events").leadsTo("Show in timeline", event -> event);
    /** The name of the chosen type; empty at first. */
    private final ObjectProperty<String> chosen = new SimpleObjectProperty<>("");

    private final Background.Latest counting = job("Counting events");
    private final Background.Latest listing = job("Listing events");

    public EventsView(ViewContext context) {
        super(context);
        types.setShowRoot(false);
        types.setAccessibleText("Event types");
        types.getSelectionModel().selectedItemProperty().subscribe(item -> {
            if (item != null && item.getValue().typeName() instanceof String name) {
                chosen.set(name);
            }
        });
        HBox.setHgrow(filter, Priority.ALWAYS);
        BorderPane side = new BorderPane(types);
        FieldPlot plot = embed(new FieldPlot(context, chosen, this::chosenTable));
        side.setBottom(Controls.styled(Controls.bar(filter, plot.chooser()), "footer"));

        SplitPane shown = new SplitPane(events);
        plot.isWanted().subscribe((_, isWanted) -> {
            shown.getItems().setAll(isWanted ? List.of(events, plot.root()) : List.of(events));
            shown.setDividerPositions(0.4);
        });

        SplitPane split = new SplitPane(side, shown);
        split.setDividerPositions(0.24);
        root().setCenter(split);
        follow(this::count, selection().scope(), filter.textProperty());
        follow(this::list, selection().scope(), chosen, context.display());
    }

    public void choose(EventTable table) {
        chosen.set(table.type().name());
        filter.setText(table.type().name());
    }

    private void count() {
        Scope scope = context().scope();
        String query = filter.getText().strip();
        boolean isRepeat = isRepeat();
        counting.start(() -> TypeTree.count(scope, query), counted -> showTypes(counted, isRepeat));
    }

    private void showTypes(List<TypeTree.Counted> counted, boolean isRepeat) {
        TypeTree tree = new TypeTree(counted, chosen.get());
        if (isRepeat) {
            Trees.replaceRoot(types, tree.root(), TypeTree.Entry::label);
        } else {
            types.setRoot(tree.root());
            tree.chosenItem().ifPresent(types.getSelectionModel()::select);
        }
    }

    private void list() {
        Scope scope = context().scope();
        Optional<EventTable> table = chosenTable();
        if (table.isEmpty()) {
            events.show(Listing.empty(), "Choose an event type.");
            return;
        }
        listing.start(
                () -> EventListings.of(scope, table.get()),
                rows -> events.show(rows, "No such event in this selection."));
    }

    private Optional<EventTable> chosenTable() {
        return context().recording().tables().stream()
                .filter(candidate -> candidate.type().name().equals(chosen.get()))
                .findFirst();
    }
}
