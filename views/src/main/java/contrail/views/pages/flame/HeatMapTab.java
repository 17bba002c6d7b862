package contrail.views.pages.flame;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.topics.stacks.HeatGrid;
import contrail.model.topics.stacks.HeatMap;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.Box;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ViewContext;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The heat map of a measure for the selected threads, over the time that charts show. A drag selects a range. */
final class HeatMapTab extends StackTab {
    private static final double NARROWEST_COLUMN = 4;
    private static final double LOWEST_ROW = 3;
    private static final int NO_CELL = -1;

    private final ChartPane pane = chartPane("Heat map");
    private final Background.Latest counting = job("");
    private @Nullable HeatMap map;
    private int pressedCell = NO_CELL;

    HeatMapTab(ViewContext context, StackState state) {
        super("Heat map", context, state);
        root().setCenter(pane);
        pane.addEventHandler(MouseEvent.MOUSE_PRESSED, this::press);
        pane.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::drag);
        pane.addEventHandler(MouseEvent.MOUSE_RELEASED, _ -> release());
        pane.setOnContextMenuRequested(this::showMenu);
        followStacks(this::count, selection().view(), context.display(), pane.layoutBoundsProperty());
        follow(this::draw, selection().scope(), selection().dragged());
    }

    @Override
    protected void forget() {
        map = null;
        pressedCell = NO_CELL;
    }

    private void count(Stacks stacks) {
        Scope scope = stacks.scope();
        Measure chosen = stacks.query().measure();
        Box plot = HeatChart.plot(pane.box());
        long zero = context().display().getValue().clockTime()
                ? 0
                : scope.recording().span().startNanos();
        HeatGrid grid = HeatGrid.over(selection().view().get(), zero, (int) (plot.width() / NARROWEST_COLUMN), (int)
                (plot.height() / LOWEST_ROW));
        counting.start(() -> HeatMap.of(scope, chosen, grid), counted -> {
            map = counted;
            draw();
        });
    }

    private void draw() {
        if (map != null) {
            pane.show(new HeatChart(selection().marked(), map));
        }
    }

    private void press(MouseEvent event) {
        Point2D at = pane.point(event.getX(), event.getY());
        boolean onCell =
                event.isPrimaryButtonDown() && HeatChart.plot(pane.box()).contains(at.getX(), at.getY());
        pressedCell = onCell && map != null ? cellAt(map, event) : NO_CELL;
    }

    private void drag(MouseEvent event) {
        if (map != null && pressedCell != NO_CELL && !event.isStillSincePress()) {
            TimeRange cells = map.grid().between(pressedCell, cellAt(map, event));
            TimeRange span = context().recording().span();
            selection().dragged().set(span.clamp(cells));
        }
    }

    private void release() {
        TimeRange range = selection().dragged().get();
        if (pressedCell != NO_CELL && !range.equals(TimeRange.ALWAYS)) {
            if (range.lengthNanos() > 0) {
                selection().select(context().scope().with(range));
            }
            selection().dragged().set(TimeRange.ALWAYS);
        }
        pressedCell = NO_CELL;
    }

    private int cellAt(HeatMap shown, MouseEvent event) {
        Point2D at = pane.point(event.getX(), event.getY());
        return new HeatChart(context().scope(), shown).cellAt(pane.box(), at.getX(), at.getY());
    }

    private void showMenu(ContextMenuEvent event) {
        ViewContext.Host host = context().host();
        ContextMenu menu = new ContextMenu(
                Controls.item(
                        "Zoom to the selection",
                        () -> selection().reveal(context().scope().recordedRange())),
                Controls.item("Show all time", selection()::showAll),
                Controls.item("Clear the selection", selection()::clear),
                new SeparatorMenuItem(),
                Controls.item("Copy image", () -> chart().ifPresent(host::copyChart)),
                Controls.item("Save image…", () -> chart().ifPresent(host::saveChart)));
        menu.show(pane.getScene().getWindow(), event.getScreenX(), event.getScreenY());
        event.consume();
    }
}
