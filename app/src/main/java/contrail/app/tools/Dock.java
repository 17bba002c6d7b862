package contrail.app.tools;

import static java.util.Objects.requireNonNullElse;

import contrail.app.settings.Settings;
import contrail.icons.Icon;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** One side of the window. It is sized in pixels, so that it stays put when the window or another side changes. */
final class Dock {
    private static final double SMALLEST_SIZE = 100;
    private static final double LARGEST_SIZE = 3000;
    private static final double LARGEST_SHARE = 0.7;

    private final Side side;
    private final @Nullable Tool usualTool;
    private final double usualSize;
    private final Settings settings;
    private final String key;
    private final Label title = Controls.label("", "tool-title");
    private final BorderPane body = Controls.styled(new BorderPane(), "tool-window");
    private final BorderPane frame = new BorderPane(body);
    private @Nullable View view;

    Dock(Side side, @Nullable Tool usualTool, double usualSize, Settings settings, Runnable onHidden) {
        this.side = side;
        this.usualTool = usualTool;
        this.usualSize = usualSize;
        this.settings = settings;
        String sideName = side.name().toLowerCase(Locale.ROOT);
        key = "layout." + sideName;
        Button hide = Controls.button(Icon.HIDE, "Hide", () -> {
            choose(null);
            onHidden.run();
        });
        body.setTop(Controls.bar(title, Controls.spacer(), hide));
        body.setMinSize(0, 0);
        frame.setMinSize(0, 0);
        Region handle = Controls.styled(new Region(), "handle", sideName);
        handle.setOnMouseDragged(this::followDrag);
        switch (side) {
            case LEFT -> frame.setRight(handle);
            case RIGHT -> frame.setLeft(handle);
            default -> frame.setTop(handle);
        }
        resize(settings.number(key + ".size", usualSize, SMALLEST_SIZE, LARGEST_SIZE));
    }

    /** The tool that the user wants here, whether or not it has anything to show. */
    Optional<Tool> chosen() {
        String name = settings.text(key, usualTool == null ? "" : usualTool.name());
        return Arrays.stream(Tool.values())
                .filter(tool -> tool.side() == side && tool.name().equalsIgnoreCase(name))
                .findFirst();
    }

    void choose(@Nullable Tool tool) {
        settings.set(key, tool == null ? "" : tool.name().toLowerCase(Locale.ROOT));
    }

    void reset() {
        resize(usualSize);
        choose(usualTool);
    }

    void requestFocus() {
        // A control that has never shown has no children until it is styled.
        body.applyCss();
        Node entry = requireNonNullElse(body.lookup("#conclusion"), body);
        requireNonNullElse(body.lookup(".tree-view"), entry).requestFocus();
    }

    /** Returns the node to put at this side. */
    Node fill(Tool tool, Node content) {
        releaseView();
        title.setText(tool.label());
        body.setCenter(content);
        return frame;
    }

    Node fill(Tool tool, View content) {
        fill(tool, content.root());
        view = content;
        content.setShowing(true);
        return frame;
    }

    void empty() {
        releaseView();
        body.setCenter(null);
    }

    private void releaseView() {
        if (view != null) {
            view.setShowing(false);
            view = null;
        }
    }

    private void followDrag(MouseEvent event) {
        Bounds area = frame.getParent().getLayoutBounds();
        Point2D pointer = frame.getParent().sceneToLocal(event.getSceneX(), event.getSceneY());
        double wanted = switch (side) {
            case LEFT -> pointer.getX();
            case RIGHT -> area.getWidth() - pointer.getX();
            default -> area.getHeight() - pointer.getY();
        };
        double room = side == Side.BOTTOM ? area.getHeight() : area.getWidth();
        resize(Math.max(SMALLEST_SIZE, Math.min(room * LARGEST_SHARE, wanted)));
    }

    private void resize(double size) {
        settings.set(key + ".size", Math.round(size));
        frame.setPrefSize(Math.rint(size), Math.rint(size));
    }
}
