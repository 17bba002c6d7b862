package contrail.views.kit;

import static java.util.Objects.requireNonNullElse;

import contrail.model.TimeRange;
import contrail.views.draw.Box;
import contrail.views.draw.CanvasSurface;
import contrail.views.draw.Chart;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Shows a chart. One frame at a time is drawn in the background, and requests that come meanwhile become one. */
public final class ChartPane extends Region {
    private static final double WIDEST_TOOLTIP = 560;

    private final Canvas canvas = new Canvas();
    private final Label tooltip = new Label();
    private final Region crosshair = new Region();
    private final Region focusRing = Controls.styled(new Region(), "focus-ring");
    private final ObservableValue<DisplayOptions> display;
    private final Background background;
    private final Freshness freshness = new Freshness(this::clear);
    private @Nullable Chart chart;
    private @Nullable Drawing drawing;
    private Background.@Nullable Work work;
    /** Whether another frame was asked for while one was being drawn. */
    private boolean stale;

    private boolean crosshairWanted;

    /** The width of the chart's labels, or NaN if it is the usual one. */
    private double gutter = Double.NaN;

    /** The last move of the pointer, while its tooltip may show. */
    private @Nullable MouseEvent lastMove;

    ChartPane(String name, ObservableValue<DisplayOptions> display, Background background) {
        this.display = display;
        this.background = background;
        getStyleClass().add("chart-pane");
        setAccessibleText(name);
        setId(name.toLowerCase(Locale.ROOT).replace(' ', '-'));
        setFocusTraversable(true);
        setMinSize(0, 0);
        setPrefSize(600, 300);
        tooltip.getStyleClass().add("chart-tooltip");
        crosshair.getStyleClass().add("crosshair");
        for (Node child : List.of(canvas, crosshair, focusRing, tooltip)) {
            child.setManaged(false);
            child.setMouseTransparent(true);
            getChildren().add(child);
        }
        hidePointer();
        layoutBoundsProperty().subscribe((_, _) -> {
            focusRing.resize(getWidth(), getHeight());
            redraw();
        });
        addEventHandler(MouseEvent.MOUSE_MOVED, this::hover);
        addEventHandler(MouseEvent.MOUSE_EXITED, _ -> hidePointer());
        addEventHandler(ScrollEvent.SCROLL, _ -> hidePointer());
        addEventHandler(KeyEvent.KEY_PRESSED, _ -> hidePointer());
        addEventHandler(MouseEvent.MOUSE_PRESSED, event -> {
            hidePointer();
            requestFocus();
            // The tab pane around would take the focus for itself.
            event.consume();
        });
    }

    public void show(Chart newChart) {
        chart = newChart;
        redraw();
    }

    /** Takes the chart off the screen. */
    public void showNothing() {
        stopWork();
        freshness.drop();
    }

    public Optional<Chart> chart() {
        return Optional.ofNullable(chart);
    }

    /** The frame that is on the screen, unless it is of an earlier snapshot. */
    public Optional<Drawing> drawing() {
        return freshness.isOutdated() ? Optional.empty() : Optional.ofNullable(drawing);
    }

    public void showCrosshair() {
        crosshairWanted = true;
    }

    /** For a time chart whose labels have another width than the usual. */
    public void setGutter(double width) {
        gutter = width;
    }

    /** The axis of a time chart in this pane. */
    TimeAxis timeAxis(TimeRange view) {
        return Double.isNaN(gutter) ? TimeAxis.of(view, box()) : TimeAxis.of(view, box(), gutter);
    }

    /** The pane's size in the chart's units. */
    public Box box() {
        return new Box(
                0,
                0,
                Math.floor(getWidth() / display.getValue().scale()),
                Math.floor(getHeight() / display.getValue().scale()));
    }

    public Point2D point(double x, double y) {
        return new Point2D(x, y).multiply(1 / display.getValue().scale());
    }

