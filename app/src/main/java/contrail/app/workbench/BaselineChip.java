package contrail.app.workbench;

import contrail.app.editors.Editors;
import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.data.text.Units;
import contrail.views.draw.DisplayOptions;
import contrail.views.export.Sheet;
import contrail.views.kit.Controls;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** Says in the header what the baseline is. It opens the comparison, swaps its sides, and clears it. */
final class BaselineChip {
    private final Editors editors;
    private final ObservableValue<DisplayOptions> display;
    private final HBox root = Controls.styled(new HBox(), "baseline-chip");

    BaselineChip(Editors editors, ObservableValue<DisplayOptions> display) {
        this.editors = editors;
        this.display = display;
        root.managedProperty().bind(root.visibleProperty());
        editors.activeBaseline().subscribe(_ -> update());
        editors.activeRecording().subscribe((_, _) -> update());
        display.subscribe((_, _) -> update());
    }

    Node root() {
        return root;
    }

    private void update() {
        Scope baseline =
                editors.current().map(open -> open.session().baseline().get()).orElse(null);
        root.setVisible(baseline != null);
        if (baseline == null) {
            return;
        }
        TextOptions options = display.getValue().text();
        Hyperlink name = Controls.link(
                "vs " + options.shown(shortName(baseline)),
                () -> editors.current().ifPresent(editors::showComparison));
        name.setId("baseline-name");
        name.setTooltip(new Tooltip("Baseline: " + options.shown(Sheet.caption(baseline, display.getValue()))));
        Button swap = Controls.button(
                Icon.SWAP, "Swap before and after", () -> editors.current().ifPresent(editors::swapSides));
        swap.setId("baseline-swap");
        Button clear = Controls.button(
                Icon.CLOSE,
                "Stop comparing",
                () -> editors.current()
                        .ifPresent(open -> open.session().baseline().set(null)));
        clear.setId("baseline-clear");
        root.getChildren().setAll(name, swap, clear);
    }

    /** A part of the recording itself goes by its length and start. */
    private String shortName(Scope baseline) {
        if (!baseline.recording().equals(editors.current().orElseThrow().recording())) {
            return baseline.recording().name();
        }
        TimeRange range = baseline.recordedRange();
        return Units.duration(range.lengthNanos()) + " from "
                + display.getValue().time(range.startNanos());
    }
}
