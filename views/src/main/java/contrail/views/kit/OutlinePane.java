package contrail.views.kit;

import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A tree that is given as indented lines. After a swap, what the user has opened and selected stays so. */
public abstract class OutlinePane<L extends OutlinePane.Line> extends View {
    /** A node in words. It must hold nothing of the recording, since cells keep their items alive. */
    public interface Line {
        /** Tells it from its siblings. */
        String name();

        int depth();
    }

    protected final TreeView<L> tree = new TreeView<>();
    protected final Label placeholder = Controls.wrapped("", "muted", "placeholder-text");
    private final Freshness freshness;
    private boolean replacing;

    @SuppressWarnings("this-escape") // The callbacks run on the FX thread too, so not before the pane is made.
    protected OutlinePane(ViewContext context, String title) {
        super(context);
        freshness = freshness(this::clear);
        tree.setShowRoot(false);
        tree.setCellFactory(_ -> new LineCell());
        tree.getSelectionModel().selectedItemProperty().subscribe((_, _) -> {
            if (!replacing) {
                freshness.whenCurrent(this::focusSelected);
            }
        });
        placeholder.setMouseTransparent(true);
        root().setAccessibleText(title);
        root().setCenter(new StackPane(tree, placeholder));
    }

    public void clear() {
        showLines(List.of(), _ -> false, "");
    }

    protected abstract Focus focusOf(L line);

    protected abstract void fill(TreeCell<L> cell, L line);

    /** The test is given the position of a line. Returns false if the tree has kept its place instead. */
    protected final boolean showLines(List<L> lines, IntPredicate startsOpen, String ifEmpty) {
        List<TreeItem<L>> path = new ArrayList<>(List.of(new TreeItem<>()));
        for (int position = 0; position < lines.size(); position++) {
            TreeItem<L> item = new TreeItem<>(lines.get(position));
            item.setExpanded(startsOpen.test(position));
            path.subList(item.getValue().depth() + 1, path.size()).clear();
            path.getLast().getChildren().add(item);
            path.add(item);
        }
        boolean keepsPlace = freshness.isOutdated();
        replacing = true;
        if (keepsPlace) {
            Trees.replaceRoot(tree, path.getFirst(), Line::name);
        } else {
            tree.getSelectionModel().clearSelection();
            tree.setRoot(path.getFirst());
        }
        replacing = false;
        freshness.renew();
        placeholder.setText(lines.isEmpty() ? ifEmpty : "");
        return !keepsPlace;
    }

    private void focusSelected() {
        TreeItem<L> item = tree.getSelectionModel().getSelectedItem();
        if (item != null && item.getValue() != null) {
            context().focus(focusOf(item.getValue()));
        }
    }

    private final class LineCell extends TreeCell<L> {
        @Override
        protected void updateItem(@Nullable L line, boolean empty) {
            super.updateItem(line, empty);
            setMnemonicParsing(false);
            if (line == null) {
                setText(null);
                setGraphic(null);
                setAccessibleText(null);
            } else {
                fill(this, line);
            }
        }
    }
}
