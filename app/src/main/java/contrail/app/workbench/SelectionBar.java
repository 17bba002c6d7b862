package contrail.app.workbench;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import contrail.app.shell.Notices;
import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.TimeBound;
import contrail.model.data.text.Units;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Controls;
import contrail.views.selection.Selection;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** The selected time, with bounds that can be typed, and the selected threads. */
final class SelectionBar {
    private final Editors editors;
    private final ObservableValue<DisplayOptions> display;
    private final Notices notices;
    private final TextField from = Controls.prompted(new TextField(), "From");
    private final TextField to = Controls.prompted(new TextField(), "To");
    private final Button threads = Controls.styled(new Button(null, Icon.CLOSE.node()), "chip");
    private final Button clear = Controls.button(
            Icon.CLOSE, "Clear the selection (Esc)", () -> selection().ifPresent(Selection::clear));
    private final HBox root = Controls.styled(
            new HBox(Controls.label("Selection", "muted"), from, Controls.label("–", "muted"), to, threads, clear),
            "selection-bar");

    SelectionBar(Editors editors, ObservableValue<DisplayOptions> display, Notices notices) {
        this.editors = editors;
        this.display = display;
        this.notices = notices;
        from.setId("selection-from");
        to.setId("selection-to");
        for (TextField bound : List.of(from, to)) {
            bound.setPrefColumnCount(8);
            bound.setTooltip(new Tooltip("A clock time such as 14:03:10, or 12.5s from the start. Press Enter."));
            bound.setOnAction(_ -> selection().ifPresent(this::apply));
        }
        threads.setMnemonicParsing(false);
        threads.setTooltip(new Tooltip("Select all threads again"));
        threads.managedProperty().bind(threads.visibleProperty());
        threads.setOnAction(_ -> selection()
                .ifPresent(selection -> selection.select(selection.scope().get().with(ThreadFilter.ALL))));
        editors.activeScope().subscribe(_ -> update());
        display.subscribe(_ -> update());
    }

    Node root() {
        return root;
    }

    private Optional<Selection> selection() {
        return editors.current().map(OpenRecording::selection);
    }

    private void update() {
        root.setVisible(selection().isPresent());
        selection().ifPresent(selection -> show(selection.scope().get()));
    }

    private void show(Scope scope) {
        TimeRange range = scope.recordedRange();
        // A new snapshot must not replace what the user is typing.
        boolean isSwap = editors.current().orElseThrow().session().swapping().get();
        if (!isSwap || !(from.isFocused() || to.isFocused())) {
            from.setText(scope.isWholeTime() ? "" : display.getValue().time(range.startNanos()));
            to.setText(scope.isWholeTime() ? "" : display.getValue().time(range.endNanos()));
        }
        int[] chosen = scope.threads().chosen().toArray();
        threads.setText(
                chosen.length == 1
                        ? display.getValue().text().shown(scope.recording().threadName(chosen[0]))
                        : Units.count(chosen.length, "thread"));
        threads.setVisible(!scope.threads().isAll());
        clear.setDisable(scope.equals(Scope.of(scope.recording())));
    }

    private void apply(Selection selection) {
        TimeRange span = selection.recording().span();
        try {
            TimeRange typed = TimeRange.between(read(from, span, span.startNanos()), read(to, span, span.endNanos()));
            TimeRange recorded = TimeRange.between(span.clamp(typed.startNanos()), span.clamp(typed.endNanos()));
            selection.select(selection.scope().get().with(typed.equals(span) ? TimeRange.ALWAYS : recorded));
            selection.bringIntoView(typed);
        } catch (IllegalArgumentException e) {
            notices.warn("Selection", e.getMessage() + ".")
                    .endWithRecording(selection.recording().origin().files());
        }
    }

    private long read(TextField bound, TimeRange span, long nanosIfBlank) {
        String text = bound.getText();
        return text.isBlank()
                ? nanosIfBlank
                : TimeBound.parse(text, display.getValue().zone()).resolve(span);
    }
}
