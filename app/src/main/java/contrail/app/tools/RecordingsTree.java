package contrail.app.tools;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.icons.Icon;
import contrail.views.kit.BaselineChoices;
import contrail.views.kit.Controls;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;

/**
 * The open recordings with their views, and under them the running JVMs. A click or Enter opens one. Items hold only names and go by position, because
 * a recycled cell keeps its last item and would keep a closed recording alive.
 */
final class RecordingsTree {
    private static final int MOST_EXPANDED = 3;

    private final TreeView<String> tree = Controls.styled(new TreeView<>(new TreeItem<>()), "elided");
    private final Recordings recordings;
    private final Editors editors;
    private final TreeGroup jvms;

    RecordingsTree(Recordings recordings, Editors editors, TreeGroup jvms) {
        this.jvms = jvms;
        tree.getRoot().getChildren().add(jvms.itemFor(tree));
        this.recordings = recordings;
        this.editors = editors;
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
        Action close = new Action(
                "Close Recording", _ -> selected().map(Editors.OpenPage::open).ifPresent(recordings::askToClose));
        ContextMenu menu = ActionUtils.createContextMenu(List.of(close));
        Menu compare = new Menu("Compare with");
        menu.getItems().addFirst(compare);
        List<MenuItem> forRecording = List.copyOf(menu.getItems());
        menu.setOnShowing(_ -> {
            TreeItem<String> item = tree.getSelectionModel().getSelectedItem();
            menu.getItems().setAll(jvms.holds(item) ? jvms.menu(item) : forRecording);
            compare.getItems()
                    .setAll(selected().map(chosen -> baselines(chosen.open())).orElse(List.of()));
        });
        // The items hold recordings, which must be free to go when they are closed.
        menu.setOnHidden(_ -> Platform.runLater(compare.getItems()::clear));
        tree.setContextMenu(menu);
        recordings.all().subscribe(this::followRecordings);
        editors.active().subscribe(_ -> selectActive());
    }

    Node root() {
        return tree;
    }

    private List<MenuItem> baselines(OpenRecording open) {
        return BaselineChoices.items(editors.views(open).context(), () -> editors.showComparison(open));
    }

    /** A new snapshot or name leaves the items as they are, expanded or not. */
    private void followRecordings() {
        List<OpenRecording> all = recordings.all();
        ObservableList<TreeItem<String>> items = tree.getRoot().getChildren();
        int recordingItems = items.size() - 1;
        if (recordingItems != all.size()) {
            tree.getSelectionModel().clearSelection();
            items.remove(0, recordingItems);
            items.addAll(
                    0,
                    all.stream()
                            .map(_ -> recordingItem(all.size() <= MOST_EXPANDED))
                            .toList());
            selectActive();
        }
        for (int i = 0; i < all.size(); i++) {
            items.get(i).setValue(all.get(i).name().get());
        }
    }

    private static TreeItem<String> recordingItem(boolean expanded) {
        TreeItem<String> item = new TreeItem<>("", Icon.RECORDING.node());
        Pages.ALL.forEach(page ->
                item.getChildren().add(new TreeItem<>(page.title(), page.icon().node())));
        item.setExpanded(expanded);
        return item;
    }

    private void selectActive() {
        if (editors.active().get() instanceof Editors.OpenPage(OpenRecording open, Page page)) {
            TreeItem<String> item =
                    tree.getRoot().getChildren().get(recordings.all().indexOf(open));
            tree.getSelectionModel().select(item.getChildren().get(Pages.ALL.indexOf(page)));
        }
    }

    private Optional<Editors.OpenPage> selected() {
        return Optional.ofNullable(tree.getSelectionModel().getSelectedItem())
                .filter(item -> !jvms.holds(item))
                .map(item -> {
                    TreeItem<String> recording = item.isLeaf() ? item.getParent() : item;
                    return new Editors.OpenPage(
                            recordings.all().get(tree.getRoot().getChildren().indexOf(recording)),
                            Pages.ALL.get(Math.max(0, recording.getChildren().indexOf(item))));
                });
    }

    private void openSelected() {
        if (jvms.holds(tree.getSelectionModel().getSelectedItem())) {
            jvms.open(tree.getSelectionModel().getSelectedItem());
            return;
        }
        if (tree.getSelectionModel().getSelectedItem() instanceof TreeItem<String> item
                && (item.isLeaf() || item.isExpanded())) {
            selected().ifPresent(chosen -> editors.open(chosen.open(), List.of(chosen.page())));
        }
    }
}
