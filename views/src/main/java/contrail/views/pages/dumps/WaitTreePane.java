package contrail.views.pages.dumps;

import contrail.icons.Icon;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.ThreadState;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.WaitNode;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.views.draw.CanvasSurface;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Freshness;
import contrail.views.kit.Trees;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** The tree of who blocks whom. Each thread stands under the one that it waits for. */
final class WaitTreePane extends View {
    /** A node in words. It holds nothing of the recording, since cells keep their items alive. */
    private record Line(
            String subject,
            String detail,
            int behind,
            ThreadState state,
            WaitNode.Kind kind,
            boolean deadlocked,
            int depth,
            Focus focus) {}

    /** With more lines than this the roots start closed, so that each of them is in sight. */
    private static final int MOST_OPEN_LINES = 200;

    private final TreeView<Line> tree = Controls.styled(new TreeView<>(), "elided");
    private final Label placeholder = Controls.wrapped("", "muted", "placeholder-text");
    private final Background.Latest wording = job("");
    private final Freshness freshness = freshness(this::clear);
    private boolean replacing;

    WaitTreePane(ViewContext context) {
        super(context);
        tree.setId("wait-tree");
        tree.setAccessibleText("Tree of waiting threads");
        tree.setShowRoot(false);
        tree.setCellFactory(_ -> new LineCell());
        tree.getSelectionModel().selectedItemProperty().subscribe((_, _) -> {
            if (!replacing) {
                freshness.whenCurrent(this::focusSelected);
            }
        });
        placeholder.setMouseTransparent(true);
        root().setAccessibleText("Who blocks whom");
        root().setCenter(new StackPane(tree, placeholder));
    }

    void show(DumpContents contents) {
        TextOptions options = context().display().getValue().text();
        wording.start(
                () -> contents.tree().stream()
                        .map(node -> line(node, contents.recording(), options))
                        .toList(),
                lines -> setLines(lines, "No thread waits for a lock or a pool in this dump."));
    }

    void clear() {
        wording.cancel();
        setLines(List.of(), "");
    }

    private void focusSelected() {
        TreeItem<Line> item = tree.getSelectionModel().getSelectedItem();
        if (item != null && item.getValue() != null) {
            context().focus(item.getValue().focus);
        }
    }

    private static Line line(WaitNode node, Recording recording, TextOptions options) {
        Cancellation.check();
        return new Line(
                options.shown(DumpSeriesWording.subject(node, recording)).replaceAll("\\R", " "),
                options.shown(DumpSeriesWording.detail(node, recording)).replaceAll("\\R", " "),
                node.behind(),
                node.first().state(),
                node.kind(),
                node.deadlocked(),
                Math.min(node.depth(), WaitNode.DEEPEST_INDENT),
                Focus.Dumped.of(node.threads()));
    }

    private void setLines(List<Line> lines, String ifEmpty) {
        boolean open = lines.size() <= MOST_OPEN_LINES
                || lines.stream().filter(line -> line.depth == 0).count() == 1;
        List<TreeItem<Line>> path = new ArrayList<>(List.of(new TreeItem<>()));
        for (Line line : lines) {
            TreeItem<Line> item = new TreeItem<>(line);
            item.setExpanded(open || line.depth > 0);
            path.subList(line.depth + 1, path.size()).clear();
            path.getLast().getChildren().add(item);
            path.add(item);
        }
        replacing = true;
        if (freshness.isOutdated()) {
            Trees.replaceRoot(tree, path.getFirst(), Line::subject);
        } else {
            tree.getSelectionModel().clearSelection();
            tree.setRoot(path.getFirst());
        }
        replacing = false;
        freshness.renew();
        placeholder.setText(lines.isEmpty() ? ifEmpty : "");
    }

    private final class LineCell extends TreeCell<Line> {
        @Override
        protected void updateItem(@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            setMnemonicParsing(false);
            setText(line == null ? null : line.detail);
            setGraphic(line == null ? null : heading(line));
            setAccessibleText(line == null ? null : line.subject + ", " + line.detail);
        }

        private Node heading(Line line) {
            HBox heading = Controls.styled(
                    new HBox(sign(line), Controls.label(line.subject, "tool-title", "wait-subject")), "row");
            if (line.behind > 0 && line.kind != WaitNode.Kind.RING) {
                heading.getChildren().add(Controls.label("holds up " + Units.count(line.behind), "muted"));
            }
            return heading;
        }

        private Node sign(Line line) {
            if (line.kind != WaitNode.Kind.THREAD) {
                return (line.deadlocked ? Icon.CRITICAL : Icon.BLOCKING).node();
            }
            int colour = context().display().getValue().palette().state(line.state);
            return new Rectangle(10, 10, CanvasSurface.colour(colour));
        }
    }
}
