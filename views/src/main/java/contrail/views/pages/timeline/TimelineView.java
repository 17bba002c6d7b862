package contrail.views.pages.timeline;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.Units;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.focus.Target;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.TimeGestures;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.selection.Carryover;
import contrail.views.selection.Selection;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The timeline with its filter, order and scroll bar. */
public final class TimelineView extends View {
    private final ChartPane pane = chartPane("Thread timeline");
    private final ScrollBar scroller = Controls.rowScroller(pane, TimelineChart.ROW_HEIGHT);
    private final TextField filter = Controls.search("Filter threads");
    private final ComboBox<Arrangement.Order> order =
            Controls.choice("Order of threads", List.of(Arrangement.Order.values()));
    private final Hyperlink unhide = Controls.link("", this::unhide);
    private final Background.Latest arranging = job("Laying out threads");
    private final FocusNavigator steps = new FocusNavigator(selection());
    private final Set<LaneKey> toggled = new HashSet<>();
    private final Set<Integer> pinned = new HashSet<>();
    private final Set<Integer> hidden = new HashSet<>();
    private final Set<ThreadState> dimmed = EnumSet.noneOf(ThreadState.class);
    private @Nullable LaneRows lanes;
    private boolean revealing;

    public TimelineView(ViewContext context) {
        super(context);
        Selection selection = selection();
        MenuButton threads = new MenuButton(
                "Lanes",
                null,
                Controls.item("Pin or Unpin  (P)", this::pin),
                Controls.item("Hide  (H)", this::hide),
                Controls.item("Open or Close  (Enter)", this::toggleChosen));
        root().setTop(Controls.bar(
                filter,
                order,
                threads,
                unhide,
                Controls.spacer(),
                Controls.button(Icon.ZOOM_IN, "Zoom in (W)", () -> selection.zoom(2, selection.anchorNanos())),
                Controls.button(Icon.ZOOM_OUT, "Zoom out (S)", () -> selection.zoom(0.5, selection.anchorNanos())),
                Controls.button(Icon.FIT, "Fit the selection (F)", selection::fit),
                Controls.button(Icon.ZOOM_RESET, "Show all (Home)", selection::showAll)));
        root().setCenter(pane);
        root().setRight(scroller);
        TimeGestures.install(pane, selection, this::selectRows);
        pane.onClick(this::click);
        pane.addEventHandler(KeyEvent.KEY_TYPED, this::typed);
        pane.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShiftDown() && (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN)) {
                focusNextThread(event.getCode() == KeyCode.UP ? -1 : 1);
                event.consume();
            }
        });
        follow(this::arrange, filter.textProperty(), order.valueProperty());
        follow(
                () -> {
                    revealing = true;
                    reveal();
                },
                selection.focus());
        follow(
                this::draw,
                selection.view(),
                selection.scope(),
                selection.dragged(),
                selection.focus(),
                selection.bookmarks(),
                scroller.valueProperty(),
                pane.heightProperty());
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart();
    }

    @Override
    protected void carryOver(Carryover carryover) {
        for (Set<Integer> threads : List.of(pinned, hidden)) {
            List<Integer> left = carryover
                    .threads(threads.stream().mapToInt(Integer::intValue))
                    .boxed()
                    .toList();
            threads.clear();
            threads.addAll(left);
        }
        List<LaneKey> keys = List.copyOf(toggled);
        toggled.clear();
        for (LaneKey key : keys) {
            if (key instanceof LaneKey.OneThread(int thread)) {
                carryover.thread(thread).ifPresent(id -> toggled.add(new LaneKey.OneThread(id)));
            } else {
                toggled.add(key);
            }
        }
    }

    @Override
    protected void forget() {
        lanes = null;
        steps.forget();
    }

    private void arrange() {
        Arrangement arrangement = new Arrangement(
                filter.getText().strip(),
                order.getValue(),
                Set.copyOf(toggled),
                Set.copyOf(pinned),
                Set.copyOf(hidden));
        unhide.setText("Show " + Units.count(hidden.size(), "hidden thread"));
        unhide.setVisible(!hidden.isEmpty());
        Recording recording = context().recording();
        arranging.start(() -> new LaneRows(recording, ThreadFilter.ALL, arrangement), rows -> {
            lanes = rows;
            draw();
            reveal();
        });
    }

    private void draw() {
        if (lanes != null) {
            Controls.fitScroller(scroller, lanes.rows().size(), visibleRows());
            pane.show(new TimelineChart(
                    selection().marked(),
                    selection().view().get(),
                    lanes,
                    firstRow(),
                    selection().focus().get(),
                    Set.copyOf(dimmed),
                    selection().bookmarks().get()));
        }
    }

    /** Opens the pool of a newly focused thread, and scrolls to it. */
    private void reveal() {
        if (lanes == null || !revealing) {
            return;
        }
        int row = lanes.rowOf(selection().focus().get().thread());
        if (row >= 0 && lanes.rows().get(row).toggle() instanceof LaneKey.Pool pool) {
            toggle(pool);
            return;
        }
        revealing = false;
        if (row >= 0 && (row < firstRow() || row >= firstRow() + visibleRows())) {
            scroller.setValue(Math.clamp(row - visibleRows() / 3.0, 0, scroller.getMax()));
        }
    }

    private void click(Target subject, MouseEvent event) {
        switch (subject) {
            case Target.Toggle(LaneKey key) -> toggle(key);
            case Target.State(ThreadState state) -> mute(state);
            case Target.LaneLabel(ThreadFilter threads) -> {
                ThreadFilter before = context().scope().threads();
                ThreadFilter now = ThreadFilter.of(IntStream.concat(
                        threads.chosen(), event.isShortcutDown() ? before.chosen() : IntStream.empty()));
                selection().select(context().scope().with(now.equals(before) ? ThreadFilter.ALL : now));
            }
            case Focus _ when event.getClickCount() == 2 -> selection().fit();
            default -> {}
        }
    }

    /** Ctrl with Alt is AltGr, which many keyboards need for brackets. Either alone belongs to a menu's shortcut. */
    private void typed(KeyEvent event) {
        int thread = chosen().findFirst()
                .orElse(
                        lanes == null || lanes.rows().isEmpty()
                                ? 0
                                : lanes.rows()
                                        .get(Math.min(firstRow(), lanes.rows().size() - 1))
                                        .threads()[0]);
        switch (lanes == null || event.isAltDown() != event.isControlDown() || event.isMetaDown()
                ? ""
                : event.getCharacter()) {
            case "," -> steps.along(thread, -1);
            case "." -> steps.along(thread, 1);
            case "]" -> steps.toHolder();
            case "[" -> steps.toWaiter();
            case "1", "2", "3", "4", "5", "6", "7" ->
                mute(ThreadState.ALL.get(Integer.parseInt(event.getCharacter()) - 1));
            case "p" -> pin();
            case "h" -> hide();
            case "\r" -> toggleChosen();
            default -> {}
        }
    }

    private void focusNextThread(int direction) {
        List<LaneRows.Row> rows = lanes == null ? List.of() : lanes.rows();
        for (int row = (lanes == null
                                ? 0
                                : lanes.rowOf(selection().focus().get().thread()))
                        + direction;
                row >= 0 && row < rows.size();
                row += direction) {
            if (rows.get(row).level() < 0
                    && !(rows.get(row).isPool() && rows.get(row).open())) {
                context().focus(new Focus.OneThread(rows.get(row).threads()[0]));
                return;
            }
        }
    }

    /** A drag that starts above the lanes selects time alone. */
    private void selectRows(double fromY, double toY) {
        double top = TimelineChart.headerHeight(context().recording().facts());
        List<LaneRows.Row> rows = lanes == null ? List.of() : lanes.rows();
        int first = firstRow() + (int) (Math.max(0, Math.min(fromY, toY) - top) / TimelineChart.ROW_HEIGHT);
        int end =
                Math.min(rows.size(), firstRow() + (int) ((Math.max(fromY, toY) - top) / TimelineChart.ROW_HEIGHT) + 1);
        selection()
                .selectThreads(
                        fromY < top || first >= end
                                ? ThreadFilter.ALL
                                : ThreadFilter.of(rows.subList(first, end).stream()
                                        .flatMapToInt(row -> Arrays.stream(row.threads()))));
    }

    /** The focused thread, or else the selected ones. */
    private IntStream chosen() {
        int focused = selection().focus().get().thread();
        return focused != 0
                ? IntStream.of(focused)
                : context().scope().threads().chosen();
    }

    private void mute(ThreadState state) {
        flip(dimmed, state);
        draw();
    }

    private void pin() {
        chosen().forEach(thread -> flip(pinned, thread));
        arrange();
    }

    private void hide() {
        chosen().forEach(hidden::add);
        selection().select(context().scope().with(ThreadFilter.ALL));
        arrange();
    }

    private void unhide() {
        hidden.clear();
        arrange();
    }

    private void toggleChosen() {
        chosen().forEach(thread -> flip(toggled, new LaneKey.OneThread(thread)));
        arrange();
    }

    private void toggle(LaneKey key) {
        flip(toggled, key);
        arrange();
    }

    private static <T> void flip(Set<T> set, T item) {
        if (!set.remove(item)) {
            set.add(item);
        }
    }

    private int firstRow() {
        return (int) Math.round(scroller.getValue());
    }

    private int visibleRows() {
        return TimelineChart.visibleRows(
                context().recording().facts(), pane.box().height());
    }
}
