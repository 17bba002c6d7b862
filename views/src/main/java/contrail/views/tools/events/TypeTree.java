package contrail.views.tools.events;

import contrail.model.Scope;
import contrail.model.data.facts.Throttled;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.TreeItem;
import org.jspecify.annotations.Nullable;

/** Arranges event types under their categories, with their counts. */
final class TypeTree {
    /** With at most this many types, every category starts open. */
    private static final int FEW_TYPES = 30;

    /** A type or a category. A type is given by its name, because the cells of a hidden tree keep their entries alive. */
    record Entry(String label, long count, @Nullable String typeName) {
        @Override
        public String toString() {
            return label + "   " + Units.count(count);
        }
    }

    /** An event type with its number of events in a scope. */
    record Counted(EventTable table, long count, boolean throttled) {}

    private final TreeItem<Entry> root = new TreeItem<>(new Entry("", 0, null));
    private final Map<List<String>, TreeItem<Entry>> categories = new HashMap<>();
    private @Nullable TreeItem<Entry> chosenItem;

    /** The categories that lead to the chosen type are open. */
    TypeTree(List<Counted> types, String chosenName) {
        for (Counted type : types) {
            boolean isChosen = type.table.type().name().equals(chosenName);
            TreeItem<Entry> item = new TreeItem<>(new Entry(
                    type.table.type().label() + (type.throttled ? " (throttled)" : ""),
                    type.count,
                    type.table.type().name()));
            addToCategories(type, isChosen || types.size() <= FEW_TYPES)
                    .getChildren()
                    .add(item);
            if (isChosen) {
                chosenItem = item;
            }
        }
    }

    /** The types whose name or label contains the query, by label. It passes over the scope's events. */
    static List<Counted> count(Scope scope, String query) {
        return scope.recording().tables().stream()
                .filter(table ->
                        Names.contains(table.type().name() + " " + table.type().label(), query))
                .sorted(Comparator.comparing(table -> Names.sortKey(table.type().label())))
                .map(table -> new Counted(table, eventsIn(scope, table), Throttled.isSample(scope.facts(), table)))
                .toList();
    }

    TreeItem<Entry> root() {
        return root;
    }

    Optional<TreeItem<Entry>> chosenItem() {
        return Optional.ofNullable(chosenItem);
    }

    private static long eventsIn(Scope scope, EventTable table) {
        IntSummaryStatistics rows = new IntSummaryStatistics();
        scope.forEachRow(table, rows);
        return rows.getCount();
    }

    /** Adds the type's count to each category above it, and returns the innermost. */
    private TreeItem<Entry> addToCategories(Counted type, boolean open) {
        List<String> path = type.table.type().category();
        TreeItem<Entry> parent = root;
        for (int depth = 1; depth <= path.size(); depth++) {
            TreeItem<Entry> category = categories.computeIfAbsent(
                    path.subList(0, depth), name -> new TreeItem<>(new Entry(name.getLast(), 0, null)));
            if (category.getParent() == null) {
                parent.getChildren().add(category);
            }
            Entry before = category.getValue();
            category.setValue(new Entry(before.label, before.count + type.count, null));
            category.setExpanded(category.isExpanded() || open);
            parent = category;
        }
        return parent;
    }
}