    public @Nullable Target subjectAt(MouseEvent event) {
        return subjectAt(event.getX(), event.getY());
    }

    /** What lies at a point of the pane. Of an earlier snapshot's frame only the parts without an id count. */
    public @Nullable Target subjectAt(double x, double y) {
        Hit hit = hitAt(x, y);
        Target subject = hit == null ? null : hit.subject();
        boolean hasNoId = subject instanceof Target.Strip || subject instanceof Target.NameEdge;
        return freshness.isOutdated() && !hasNoId ? null : subject;
    }

    /** A click on nothing in particular is about {@link Focus.None}. */
    public void onClick(BiConsumer<Target, MouseEvent> action) {
        addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.isStillSincePress() && event.getButton() == MouseButton.PRIMARY) {
                freshness.whenCurrent(() -> action.accept(requireNonNullElse(subjectAt(event), Focus.none()), event));
            }
        });
    }

    Freshness freshness() {
        return freshness;
    }

    /** Lets go of the chart. Its frame stays on the screen. */
    void stopWork() {
        if (work != null) {
            work.cancel();
        }
        chart = null;
        stale = false;
    }

    private void clear() {
        drawing = null;
        hidePointer();
        wipe();
    }

    private GraphicsContext wipe() {
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        return graphics;
    }

    void redraw() {
        Chart shown = chart;
        DisplayOptions current = display.getValue();
        Box box = box();
        stale = work != null && work.isRunning();
        if (!stale && shown != null && box.width() >= 1 && box.height() >= 1) {
            work = background.startFrame(() -> Drawing.of(shown, current, box.width(), box.height()), this::paint);
        }
    }

    private void paint(Drawing frame) {
        drawing = frame;
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext graphics = wipe();
        graphics.scale(frame.display().scale(), frame.display().scale());
        frame.play(new CanvasSurface(graphics));
        freshness.renew();
        if (lastMove != null) {
            hover(lastMove);
        }
        if (stale) {
            redraw();
        }
    }

    private @Nullable Hit hitAt(double x, double y) {
        Point2D at = point(x, y);
        return drawing == null ? null : drawing.hit(at.getX(), at.getY());
    }

    private void hover(MouseEvent event) {
        lastMove = event;
        Hit hit = hitAt(event.getX(), event.getY());
        crosshair.setVisible(crosshairWanted
                && point(event.getX(), 0).getX()
                        >= timeAxis(new TimeRange(0, 1)).left());
        crosshair.resizeRelocate(
                Math.floor(event.getX()), Drawing.LEGEND_HEIGHT, 1, getHeight() - Drawing.LEGEND_HEIGHT);
        setCursor(cursorFor(hit == null ? null : hit.subject()));
        tooltip.setVisible(hit != null && !hit.tooltip().isEmpty());
        if (hit != null) {
            showTooltip(hit.tooltip(), event);
        }
    }

    private static Cursor cursorFor(@Nullable Target subject) {
        return switch (subject) {
            case null -> Cursor.DEFAULT;
            case Target.NameEdge _ -> Cursor.H_RESIZE;
            default -> Cursor.HAND;
        };
    }

    private void showTooltip(String text, MouseEvent pointer) {
        tooltip.setText(display.getValue().text().shown(text.strip()));
        tooltip.applyCss();
        double width = Math.min(tooltip.prefWidth(-1), Math.min(WIDEST_TOOLTIP, getWidth()));
        double height = tooltip.prefHeight(width);
        // It stands to the right of the pointer and below it, unless there is no room.
        double right = pointer.getX() + 14;
        double below = pointer.getY() + 16;
        double x = right + width < getWidth() ? right : pointer.getX() - 10 - width;
        double y = below + height < getHeight() ? below : pointer.getY() - 8 - height;
        tooltip.resizeRelocate(Math.max(0, x), Math.max(0, y), width, height);
    }

    private void hidePointer() {
        lastMove = null;
        tooltip.setVisible(false);
        crosshair.setVisible(false);
    }
}
