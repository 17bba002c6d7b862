package contrail.views.pages.dumps;

import contrail.model.TimeRange;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import contrail.views.kit.ChartPane;
import contrail.views.kit.RowScroller;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The grid of threads by dump. A click focuses a cell, and a drag across dumps selects their time. */
final class DumpGrid extends View {
    private final ChartPane pane = chartPane("Dump grid");
    private final RowScroller scroller = new RowScroller(pane, DumpGridChart.ROW_HEIGHT);
    private @Nullable GridRows rows;
    private int shownDump;
    private @Nullable Long dragStartNanos;

    DumpGrid(ViewContext context) {
        super(context);

        root().setCenter(scroller.over(pane));
        pane.addEventHandler(
                MouseEvent.MOUSE_PRESSED, event -> dragStartNanos = event.isPrimaryButtonDown() ? timeAt(event) : null);
        pane.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::drag);
        pane.addEventHandler(MouseEvent.MOUSE_RELEASED, _ -> endDrag());
        follow(this::fitScroller, pane.heightProperty(), context.display());
        follow(this::revealFocus, selection().focus());
        follow(
                this::draw,
                scroller.valueProperty(),
                selection().focus(),
                selection().dragged());
    }

    void show(GridRows shown, int dump) {
        rows = shown;
        shownDump = dump;
        fitScroller();
        draw();
    }

    /** Without the marks, which mean nothing outside the window. */
    @Override
    public Optional<Chart> chart() {
        return Optional.ofNullable(rows)
                .map(shown -> new DumpGridChart(shown, scroller.firstRow(), null, TimeRange.ALWAYS));
    }

    @Override
    protected void forget() {
        rows = null;
    }

    private void draw() {
        if (rows != null) {
            List<Integer> threads =
                    selection().focus().get() instanceof Focus.Dumped dumped ? dumped.threads() : List.of();
            pane.show(new DumpGridChart(
                    rows,
                    scroller.firstRow(),
                    new Focus.Dumped(shownDump, threads),
                    selection().dragged().get()));
        }
    }

    private void fitScroller() {
        if (rows != null) {
            scroller.fit(rows.threads().size(), visibleRows());
        }
    }

    private void revealFocus() {
        if (rows == null
                || isRepeat()
                || !(selection().focus().get() instanceof Focus.Dumped dumped)
                || dumped.threads().isEmpty()) {
            return;
        }
        int row = rows.threads().indexOf(dumped.threads().getFirst());
        if (row >= 0 && (row < scroller.firstRow() || row >= scroller.firstRow() + visibleRows())) {
            scroller.setValue(Math.min(row, scroller.getMax()));
        }
    }

    private void drag(MouseEvent event) {
        Long nanos = timeAt(event);
        if (dragStartNanos != null && nanos != null) {
            TimeRange range = TimeRange.between(dragStartNanos, nanos);
            selection().dragged().set(range.lengthNanos() == 0 ? TimeRange.ALWAYS : range);
        }
    }

    private void endDrag() {
        TimeRange range = selection().dragged().get();
        dragStartNanos = null;
        selection().dragged().set(TimeRange.ALWAYS);
        if (!range.equals(TimeRange.ALWAYS)) {
            selection().select(context().scope().with(range));
        }
    }

    /** The time of the dump in whose column the pointer is. The header answers for every row. */
    private @Nullable Long timeAt(MouseEvent event) {
        double x = pane.point(event.getX(), event.getY()).getX();
        return pane.drawing()
                .map(drawing -> drawing.hit(x, Drawing.LEGEND_HEIGHT + 1))
                .map(hit -> hit.subject() instanceof Focus.Dumped dumped ? dumped : null)
                .map(dumped ->
                        context().recording().facts().dumps().get(dumped.dump()).timeNanos())
                .orElse(null);
    }

    private int visibleRows() {
        return DumpGridChart.rowsIn(pane.box().height());
    }
}
