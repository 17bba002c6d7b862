package contrail.views.pages.timeline;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.data.text.Units;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.focus.Target;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.RowScroller;
import contrail.views.kit.TimeGestures;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.selection.Carryover;
import contrail.views.selection.Selection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The timeline with its filter, order and scroll bar. */
public final class TimelineView extends View {
    private final ChartPane pane = chartPane("Thread timeline");
    private final RowScroller scroller = new RowScroller(pane, TimelineChart.ROW_HEIGHT);
    private final NameColumn nameColumn = new NameColumn(pane);
    private final Background.Latest measuring = job("Measuring names");
    private final TextField filter = Controls.search("Filter threads");
    private final ComboBox<Arrangement.Order> order =
            Controls.choice("Order of threads", List.of(Arrangement.Order.values()));
    private final ObjectProperty<Arrangement> arrangement = new SimpleObjectProperty<>(Arrangement.DEFAULT);
    private final Hyperlink unhide = Controls.link("", () -> rearrange(Arrangement::withNoneHidden));
    private final Background.Latest arranging = job("Laying out threads");
    private final FocusNavigator navigator = new FocusNavigator(selection(), job(""));
    private final Set<ThreadState> dimmed = EnumSet.noneOf(ThreadState.class);
    /** Null until the threads of the current snapshot are laid out. */
    private @Nullable LaneRows lanes;
    /** True from a change of the focus until its thread has been scrolled into view. */
    private boolean revealing;

    /** True from a change of the selected threads until those that are folded away have been shown. */
    private boolean unfolding;

    public TimelineView(ViewContext context) {
        super(context);
        Selection selection = selection();
        root().setTop(toolBar());

        root().setCenter(scroller.over(pane));
        TimeGestures.install(pane, selection, this::selectRows);
        pane.onClick(this::click);
        pane.addEventHandler(KeyEvent.KEY_TYPED, this::typed);
        pane.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        filter.textProperty().subscribe((_, text) -> rearrange(old -> old.withFilter(text.strip())));
        order.valueProperty().subscribe((_, chosen) -> rearrange(old -> old.withOrder(chosen)));
        follow(this::layOut, arrangement);
        follow(this::focusChanged, selection.focus());
        follow(this::threadsChanged, selection.scope().map(Scope::threads));
        follow(
                this::draw,
                selection.view(),
                selection.scope(),
                selection.dragged(),
                selection.focus(),
                selection.bookmarks(),
                scroller.valueProperty(),
                nameColumn.width(),
                pane.heightProperty());
    }

    @Override
    protected void carryOver(Carryover carryover) {
        rearrange(old -> old.carriedOver(carryover));
    }

    @Override
    protected void forget() {
        lanes = null;
        navigator.forget();
    }

    private Node toolBar() {
        Selection selection = selection();
        MenuButton laneMenu = new MenuButton(
                "Lanes",
                null,
                Controls.item("Pin or Unpin  (P)", this::pinChosen),
                Controls.item("Hide  (H)", this::hideChosen),
                Controls.item("Open or Close  (Enter)", this::toggleChosen));
        return Controls.bar(
                filter,
                order,
                laneMenu,
                unhide,
                Controls.spacer(),
                Controls.button(Icon.ZOOM_IN, "Zoom in (W)", () -> selection.zoom(2, selection.anchorNanos())),
                Controls.button(Icon.ZOOM_OUT, "Zoom out (S)", () -> selection.zoom(0.5, selection.anchorNanos())),
                Controls.button(Icon.FIT, "Fit the selection (F)", selection::fit),
                Controls.button(Icon.ZOOM_RESET, "Show all (Home)", selection::showAll));
    }

    private void rearrange(UnaryOperator<Arrangement> change) {
        arrangement.set(change.apply(arrangement.get()));
    }

    private void layOut() {
        Arrangement wanted = arrangement.get();
        Recording recording = context().recording();
        unhide.setText("Show " + Units.count(wanted.hidden().size(), "hidden thread"));
        unhide.setVisible(!wanted.hidden().isEmpty());
        arranging.start(() -> new LaneRows(recording, ThreadFilter.ALL, wanted), rows -> {
            lanes = rows;
            draw();
            revealFocus();
            unfoldSelected();
        });
    }

    private void draw() {
        if (lanes != null) {
            Selection selection = selection();
            scroller.fit(lanes.rows().size(), visibleRows());
            pane.show(new TimelineChart(
                    selection.marked(),
                    selection.view().get(),
                    lanes,
                    scroller.firstRow(),
                    selection.focus().get(),
                    Set.copyOf(dimmed),
                    selection.bookmarks().get(),
                    nameColumn.width().get()));
        }
    }

    private void threadsChanged() {
        unfolding |= !isRepeat();
        unfoldSelected();
    }

    /** Opens the fold of quiet threads if a newly selected thread is in it. */
    private void unfoldSelected() {
        if (lanes != null && unfolding && !arranging.isRunning()) {
            unfolding = false;
            if (lanes.foldsAnyOf(context().scope().threads())) {
                rearrange(old -> old.toggling(List.of(LaneRows.QUIET)));
            }
        }
    }

    private void fitNames() {
        if (lanes != null) {
            List<Row> rows = lanes.rows();
            TextOptions options = context().text();
            measuring.start(() -> GutterPainter.fittingWidth(rows, options), nameColumn::resize);
        }
    }

