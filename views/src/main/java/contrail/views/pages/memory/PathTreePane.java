package contrail.views.pages.memory;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.topics.memory.OldObject;
import contrail.model.topics.memory.OldObjectWording;
import contrail.model.topics.memory.PathTree;
import contrail.model.topics.memory.PathWording;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Freshness;
import contrail.views.kit.Trees;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The paths from the roots to the old objects, as a tree. The branch with the most objects starts open. */
final class PathTreePane extends View {
    /**
     * A node in words.
     *
     * @param example its position in {@link #examples}, since cells keep their items alive
     */
    private record Line(String step, String count, boolean isKeeper, int depth, int example) {}

    private record Worded(List<Line> lines, List<EventRef> examples, String ifEmpty) {}

    private final TreeView<Line> tree = new TreeView<>();
    private final Label placeholder = Controls.wrapped("", "muted", "placeholder-text");
    private final Background.Latest wording = job("Joining paths");
    private final Freshness freshness = freshness(this::clear);
    private List<EventRef> examples = List.of();
    private boolean replacing;

    PathTreePane(ViewContext context) {
        super(context);
        tree.setId("path-tree");
        tree.setAccessibleText("Tree of paths from roots");
        tree.setShowRoot(false);
        tree.setCellFactory(_ -> new LineCell());
        tree.getSelectionModel().selectedItemProperty().subscribe((_, _) -> {
            if (!replacing) {
                freshness.whenCurrent(this::focusSelected);
            }
        });
        placeholder.setMouseTransparent(true);
        placeholder.setPadding(new Insets(8, 24, 8, 24));
        root().setAccessibleText("Paths from roots");
        root().setCenter(new StackPane(tree, placeholder));
        follow(this::list, selection().scope(), context.display());
    }

    private void clear() {
        show(new Worded(List.of(), List.of(), ""));
    }

    private void focusSelected() {
        TreeItem<Line> item = tree.getSelectionModel().getSelectedItem();
        if (item != null && item.getValue() != null) {
            context().focus(new Focus.Event(examples.get(item.getValue().example)));
        }
    }

    private void list() {
        Scope scope = context().scope();
        TextOptions options = context().display().getValue().text();
        wording.start(() -> word(scope, options), this::show);
    }

    private static Worded word(Scope scope, TextOptions options) {
        List<Line> lines = new ArrayList<>();
        List<EventRef> examples = new ArrayList<>();
        for (PathTree.Node node : PathTree.of(scope)) {
            OldObject example = node.objects().largestPart().example();
            String step = options.shown(PathWording.node(node)).replaceAll("\\R", " ");
            boolean isKeeper = node.link() != null && node.link().equals(example.keeper());
            lines.add(new Line(
                    step, Units.count(node.objects().samples(), "sample"), isKeeper, node.depth(), examples.size()));
            examples.add(example.allocation());
        }
        return new Worded(lines, examples, OldObjectWording.whyNoPaths(scope.facts()));
    }

    private void show(Worded worded) {
        List<TreeItem<Line>> path = new ArrayList<>(List.of(new TreeItem<>()));
        int keeperRow = -1;
        boolean isOnMainBranch = true;
        for (Line line : worded.lines) {
            path.subList(line.depth + 1, path.size()).clear();
            List<TreeItem<Line>> siblings = path.getLast().getChildren();
            isOnMainBranch &= siblings.isEmpty();
            if (isOnMainBranch && line.isKeeper && keeperRow < 0) {
                keeperRow = line.depth;
            }
            TreeItem<Line> item = new TreeItem<>(line);
            // Opening a closed branch shows its main path to the end.
            item.setExpanded(isOnMainBranch || (siblings.isEmpty() && line.depth > 0));
            siblings.add(item);
            path.add(item);
        }
        examples = worded.examples;
        replacing = true;
        if (freshness.isOutdated()) {
            Trees.replaceRoot(tree, path.getFirst(), Line::step);
        } else {
            tree.getSelectionModel().clearSelection();
            tree.setRoot(path.getFirst());
            tree.scrollTo(Math.max(0, keeperRow - 1));
        }
        replacing = false;
        freshness.renew();
        placeholder.setText(worded.lines.isEmpty() ? worded.ifEmpty : "");
    }

    private static final class LineCell extends TreeCell<Line> {
        @Override
        protected void updateItem(@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            setGraphic(line == null ? null : row(line));
            setAccessibleText(line == null ? null : line.step + ", " + line.count);
        }

        private static HBox row(Line line) {
            Label step = line.isKeeper ? Controls.label(line.step, "tool-title") : Controls.label(line.step);
            return Controls.styled(new HBox(step, Controls.label(line.count, "muted")), "row");
        }
    }
}
