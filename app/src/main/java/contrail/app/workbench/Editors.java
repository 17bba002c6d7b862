package contrail.app.workbench;

import contrail.views.draw.Typeface;
import contrail.views.kit.Controls;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The tabs in the middle, in one group or two side by side. */
public final class Editors {
    /** What a tab shows. */
    public record OpenPage(OpenRecording open, Page kind) {
        public View view() {
            return open.view(kind);
        }
    }

    private final SplitPane root = new SplitPane();
    private final List<TabPane> groups = List.of(new TabPane(), new TabPane());
    private final ObjectProperty<@Nullable OpenPage> active = new SimpleObjectProperty<>();
    private final Set<OpenPage> showing = new HashSet<>();
    private boolean arranging;

    Editors(Runnable onMaximise) {
        for (TabPane group : groups) {
            group.getStyleClass().add("editors");
            group.setAccessibleText("Views");
            group.setMinSize(0, 0);
            group.setTabDragPolicy(TabPane.TabDragPolicy.REORDER);
            group.setTabClosingPolicy(TabPane.TabClosingPolicy.SELECTED_TAB);
            group.getSelectionModel().selectedItemProperty().subscribe((_, _) -> update(group));
            group.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> update(group));
            group.addEventFilter(MouseEvent.MOUSE_CLICKED, event -> {
                if (event.getClickCount() == 2
                        && group.lookup(".tab-header-area") instanceof Region header
                        && event.getY() < header.getHeight()) {
                    onMaximise.run();
                }
            });
        }
    }

    Node root() {
        return root;
    }

    public ReadOnlyObjectProperty<@Nullable OpenPage> active() {
        return active;
    }

    public void show(OpenRecording open, Page kind) {
        open(open, List.of(kind));
        Platform.runLater(() -> Optional.ofNullable(active.get())
                .map(page -> page.view().root().lookup(".chart-pane"))
                .ifPresent(Node::requestFocus));
    }

    /** Adds the tabs that are missing, and selects the first. */
    void open(OpenRecording open, List<Page> kinds) {
        TabPane group = tabs().filter(tab -> page(tab).open.equals(open))
                .findFirst()
                .or(this::activeTab)
                .map(Tab::getTabPane)
                .orElse(groups.getFirst());
        arranging = true;
        for (Page kind : kinds) {
            if (find(new OpenPage(open, kind)).isEmpty()) {
                Tab tab = new Tab();
                tab.setUserData(new OpenPage(open, kind));
                tab.setId("tab-" + kind.id());
                tab.setGraphic(kind.icon().node());
                tab.setTooltip(new Tooltip(open.toString()));
                tab.setOnClosed(_ -> update(group));
                tab.setContextMenu(new ContextMenu(
                        Controls.item("Move to the Other Side", () -> moveAcross(tab)),
                        Controls.item("Close", () -> remove(List.of(tab)))));
                group.getTabs().add(tab);
            }
        }
        select(find(new OpenPage(open, kinds.getFirst())).orElseThrow());
    }

    public void moveActiveAcross() {
        activeTab().ifPresent(this::moveAcross);
    }

    public void closeActive() {
        remove(activeTab().stream().toList());
    }

    public void selectNeighbour(int step) {
        List<Tab> all = tabs().toList();
        activeTab().ifPresent(tab -> select(all.get(Math.floorMod(all.indexOf(tab) + step, all.size()))));
    }

    public void unsplit() {
        List.copyOf(groups.getLast().getTabs()).forEach(this::moveAcross);
    }

    void closeAll(OpenRecording open) {
        remove(tabs().filter(tab -> page(tab).open.equals(open)).toList());
    }

    private void moveAcross(Tab tab) {
        arranging = true;
        TabPane other = groups.get(1 - groups.indexOf(tab.getTabPane()));
        tab.getTabPane().getTabs().remove(tab);
        other.getTabs().add(tab);
        select(tab);
    }

    private void remove(List<Tab> tabs) {
        arranging = true;
        groups.forEach(group -> group.getTabs().removeAll(tabs));
        tabs.forEach(tab -> {
            tab.setContent(null);
            tab.setUserData(null);
        });
        arranging = false;
        update(activeTab().map(Tab::getTabPane).orElse(groups.getFirst()));
    }

    private void select(Tab tab) {
        tab.getTabPane().getSelectionModel().select(tab);
        arranging = false;
        update(tab.getTabPane());
    }

    /** Views are made when their tab first comes to the front. */
    private void update(TabPane preferred) {
        if (arranging) {
            return;
        }
        List<TabPane> used =
                groups.stream().filter(group -> !group.getTabs().isEmpty()).toList();
        if (!used.equals(root.getItems())) {
            root.getItems().setAll(used);
        }
        boolean several = tabs().map(tab -> page(tab).open).distinct().count() > 1;
        tabs().forEach(tab -> tab.setText(page(tab).kind.title()
                + (several ? " · " + Typeface.elide(page(tab).open.toString(), 13, false, 90) : "")));
        List<Tab> front = Stream.concat(Stream.of(preferred), used.stream())
                .map(group -> group.getSelectionModel().getSelectedItem())
                .filter(tab -> tab != null && tab.getUserData() != null && tabs().anyMatch(tab::equals))
                .toList();
        showing.forEach(page -> page.view().setShowing(false));
        showing.clear();
        for (Tab tab : front) {
            tab.setContent(page(tab).view().root());
            showing.add(page(tab));
            page(tab).view().setShowing(true);
        }
        active.set(front.isEmpty() ? null : page(front.getFirst()));
    }

    private Optional<Tab> activeTab() {
        return Optional.ofNullable(active.get()).flatMap(this::find);
    }

    private Optional<Tab> find(OpenPage page) {
        return tabs().filter(tab -> page.equals(tab.getUserData())).findFirst();
    }

    private Stream<Tab> tabs() {
        return groups.stream().flatMap(group -> group.getTabs().stream());
    }

    private static OpenPage page(Tab tab) {
        return (OpenPage) tab.getUserData();
    }
}
