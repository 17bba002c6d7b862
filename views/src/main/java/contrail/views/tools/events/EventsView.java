package contrail.views.tools.events;

import static java.util.Objects.requireNonNull;

import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.listing.Listing;
import contrail.model.results.EventListings;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** A tree of event types with their counts in the selection, beside the events of the chosen one. */
public final class EventsView extends View {
    /** A category has no table. */
    private record Entry(String label, long count, @Nullable EventTable table) {
        @Override
        public String toString() {
            return label + "   " + Units.count(count);
        }
    }

    private final TreeView<Entry> types = new TreeView<>();
    private final TextField filter = Controls.search("Filter types");
    private final ListingTable<EventRef> events =
            this.<EventRef>table("Events").leadsTo("Show in timeline", event -> event);
    private final ObjectProperty<@Nullable EventTable> chosen = new SimpleObjectProperty<>();
    private final Background.Latest counting = job("Counting events");
    private final Background.Latest listing = job("Listing events");

    public EventsView(ViewContext context) {
        super(context);
        types.setShowRoot(false);
        types.setAccessibleText("Event types");
        types.getSelectionModel().selectedItemProperty().subscribe(item -> {
            if (item != null && item.getValue().table != null) {
                chosen.set(item.getValue().table);
            }
        });
        HBox.setHgrow(filter, Priority.ALWAYS);
        SplitPane split = new SplitPane(
                new BorderPane(types, null, null, Controls.styled(Controls.bar(filter), "footer"), null), events);
        split.setDividerPositions(0.24);
        root().setCenter(split);
        follow(this::count, selection().scope(), filter.textProperty());
        follow(this::list, selection().scope(), chosen, context.display());
    }

    /** The chosen type stays chosen if the new snapshot has it. */
    @Override
    protected void forget() {
        EventTable old = chosen.get();
        types.setRoot(null);
        if (old != null) {
            chosen.set(context().recording().tables().stream()
                    .filter(table -> table.type().name().equals(old.type().name()))
                    .findFirst()
                    .orElse(null));
        }
    }

    public void choose(EventTable table) {
        chosen.set(table);
        filter.setText(table.type().name());
    }

    private void count() {
        Scope scope = context().scope();
        String query = filter.getText().strip();
        counting.start(
                () -> scope.recording().tables().stream()
                        .filter(table -> Names.contains(
                                table.type().name() + " " + table.type().label(), query))
                        .map(table -> {
                            long[] count = {0};
                            scope.forEachRow(table, _ -> count[0]++);
                            return new Entry(table.type().label(), count[0], table);
                        })
                        .sorted(Comparator.comparing(entry -> Names.sortKey(entry.label)))
                        .toList(),
                this::grow);
    }

    private void grow(List<Entry> entries) {
        TreeItem<Entry> root = new TreeItem<>(new Entry("", 0, null));
        Map<List<String>, TreeItem<Entry>> categories = new HashMap<>();
        TreeItem<Entry> selected = null;
        for (Entry entry : entries) {
            List<String> path = requireNonNull(entry.table).type().category();
            TreeItem<Entry> parent = root;
            for (int depth = 1; depth <= path.size(); depth++) {
                TreeItem<Entry> above = parent;
                parent = categories.computeIfAbsent(path.subList(0, depth), name -> {
                    above.getChildren().add(new TreeItem<>(new Entry(name.getLast(), 0, null)));
                    return above.getChildren().getLast();
                });
                parent.setValue(new Entry(parent.getValue().label, parent.getValue().count + entry.count, null));
                parent.setExpanded(parent.isExpanded() || entries.size() <= 30 || entry.table.equals(chosen.get()));
            }
            parent.getChildren().add(new TreeItem<>(entry));
            selected = entry.table.equals(chosen.get()) ? parent.getChildren().getLast() : selected;
        }
        types.setRoot(root);
        if (selected != null) {
            types.getSelectionModel().select(selected);
        }
    }

    private void list() {
        EventTable table = chosen.get();
        Scope scope = context().scope();

        if (table == null) {
            events.show(Listing.empty(), "Choose an event type.");
        } else {
            listing.start(
                    () -> EventListings.of(scope, table),
                    rows -> events.show(rows, "No such event in this selection."));
        }
    }
}
