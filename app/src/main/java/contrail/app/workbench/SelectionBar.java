package contrail.app.workbench;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeBound;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Controls;
import contrail.views.selection.Selection;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** The selected time, with bounds that can be typed, and the selected threads. */
final class SelectionBar {
    private final Workbench workbench;
    private final TextField from = Controls.prompted(new TextField(), "From");
    private final TextField to = Controls.prompted(new TextField(), "To");
    private final Button threads = Controls.styled(new Button(null, Icon.CLOSE.node()), "chip");
    private final Button clear = Controls.button(
            Icon.CLOSE, "Clear the selection (Esc)", () -> selection().ifPresent(Selection::clear));
    private final HBox root = Controls.styled(
            new HBox(Controls.label("Selection", "muted"), from, Controls.label("–", "muted"), to, threads, clear),
            "selection-bar");

    SelectionBar(Workbench workbench) {
        this.workbench = workbench;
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
        workbench.scope().subscribe(_ -> update());
        workbench.appearance().display().subscribe(_ -> update());
    }

    Node root() {
        return root;
    }

    private Optional<Selection> selection() {
        return workbench.current().map(OpenRecording::selection);
    }

    private void update() {
        root.setVisible(selection().isPresent());
        selection().map(selection -> selection.scope().get()).ifPresent(scope -> {
            DisplayOptions display = workbench.appearance().display().get();
            from.setText(
                    scope.isWholeTime()
                            ? ""
                            : display.time(scope.recordedRange().startNanos()));
            to.setText(
                    scope.isWholeTime()
                            ? ""
                            : display.time(scope.recordedRange().endNanos()));
            long count = scope.threads().chosen().count();
            threads.setText(
                    count == 1
                            ? scope.recording()
                                    .threadName(
                                            scope.threads().chosen().findFirst().orElseThrow())
                            : Units.count(count, "thread"));
            threads.setVisible(!scope.threads().isAll());
            clear.setDisable(scope.equals(Scope.of(scope.recording())));
        });
    }

    private void apply(Selection selection) {
        TimeRange span = selection.recording().span();
        ZoneId zone = workbench.appearance().display().get().zone();
        try {
            TimeRange range = TimeRange.between(
                    from.getText().isBlank()
                            ? span.startNanos()
                            : TimeBound.parse(from.getText(), zone).resolve(span),
                    to.getText().isBlank()
                            ? span.endNanos()
                            : TimeBound.parse(to.getText(), zone).resolve(span));
            selection.select(selection
                    .scope()
                    .get()
                    .with(
                            range.equals(span)
                                    ? TimeRange.ALWAYS
                                    : TimeRange.between(span.clamp(range.startNanos()), span.clamp(range.endNanos()))));
            selection.bringIntoView(range);
        } catch (IllegalArgumentException e) {
            workbench.notices().show(Icon.WARNING, "Selection", e.getMessage() + ".");
        }
    }
}
