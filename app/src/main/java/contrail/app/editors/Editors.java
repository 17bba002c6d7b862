package contrail.app.editors;

import static java.util.Objects.requireNonNull;

import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.model.Scope;
import contrail.views.draw.Typeface;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.pages.Pages;
import contrail.views.selection.Selection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The tabs in the middle, in one group or two, side by side or one above the other. While a recording is open there is a tab: when the last one
 * goes, an Overview takes its place.
 */
public final class Editors {
    /** What a tab shows. */
    public record OpenPage(OpenRecording open, Page page) {}

    private static final double WIDEST_NAME = 90;

    private final Recordings recordings;
    private final Function<OpenRecording, ViewContext> contexts;
    private final Map<OpenRecording, RecordingViews> views = new HashMap<>();

    private final SplitPane root = new SplitPane();
    private final List<TabPane> groups = List.of(new TabPane(), new TabPane());
    private final ObjectProperty<@Nullable OpenPage> active = new SimpleObjectProperty<>();
    private final ObservableValue<OpenRecording> activeRecording =
            active.map(shown -> requireNonNull(shown).open());
    private final Set<View> showing = new HashSet<>();
    private final PreviewTab preview = new PreviewTab();
    private final BooleanProperty nothingToClose = new SimpleBooleanProperty(true);
    private boolean arranging;

