package contrail.app.workbench;

import contrail.icons.Icon;
import contrail.views.kit.Controls;
import contrail.views.pages.Pages;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;

/**
 * The open recordings with their views. A click or Enter opens one. Items hold only names and go by position, because
 * a recycled cell keeps its last item and would keep a closed recording alive.
 */
final class RecordingsTree {
    private final TreeView<String> tree = Controls.styled(new TreeView<>(new TreeItem<>()), "elided");
    private final Workbench workbench;

    RecordingsTree(Workbench workbench) {
        this.workbench = workbench;
        tree.setShowRoot(false);
        tree.setAccessibleText("Open recordings");
        tree.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                openSelected();
            }
        });
        tree.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                openSelected();
            }
        });
        tree.setContextMenu(new ContextMenu(Controls.item(
                "Close Recording",
                () -> selected().ifPresent(page -> workbench.recordings().close(page.open())))));
        workbench.recordings().all().subscribe(this::grow);
        workbench.editors().active().subscribe(_ -> selectActive());
    }

    Node root() {
        return tree;
    }

    private void grow() {
        tree.getSelectionModel().clearSelection();
        tree.getRoot()
                .getChildren()
                .setAll(workbench.recordings().all().stream()
                        .map(open -> {
                            TreeItem<String> item = new TreeItem<>(open.toString(), Icon.RECORDING.node());
                            Pages.ALL.stream()
                                    .forEach(kind -> item.getChildren()
                                            .add(new TreeItem<>(
                                                    kind.title(), kind.icon().node())));
                            item.setExpanded(workbench.recordings().all().size() <= 3);
                            return item;
                        })
                        .toList());
        selectActive();
    }

    private void selectActive() {
        if (workbench.editors().active().get() instanceof Editors.OpenPage page) {
            tree.getSelectionModel()
                    .select(tree.getRoot()
                            .getChildren()
                            .get(workbench.recordings().all().indexOf(page.open()))
                            .getChildren()
                            .get(Pages.ALL.indexOf(page.kind())));
        }
    }

    private Optional<Editors.OpenPage> selected() {
        return Optional.ofNullable(tree.getSelectionModel().getSelectedItem()).map(item -> {
            TreeItem<String> recording = item.isLeaf() ? item.getParent() : item;
            return new Editors.OpenPage(
                    workbench
                            .recordings()
                            .all()
                            .get(tree.getRoot().getChildren().indexOf(recording)),
                    Pages.ALL.get(Math.max(0, recording.getChildren().indexOf(item))));
        });
    }

    private void openSelected() {
        if (tree.getSelectionModel().getSelectedItem() instanceof TreeItem<String> item
                && (item.isLeaf() || item.isExpanded())) {
            selected().ifPresent(page -> workbench.editors().open(page.open(), List.of(page.kind())));
        }
    }
}
