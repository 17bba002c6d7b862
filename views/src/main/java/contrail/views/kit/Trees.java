package contrail.views.kit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;

/** Gives a tree new items without undoing what the user did to the old ones. */
public final class Trees {
    private Trees() {}

    /** Items with the same path of names stay open or closed, and selected. The tree's listeners hear of the selection. */
    public static <T> void replaceRoot(TreeView<T> tree, TreeItem<T> root, Function<T, String> name) {
        TreeItem<T> selected = tree.getSelectionModel().getSelectedItem();
        Map<TreeItem<T>, TreeItem<T>> successors =
                tree.getRoot() == null ? Map.of() : match(tree.getRoot(), root, name);
        successors.forEach((old, successor) -> {
            if (!old.isLeaf()) {
                successor.setExpanded(old.isExpanded());
            }
        });
        tree.getSelectionModel().clearSelection();
        tree.setRoot(root);
        if (selected != null && successors.containsKey(selected)) {
            tree.getSelectionModel().select(successors.get(selected));
        }
    }

    private static <T> Map<TreeItem<T>, TreeItem<T>> match(
            TreeItem<T> oldRoot, TreeItem<T> newRoot, Function<T, String> name) {
        Map<TreeItem<T>, TreeItem<T>> successors = new HashMap<>(Map.of(oldRoot, newRoot));
        Deque<TreeItem<T>> parents = new ArrayDeque<>(List.of(oldRoot));
        while (!parents.isEmpty()) {
            TreeItem<T> parent = parents.pop();
            Map<String, TreeItem<T>> candidates = new HashMap<>();
            for (TreeItem<T> child : requireNonNull(successors.get(parent)).getChildren()) {
                candidates.putIfAbsent(name.apply(child.getValue()), child);
            }
            for (TreeItem<T> child : parent.getChildren()) {
                TreeItem<T> successor = candidates.remove(name.apply(child.getValue()));
                if (successor != null) {
                    successors.put(child, successor);
                    parents.push(child);
                }
            }
        }
        return successors;
    }
}
