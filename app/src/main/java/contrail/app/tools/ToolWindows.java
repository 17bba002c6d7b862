package contrail.app.tools;

import static java.util.Objects.requireNonNull;

import contrail.app.editors.Editors;
import contrail.app.editors.RecordingViews;
import contrail.app.recordings.Recordings;
import contrail.app.settings.Settings;
import contrail.views.focus.Focus;
import contrail.views.kit.Controls;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The panes around the editors. Each side shows one tool or collapses to its stripe, and keeps its size. */
public final class ToolWindows {
    private final Recordings recordings;
    private final Editors editors;
    private final Node tree;
    private final Node problems;
    private final Node notes;
    private final Map<Side, Dock> docks = new EnumMap<>(Side.class);
    private final Map<Tool, ToggleButton> buttons = new EnumMap<>(Tool.class);
    private final BorderPane root = new BorderPane();
    private final BorderPane inner = new BorderPane();
    private final ObservableValue<Focus> focus;
    private boolean maximised;

    /** A page without a subject of its own has the room of Details, until something on it is chosen. */
    private boolean detailsWanted;

    public ToolWindows(
            Node centre, Settings settings, Recordings recordings, Editors editors, TreeGroup jvms, Node notes) {
        this.notes = notes;
        this.recordings = recordings;
        this.editors = editors;
        tree = new RecordingsTree(recordings, editors, jvms).root();
        problems = new ProblemsPane(recordings).root();
        docks.put(Side.LEFT, new Dock(Side.LEFT, Tool.RECORDINGS, 190, settings, this::update));
        docks.put(Side.RIGHT, new Dock(Side.RIGHT, Tool.DETAILS, 290, settings, this::update));
        docks.put(Side.BOTTOM, new Dock(Side.BOTTOM, null, 240, settings, this::update));
        Region gap = new Region();
        VBox.setVgrow(gap, Priority.ALWAYS);
        VBox leftStripe =
                new VBox(button(Tool.RECORDINGS), gap, button(Tool.EVENTS), button(Tool.PROBLEMS), button(Tool.NOTES));

        root.setLeft(Controls.styled(leftStripe, "stripe", "left"));
        root.setRight(Controls.styled(new VBox(button(Tool.DETAILS)), "stripe", "right"));
        root.setCenter(inner);
        root.setMinSize(0, 0);
        inner.setCenter(centre);
        inner.setMinSize(0, 0);
        editors.active().subscribe(_ -> {
            detailsWanted = false;
            update();
        });
        focus = editors.activeRecording().flatMap(open -> open.selection().focus());
        focus.subscribe((_, chosen) -> wantDetails(chosen != null && !chosen.equals(Focus.none())));
        recordings.all().subscribe(this::update);
    }

    public Node root() {
        return root;
    }

    public void show(Tool tool) {
        detailsWanted |= tool == Tool.DETAILS;
        maximised = false;
        dock(tool.side()).choose(tool);
        update();
        dock(tool.side()).requestFocus();
    }

    public void toggle(Tool tool) {
        if (isShown(tool)) {
            dock(tool.side()).choose(null);
            update();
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
        docks.values().forEach(Dock::reset);
        update();
    }

    private void wantDetails(boolean isWanted) {
        if (isWanted != detailsWanted) {
            detailsWanted = isWanted;
            update();
        }
    }

    private ToggleButton button(Tool tool) {
        ToggleButton button = Controls.styled(new ToggleButton(null, tool.icon().node()), "tool");
        button.setId("tool-" + tool.name().toLowerCase(Locale.ROOT));
        button.setAccessibleText(tool.label());
        button.setTooltip(new Tooltip(tool.label() + " (Alt+" + tool.digit() + ")"));
        button.setOnAction(_ -> toggle(tool));
        buttons.put(tool, button);
        return button;
    }

    private Dock dock(Side side) {
        return requireNonNull(docks.get(side));
    }

    private boolean isShown(Tool tool) {
        return !maximised && dock(tool.side()).chosen().equals(Optional.of(tool)) && hasContent(tool);
    }

    /** Tools that follow a recording stay away while there is none. */
    private boolean hasContent(Tool tool) {
        return switch (tool) {
            case PROBLEMS -> true;
            case RECORDINGS -> !recordings.all().isEmpty();
            case EVENTS, NOTES -> editors.current().isPresent();
            case DETAILS ->
                editors.active().get() instanceof Editors.OpenPage shown
                        && (detailsWanted || shown.page().subject().isPresent());
        };
    }

    private void update() {
        inner.setLeft(fill(dock(Side.LEFT)));
        inner.setRight(fill(dock(Side.RIGHT)));
        inner.setBottom(fill(dock(Side.BOTTOM)));
        buttons.forEach((tool, button) -> button.setSelected(isShown(tool)));
    }

    /** Returns null if the side is collapsed. */
    private @Nullable Node fill(Dock dock) {
        Tool tool = dock.chosen().filter(this::isShown).orElse(null);
        if (tool == null) {
            dock.empty();
            return null;
        }
        return switch (tool) {
            case RECORDINGS -> dock.fill(tool, tree);
            case PROBLEMS -> dock.fill(tool, problems);
            case NOTES -> dock.fill(tool, notes);
            case DETAILS -> dock.fill(tool, activeViews().details());

            case EVENTS -> dock.fill(tool, activeViews().events());
        };
    }

    private RecordingViews activeViews() {
        return editors.views(editors.current().orElseThrow());
    }
}