    private void focusChanged() {
        revealing |= !isRepeat();
        revealFocus();
    }

    /** Opens the pool of a newly focused thread, and scrolls to it. Rows that are being laid out are waited for. */
    private void revealFocus() {
        if (lanes == null || !revealing || arranging.isRunning()) {
            return;
        }
        int row = lanes.rowOf(focusedThread());
        if (row >= 0 && lanes.rows().get(row) instanceof Row.Pool pool) {
            rearrange(old -> old.toggling(List.of(pool.key())));
            return;
        }
        revealing = false;
        if (row >= 0 && (row < scroller.firstRow() || row >= scroller.firstRow() + visibleRows())) {
            scroller.setValue(Math.clamp(row - visibleRows() / 3.0, 0, scroller.getMax()));
        }
    }

    private void click(Target subject, MouseEvent event) {
        switch (subject) {
            case Target.Toggle(LaneKey key) -> rearrange(old -> old.toggling(List.of(key)));
            case Target.State(ThreadState state) -> toggleDimmed(state);
            case Target.LaneLabel(ThreadFilter threads) -> selectLane(threads, event.isShortcutDown());
            case Target.NameEdge _ when event.getClickCount() == 2 -> fitNames();
            case Focus _ when event.getClickCount() == 2 -> selection().fit();
            default -> {}
        }
    }

    /** A second click on the selected lane selects all threads again. */
    private void selectLane(ThreadFilter threads, boolean adding) {
        ThreadFilter before = context().scope().threads();
        ThreadFilter now = adding ? ThreadFilter.of(IntStream.concat(threads.chosen(), before.chosen())) : threads;
        selection().select(context().scope().with(now.equals(before) ? ThreadFilter.ALL : now));
    }

    /** A drag that starts above the lanes selects time alone. */
    private void selectRows(double fromY, double toY) {
        double top = TimelineChart.headerHeight(context().recording());
        ThreadFilter threads = ThreadFilter.ALL;
        if (lanes != null && fromY >= top) {
            threads = lanes.threadsOfRows(rowAt(Math.min(fromY, toY) - top), rowAt(Math.max(fromY, toY) - top));
        }
        selection().selectThreads(threads);
    }

    private int rowAt(double belowHeader) {
        return scroller.firstRow() + (int) (Math.max(0, belowHeader) / TimelineChart.ROW_HEIGHT);
    }

    private void pressed(KeyEvent event) {
        KeyCode key = event.getCode();
        if (lanes != null && event.isShiftDown() && (key == KeyCode.UP || key == KeyCode.DOWN)) {
            lanes.neighbourOf(focusedThread(), key == KeyCode.UP ? -1 : 1)
                    .ifPresent(thread -> context().focus(new Focus.OneThread(thread)));
            event.consume();
        }
    }

    private void typed(KeyEvent event) {
        // Ctrl with Alt is AltGr, which many keyboards need for brackets. Either alone belongs to a menu's shortcut.
        boolean isShortcut = event.isAltDown() != event.isControlDown() || event.isMetaDown();
        if (lanes == null || isShortcut) {
            return;
        }
        String character = event.getCharacter();
        switch (character) {
            case "," -> navigator.along(this::threadToStepAlong, -1);
            case "." -> navigator.along(this::threadToStepAlong, 1);
            case "]" -> navigator.toHolder();
            case "[" -> navigator.toWaiter();
            case "1", "2", "3", "4", "5", "6", "7" ->
                toggleDimmed(ThreadState.ALL.get(Integer.parseInt(character) - 1));
            case "p" -> pinChosen();
            case "h" -> hideChosen();
            case "\r" -> toggleChosen();
            default -> {}
        }
    }

    /** The first chosen thread, or else the topmost in view; 0 if there is none. */
    private int threadToStepAlong() {
        List<Integer> chosen = chosenThreads();
        if (!chosen.isEmpty()) {
            return chosen.getFirst();
        }
        List<Row> rows = lanes == null ? List.of() : lanes.rows();
        return rows.isEmpty()
                ? 0
                : rows.get(Math.min(scroller.firstRow(), rows.size() - 1)).threads()[0];
    }

    /** The focused thread, or else the selected ones. */
    private List<Integer> chosenThreads() {
        return focusedThread() != 0
                ? List.of(focusedThread())
                : context().scope().threads().chosen().boxed().toList();
    }

    private int focusedThread() {
        return selection().focus().get().thread();
    }

    private void toggleDimmed(ThreadState state) {
        if (!dimmed.remove(state)) {
            dimmed.add(state);
        }
        draw();
    }

    private void pinChosen() {
        rearrange(old -> old.pinningOrUnpinning(chosenThreads()));
    }

    private void hideChosen() {
        rearrange(old -> old.hiding(chosenThreads()));
        selection().select(context().scope().with(ThreadFilter.ALL));
    }

    private void toggleChosen() {
        List<LaneKey> keys =
                chosenThreads().stream().<LaneKey>map(LaneKey.OneThread::new).toList();
        rearrange(old -> old.toggling(keys));
    }

    private int visibleRows() {
        return TimelineChart.visibleRows(context().recording(), pane.box().height());
    }
}
