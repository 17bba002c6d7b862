package contrail.app.tools;

import static java.util.Objects.requireNonNull;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.app.tools.RecordingBranch.HeadingItem;
import contrail.app.tools.RecordingBranch.PageItem;
import contrail.views.kit.BaselineChoices;
import contrail.views.kit.Controls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;

/**
 * The open recordings with their pages, and under them the running JVMs. A click or an arrow key previews a page, and a
 * double click or Enter opens it. Items do not hold their recording, because a recycled cell keeps its last item.
 */
final class RecordingsTree {
    private final TreeView<String> tree = Controls.styled(new TreeView<>(new TreeItem<>()), "elided", "recordings");
    private final Map<OpenRecording, RecordingBranch> branches = new HashMap<>();
    private final Recordings recordings;
    private final Editors editors;
    private final TreeGroup jvms;
    /** True while the tree changes the active tab, which then must not change the tree. */
    private boolean leading;

    RecordingsTree(Recordings recordings, Editors editors, TreeGroup jvms) {
        this.recordings = recordings;
        this.editors = editors;
        this.jvms = jvms;
        tree.getRoot().getChildren().add(jvms.itemFor(tree));
        tree.setShowRoot(false);
        tree.setAccessibleText("Open recordings");
        tree.setCellFactory(_ -> newCell());
        tree.addEventFilter(KeyEvent.KEY_PRESSED, this::beforeKey);
        tree.setContextMenu(contextMenu());
        recordings.all().subscribe(this::followRecordings);
        editors.active().subscribe(_ -> selectActive());
    }

    Node root() {
        return tree;
    }

    private TreeCell<String> newCell() {
        TreeCell<String> cell = new RecordingsCell();
        cell.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && !cell.isEmpty() && !isOnArrow(cell, event)) {
                choose(cell.getTreeItem(), event.getClickCount() > 1);
            }
        });
        return cell;
    }

    private static boolean isOnArrow(TreeCell<String> cell, MouseEvent event) {
        return !cell.getTreeItem().isLeaf()
                && cell.getDisclosureNode() instanceof Node arrow
                && arrow.getBoundsInParent().contains(event.getX(), event.getY());
    }

    /** Runs before the tree's own handling of the key, which moves the selection. */
    private void beforeKey(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        if (event.getCode() == KeyCode.ENTER) {
            event.consume();
            selected().ifPresent(item -> choose(item, true));
        } else if (event.getCode().isNavigationKey()) {
            stepOntoHeading(event.getCode());
            Platform.runLater(
                    () -> selected().filter(PageItem.class::isInstance).ifPresent(item -> choose(item, false)));
        }
    }

    /** The key's own step then leads past the heading. */
    private void stepOntoHeading(KeyCode key) {
        int step = switch (key) {
            case UP, KP_UP -> -1;
            case DOWN, KP_DOWN -> 1;
            default -> 0;
        };
        int next = tree.getSelectionModel().getSelectedIndex() + step;
        if (tree.getTreeItem(next) instanceof HeadingItem) {
            tree.getSelectionModel().select(next);
        }
    }

    private void choose(TreeItem<String> item, boolean keep) {
        if (jvms.holds(item)) {
            jvms.open(item);
            return;
        }
        leading = true;
        try {
            ownerOf(item).ifPresent(open -> show(open, item, keep));
        } finally {
            leading = false;
        }
    }

    private void show(OpenRecording open, TreeItem<String> item, boolean keep) {
        if (!(item instanceof PageItem pageItem)) {
            editors.bringToFront(open);
        } else if (keep) {
            editors.show(open, pageItem.page());
        } else {
            editors.preview(open, pageItem.page());
        }
    }

    private ContextMenu contextMenu() {
        Action close = new Action(
                "Close Recording", _ -> selected().flatMap(this::ownerOf).ifPresent(recordings::askToClose));
        ContextMenu menu = ActionUtils.createContextMenu(List.of(close));
        Menu compare = new Menu("Compare with");
        menu.getItems().addFirst(compare);
        List<MenuItem> forRecording = List.copyOf(menu.getItems());
        menu.setOnShowing(_ -> {
            menu.getItems()
                    .setAll(selected().filter(jvms::holds).map(jvms::menu).orElse(forRecording));
            compare.getItems()
                    .setAll(selected()
                            .flatMap(this::ownerOf)
                            .map(this::baselines)
                            .orElse(List.of()));
        });
        // The items hold recordings, which must be free to go when they are closed.
        menu.setOnHidden(_ -> Platform.runLater(compare.getItems()::clear));
        return menu;
    }

    private List<MenuItem> baselines(OpenRecording open) {
        return BaselineChoices.items(editors.views(open).context(), () -> editors.showComparison(open));
    }

    /** A new snapshot or name leaves the items as they are, expanded or not. */
    private void followRecordings() {
        List<TreeItem<String>> items = tree.getRoot().getChildren();
        Set<OpenRecording> before = Set.copyOf(branches.keySet());
        for (OpenRecording open : before) {
            if (!recordings.all().contains(open)) {
                RecordingBranch closed = requireNonNull(branches.remove(open));
                closed.close();
                items.remove(closed.item());
            }
        }
        for (OpenRecording open : recordings.all()) {
            if (!branches.containsKey(open)) {
                RecordingBranch added = new RecordingBranch(editors.views(open).context());
                branches.put(open, added);
                items.add(items.size() - 1, added.item());
            }
            branches.get(open).item().setValue(open.name().get());
        }
        if (!before.equals(branches.keySet())) {
            selectActive();
        }
    }

    /** A recording that has to unfold for this folds the others, so that the tree stays short. */
    private void selectActive() {
        Editors.OpenPage active = editors.active().get();
        if (leading || active == null || !(branches.get(active.open()) instanceof RecordingBranch branch)) {
            return;
        }
        if (!branch.item().isExpanded()) {
            branches.values().forEach(other -> other.item().setExpanded(other.equals(branch)));
        }
        tree.getSelectionModel().select(branch.itemOf(active.page()));
    }

    private Optional<TreeItem<String>> selected() {
        return Optional.ofNullable(tree.getSelectionModel().getSelectedItem());
    }

    private Optional<OpenRecording> ownerOf(TreeItem<String> item) {
        TreeItem<String> top = item.isLeaf() ? item.getParent() : item;
        return branches.entrySet().stream()
                .filter(entry -> entry.getValue().item().equals(top))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
