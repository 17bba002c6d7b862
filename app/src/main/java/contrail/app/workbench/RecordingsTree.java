package contrail.app.workbench;

import static java.util.Objects.requireNonNull;

import contrail.icons.Icon;
import contrail.views.Controls;
import contrail.views.ViewKind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;

/** The open recordings with their views. A click or Enter opens one. */
final class RecordingsTree {
    private final TreeView<Object> tree = new TreeView<>(new TreeItem<>());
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
        tree.getStyleClass().add("elided");
        workbench.recordings().all().subscribe(this::grow);
        workbench
                .editors()
                .active()
                .subscribe(page -> tree.getRoot().getChildren().stream()
                        .filter(item -> page != null && item.getValue().equals(page.open()))
                        .forEach(item -> tree.getSelectionModel()
                                .select(item.getChildren()
                                        .get(requireNonNull(page).kind().ordinal()))));
    }

    Node root() {
        return tree;
    }

    private void grow() {
        // Recycled cells may keep an old item, which must not keep a closed recording alive.
        tree.getRoot()
                .getChildren()
                .forEach(item -> item.setValue(item.getValue().toString()));
        tree.getSelectionModel().clearSelection();
        tree.getRoot()
                .getChildren()
                .setAll(workbench.recordings().all().stream()
                        .map(open -> {
                            TreeItem<Object> item = new TreeItem<>(open, Icon.RECORDING.node());
                            Arrays.stream(ViewKind.values())
                                    .forEach(kind -> item.getChildren()
                                            .add(new TreeItem<>(
                                                    kind.label(), kind.icon().node())));
                            item.setExpanded(workbench.recordings().all().size() <= 3);
                            return item;
                        })
                        .toList());
    }

    private Optional<Editors.Page> selected() {
        return Optional.ofNullable(tree.getSelectionModel().getSelectedItem())
                .map(item -> item.getValue() instanceof OpenRecording open
                        ? new Editors.Page(open, ViewKind.OVERVIEW)
                        : new Editors.Page(
                                (OpenRecording) item.getParent().getValue(),
                                ViewKind.values()[item.getParent().getChildren().indexOf(item)]));
    }

    private void openSelected() {
        if (tree.getSelectionModel().getSelectedItem() instanceof TreeItem<Object> item
                && (item.isLeaf() || item.isExpanded())) {
            selected().ifPresent(page -> workbench.editors().open(page.open(), List.of(page.kind())));
        }
    }
}