    /** The function makes what the views of one recording are given. */
    public Editors(Recordings recordings, Function<OpenRecording, ViewContext> contexts) {
        this.recordings = recordings;
        this.contexts = contexts;
        recordings.all().subscribe(this::followRecordings);
        for (TabPane group : groups) {
            group.getStyleClass().add("editors");
            group.setAccessibleText("Views");
            group.setMinSize(0, 0);
            group.setTabDragPolicy(TabPane.TabDragPolicy.REORDER);
            group.setTabClosingPolicy(TabPane.TabClosingPolicy.SELECTED_TAB);
            group.getSelectionModel().selectedItemProperty().subscribe((_, _) -> update(group));
            group.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> update(group));
            group.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> closeOnMiddleClick(group, event));
            preview.watch(group);
        }
    }

    /** A double click on the preview tab keeps that tab, and does not run the action. */
    public void onHeaderDoubleClick(Runnable action) {
        for (TabPane group : groups) {
            group.addEventFilter(MouseEvent.MOUSE_CLICKED, event -> {
                if (event.getClickCount() == 2
                        && event.getButton() == MouseButton.PRIMARY
                        && group.lookup(".tab-header-area") instanceof Region header
                        && event.getY() < header.getHeight()) {
                    Tab front = group.getSelectionModel().getSelectedItem();
                    if (preview.is(front)) {
                        preview.keep(front);
                    } else {
                        action.run();
                    }
                }
            });
        }
    }

    public Node root() {
        return root;
    }

    public ReadOnlyObjectProperty<@Nullable OpenPage> active() {
        return active;
    }

    /** The recording of the active tab. It holds null while there is none. */
    public ObservableValue<OpenRecording> activeRecording() {
        return activeRecording;
    }

    /** The selected time and threads of the active tab. It holds null while there is none. */
    public ObservableValue<Scope> activeScope() {
        return activeRecording.flatMap(open -> open.selection().scope());
    }

    /** The baseline of the active tab. It holds null while there is none. */
    public ObservableValue<Scope> activeBaseline() {
        return activeRecording.flatMap(open -> open.session().baseline());
    }

    /** The recording of the active tab at this moment. */
    public Optional<OpenRecording> current() {
        return Optional.ofNullable(active.get()).map(OpenPage::open);
    }

    public RecordingViews views(OpenRecording open) {
        return views.computeIfAbsent(open, _ -> new RecordingViews(contexts.apply(open)));
    }

    public View view(OpenPage shown) {
        return views(shown.open()).page(shown.page());
    }

    /** Brings a page to the front in a tab that stays, and gives it the keyboard. */
    public void show(OpenRecording open, Page page) {
        open(open, page);
        Platform.runLater(
                () -> Optional.ofNullable(active.get()).map(this::view).ifPresent(this::giveKeyboard));
    }

    public void showComparison(OpenRecording open) {
        show(open, Pages.withId(Page.COMPARE));
    }

    /** Takes a step through the history, and brings the page of that place to the front. */
    public void travel(OpenRecording open, Consumer<Selection> step) {
        step.accept(open.selection());
        Pages.find(open.selection().page().get()).ifPresent(page -> preview(open, page));
    }

    /** Makes the baseline the selection and the selection the baseline, and shows the same page of what was the baseline. */
    public void swapSides(OpenRecording open) {
        Page page = requireNonNull(active.get()).page();
        recordings.swapSides(open).ifPresent(other -> show(other, page));
    }

    /** Brings a tab of the recording to the front. If it has none, it gets its Overview. */
    public void bringToFront(OpenRecording open) {
        if (!current().equals(Optional.of(open))) {
            tabsOf(open).findFirst().ifPresentOrElse(this::select, () -> open(open, Pages.openingOf(open.recording())));
        }
    }

    /** Brings a page to the front. Unless it has a tab already, it takes the place of the page that was previewed before. */
    public void preview(OpenRecording open, Page page) {
        OpenPage shown = new OpenPage(open, page);
        if (find(shown).orElse(null) instanceof Tab existing) {
            select(existing);
            return;
        }
        arranging = true;
        Tab tab = newTab(shown);
        if (preview.tab().orElse(null) instanceof Tab earlier) {
            List<Tab> row = earlier.getTabPane().getTabs();
            row.add(row.indexOf(earlier), tab);
            discard(List.of(earlier));
        } else {
            groupFor(open).getTabs().add(tab);
        }
        preview.set(tab);
        select(tab);
    }

    /** Brings a page to the front, in a tab that stays. */
    private void open(OpenRecording open, Page page) {
        OpenPage shown = new OpenPage(open, page);
        arranging = true;
        if (find(shown).isEmpty()) {
            groupFor(open).getTabs().add(newTab(shown));
        }
        Tab tab = find(shown).orElseThrow();
        preview.keep(tab);
        select(tab);
    }

    private TabPane groupFor(OpenRecording open) {
        return tabsOf(open).findFirst().map(Tab::getTabPane).orElseGet(this::activeGroup);
    }

    /** True while there is no tab, or only an Overview, which would take its own place. */
    public ObservableValue<Boolean> nothingToClose() {
        return nothingToClose;
    }

    public void closeOthers() {
        activeTab().ifPresent(this::closeAllBut);
    }

    /** Horizontal puts the two groups side by side. */
    public void moveActiveAcross(Orientation split) {
        activeTab().ifPresent(tab -> moveAcross(tab, split));
    }

    public void closeActive() {
        activeTab().ifPresent(this::close);
    }

    public void selectNeighbour(int step) {
        List<Tab> all = tabs().toList();
        activeTab().ifPresent(tab -> select(all.get(Math.floorMod(all.indexOf(tab) + step, all.size()))));
    }

    public void unsplit() {
        List.copyOf(groups.getLast().getTabs()).forEach(this::moveAcross);
    }

    private Tab newTab(OpenPage shown) {
        Tab tab = new Tab();
        tab.setUserData(shown);
        tab.setId("tab-" + shown.page().id());
        tab.setGraphic(shown.page().icon().node());
        tab.setTooltip(new Tooltip());

        tab.setOnCloseRequest(request -> {
            request.consume();
            close(tab);
        });
        Action close = new Action("Close", _ -> close(tab));
        close.disabledProperty().bind(tab.closableProperty().not());
        tab.setContextMenu(ActionUtils.createContextMenu(List.of(
                new Action("Move to the Other Side", _ -> moveAcross(tab, Orientation.HORIZONTAL)),
                new Action("Move Below or Above", _ -> moveAcross(tab, Orientation.VERTICAL)),
                close,
                new Action("Close Other Tabs", _ -> closeAllBut(tab)))));
        return tab;
    }

    /** Drops the tabs and views of recordings that were closed, and follows new names. */
    private void followRecordings() {
        Set<OpenRecording> closed = new HashSet<>(views.keySet());
        closed.removeIf(recordings.all()::contains);
        List<Tab> stale = tabs().filter(
                        tab -> !recordings.all().contains(shownIn(tab).open()))
                .toList();
        if (!stale.isEmpty()) {
            remove(stale);
            if (tabs().findAny().isEmpty() && !recordings.all().isEmpty()) {
                bringToFront(recordings.all().getFirst());
            }
        }
        closed.forEach(open -> requireNonNull(views.remove(open)).close());
        nameTabs();
    }

    /** Tabs name their recording when there are tabs of several. */
    private void nameTabs() {
        boolean several = tabs().map(tab -> shownIn(tab).open()).distinct().count() > 1;
        tabs().forEach(tab -> {
            OpenPage shown = shownIn(tab);
            String name = shown.open().name().get();
            tab.setText(shown.page().title() + (several ? " · " + Typeface.elide(name, 13, false, WIDEST_NAME) : ""));
            tab.getTooltip().setText(name);
        });
    }

    /** A split that is there, but the other way round, is only turned. */
    private void moveAcross(Tab tab, Orientation split) {
        boolean onlyTurns = root.getItems().size() > 1 && root.getOrientation() != split;
        root.setOrientation(split);
        if (!onlyTurns) {
            moveAcross(tab);
        }
    }

    private void moveAcross(Tab tab) {
        arranging = true;
        preview.keep(tab);
        TabPane other = groups.get(1 - groups.indexOf(tab.getTabPane()));
        tab.getTabPane().getTabs().remove(tab);
        other.getTabs().add(tab);
        select(tab);
    }

    private void giveKeyboard(View view) {
        // A tab that was just added has no nodes to look up until it is styled.
        root.applyCss();
        view.takeKeyboard();
    }

    private void close(Tab tab) {
        if (!tab.isClosable()) {
            return;
        }
        if (tabs().count() == 1) {
            open(shownIn(tab).open(), Pages.first());
        }
        remove(List.of(tab));
    }

    /** The toolkit does this only for the tab that shows its close button. */
    private void closeOnMiddleClick(TabPane group, MouseEvent event) {
        if (event.getButton() != MouseButton.MIDDLE || !(event.getTarget() instanceof Node target)) {
            return;
        }
        for (Node node = target; node != null; node = node.getParent()) {
            if (node.getProperties().get(Tab.class) instanceof Tab tab && group.equals(tab.getTabPane())) {
                event.consume();
                close(tab);
                return;
            }
        }
    }

    private void closeAllBut(Tab kept) {
        preview.keep(kept);
        remove(tabs().filter(tab -> !tab.equals(kept)).toList());
    }

    private void remove(List<Tab> tabs) {
        arranging = true;
        discard(tabs);
        arranging = false;
        update(activeGroup());
    }

    /** The toolkit may hold on to a tab, which therefore lets go of its recording. */
    private void discard(List<Tab> tabs) {
        groups.forEach(group -> group.getTabs().removeAll(tabs));
        for (Tab tab : tabs) {
            preview.keep(tab);
            tab.setContent(null);
            tab.setUserData(null);
        }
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
        nameTabs();
        nothingToClose.set(tabs().count() <= 1
                && tabs().allMatch(tab -> shownIn(tab).page().equals(Pages.first())));
        tabs().forEach(tab -> tab.setClosable(!nothingToClose.get()));
        List<Tab> front = Stream.concat(Stream.of(preferred), used.stream())
                .map(group -> group.getSelectionModel().getSelectedItem())
                .filter(tab -> tab != null && tab.getUserData() != null && tabs().anyMatch(tab::equals))
                .toList();
        showing.forEach(view -> view.setShowing(false));
        showing.clear();
        for (Tab tab : front) {
            View view = view(shownIn(tab));
            tab.setContent(view.root());
            showing.add(view);
            view.setShowing(true);
        }
        OpenPage first = front.isEmpty() ? null : shownIn(front.getFirst());
        active.set(first);
        if (first != null) {
            first.open().selection().turnedTo(first.page().id());
        }
    }

    private TabPane activeGroup() {
        return activeTab().map(Tab::getTabPane).orElse(groups.getFirst());
    }

    private Stream<Tab> tabsOf(OpenRecording open) {
        return tabs().filter(tab -> shownIn(tab).open().equals(open));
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

    private static OpenPage shownIn(Tab tab) {
        return (OpenPage) tab.getUserData();
    }
}
