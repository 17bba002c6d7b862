package contrail.app.workbench;

import static java.util.Objects.requireNonNull;

import contrail.icons.Icon;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The panes around the editors. Each side shows one tool or collapses to its stripe, and keeps its size. */
public final class ToolWindows {
    private final Workbench workbench;
    private final Map<Side, Dock> docks = new EnumMap<>(Side.class);
    private final Map<Tool, ToggleButton> buttons = new EnumMap<>(Tool.class);
    private final Map<Tool, Node> shared = new EnumMap<>(Tool.class);
    private final BorderPane root = new BorderPane();
    private final BorderPane inner = new BorderPane();
    private boolean maximised;

    ToolWindows(Workbench workbench, Node centre) {
        this.workbench = workbench;
        shared.put(Tool.RECORDINGS, new RecordingsTree(workbench).root());
        shared.put(Tool.PROBLEMS, new ProblemsPane(workbench.recordings()).root());
        docks.put(Side.LEFT, new Dock(Side.LEFT, Tool.RECORDINGS, 190));
        docks.put(Side.RIGHT, new Dock(Side.RIGHT, Tool.DETAILS, 290));
        docks.put(Side.BOTTOM, new Dock(Side.BOTTOM, null, 240));
        for (Tool tool : Tool.values()) {
            ToggleButton button =
                    Controls.styled(new ToggleButton(null, tool.icon().node()), "tool");
            button.setId("tool-" + tool.name().toLowerCase(Locale.ROOT));
            button.setAccessibleText(tool.label());
            button.setTooltip(new Tooltip(tool.label() + " (Alt+" + (tool.ordinal() + 1) + ")"));
            button.setOnAction(_ -> toggle(tool));
            buttons.put(tool, button);
        }
        Region gap = new Region();
        VBox.setVgrow(gap, Priority.ALWAYS);
        root.setLeft(Controls.styled(
                new VBox(
                        buttons.get(Tool.RECORDINGS),
                        gap,
                        buttons.get(Tool.FINDINGS),
                        buttons.get(Tool.EVENTS),
                        buttons.get(Tool.PROBLEMS)),
                "stripe",
                "left"));
        root.setRight(Controls.styled(new VBox(buttons.get(Tool.DETAILS)), "stripe", "right"));
        root.setCenter(inner);
        inner.setCenter(centre);
        inner.setMinSize(0, 0);
        root.setMinSize(0, 0);
        workbench.editors().active().map(page -> requireNonNull(page).open()).subscribe(_ -> update());
        workbench.recordings().all().subscribe(this::update);
    }

    Node root() {
        return root;
    }

    public void show(Tool tool) {
        maximised = false;
        dock(tool.side()).choose(tool);
        dock(tool.side()).body.requestFocus();
        Optional.ofNullable(dock(tool.side()).body.lookup(".tree-view")).ifPresent(Node::requestFocus);
    }

    public void toggle(Tool tool) {
        if (dock(tool.side()).shown() == tool) {
            dock(tool.side()).choose(null);
        } else {
            show(tool);
        }
    }

    public void toggleMaximised() {
        maximised = !maximised;
        update();
    }

    public void reset() {
        maximised = false;
        docks.values().forEach(dock -> {
            dock.resize(dock.usualSize);
            dock.choose(dock.usualTool);
        });
    }

    private Dock dock(Side side) {
        return requireNonNull(docks.get(side));
    }

    private void update() {
        inner.setLeft(dock(Side.LEFT).fill());
        inner.setRight(dock(Side.RIGHT).fill());
        inner.setBottom(dock(Side.BOTTOM).fill());
        buttons.forEach((tool, button) -> button.setSelected(dock(tool.side()).shown() == tool));
    }

    /** One side. It is sized in pixels, so that it stays put when the window or another side changes. */
    private final class Dock {
        private final Side side;
        private final @Nullable Tool usualTool;
        private final double usualSize;
        private final String key;
        private final Label title = Controls.label("", "tool-title");
        private final BorderPane body = Controls.styled(new BorderPane(), "tool-window");
        private final BorderPane frame = new BorderPane(body);
        private @Nullable View view;

        Dock(Side side, @Nullable Tool usualTool, double usualSize) {
            this.side = side;
            this.usualTool = usualTool;
            this.usualSize = usualSize;
            key = "layout." + side.name().toLowerCase(Locale.ROOT);
            body.setTop(Controls.bar(title, Controls.spacer(), Controls.button(Icon.HIDE, "Hide", () -> choose(null))));
            body.setMinSize(0, 0);
            frame.setMinSize(0, 0);
            Region handle = Controls.styled(new Region(), "handle", side.name().toLowerCase(Locale.ROOT));
            handle.setOnMouseDragged(event -> {
                Point2D at = inner.sceneToLocal(event.getSceneX(), event.getSceneY());
                resize(Math.max(
                        100,
                        Math.min(
                                (side == Side.BOTTOM ? inner.getHeight() : inner.getWidth()) * 0.7,
                                side == Side.LEFT
                                        ? at.getX()
                                        : side == Side.RIGHT
                                                ? inner.getWidth() - at.getX()
                                                : inner.getHeight() - at.getY())));
            });
            switch (side) {
                case LEFT -> frame.setRight(handle);
                case RIGHT -> frame.setLeft(handle);
                default -> frame.setTop(handle);
            }
            resize(workbench.settings().number(key + ".size", usualSize, 100, 3000));
        }

        /** Tools that follow a recording stay away while there is none. */
        @Nullable
        Tool shown() {
            String name = workbench.settings().text(key, usualTool == null ? "" : usualTool.name());
            return Arrays.stream(Tool.values())
                    .filter(tool ->
                            !maximised && tool.side() == side && tool.name().equalsIgnoreCase(name))
                    .filter(tool -> tool == Tool.PROBLEMS
                            || (tool == Tool.RECORDINGS
                                    ? !workbench.recordings().all().isEmpty()
                                    : workbench.current().isPresent()))
                    .findFirst()
                    .orElse(null);
        }

        void choose(@Nullable Tool tool) {
            workbench.settings().set(key, tool == null ? "" : tool.name().toLowerCase(Locale.ROOT));
            update();
        }

        void resize(double size) {
            workbench.settings().set(key + ".size", Math.round(size));
            frame.setPrefSize(Math.rint(size), Math.rint(size));
        }

        @Nullable
        Node fill() {
            Tool tool = shown();
            if (view != null) {
                view.setShowing(false);
            }
            view = tool == null || shared.containsKey(tool)
                    ? null
                    : workbench.current().orElseThrow().view(tool);
            body.setCenter(view != null ? view.root() : tool == null ? null : shared.get(tool));
            if (view != null) {
                view.setShowing(true);
            }
            title.setText(tool == null ? "" : tool.label());
            return tool == null ? null : frame;
        }
    }
}
