package contrail.views.tools.events;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.data.table.EventTable;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The plot of one field of the chosen event type. */
final class FieldPlot extends View {
    private static final double CHOOSER_WIDTH = 150;

    private final Supplier<Optional<EventTable>> table;
    private final ComboBox<PlottedField> field = Controls.choice("Field to plot", List.of(PlottedField.NONE));
    private final ChartPane pane = timePane("Field plot");
    private final Background.Latest reading = job("Plotting a field");
    private FieldChart.@Nullable Content content;

    /** The table is asked for again whenever the type's name changes. */
    FieldPlot(ViewContext context, ObservableValue<String> typeName, Supplier<Optional<EventTable>> table) {
        super(context);
        this.table = table;
        field.setId("plotted-field");
        field.setMinWidth(CHOOSER_WIDTH);
        field.setPrefWidth(CHOOSER_WIDTH);
        field.setTooltip(new Tooltip("Plot a field over time"));
        Button copy = Controls.button(Icon.COPY, "Copy the plot", () -> chart().ifPresent(context.host()::copyChart));
        Button save = Controls.button(
                Icon.IMAGE, "Save the plot as an image", () -> chart().ifPresent(context.host()::saveChart));
        save.setId("save-plot");
        root().setRight(new VBox(copy, save));
        root().setCenter(pane);
        follow(this::offerFields, typeName);
        follow(this::read, typeName, field.valueProperty(), selection().scope());
        follow(this::draw, selection().view(), selection().dragged());
    }

    /** Whether a field is chosen. */
    ObservableValue<Boolean> isWanted() {
        return field.valueProperty()
                .map(chosen -> !chosen.equals(PlottedField.NONE))
                .orElse(false);
    }

    /** The control that chooses the field, which stays in sight while there is no plot. */
    Node chooser() {
        return field;
    }

    @Override
    protected void forget() {
        content = null;
    }

    /** An open plot stays open: on the same field if the new type has it, and else on its first. */
    private void offerFields() {
        List<PlottedField> choices = table.get().map(PlottedField::choices).orElse(List.of(PlottedField.NONE));
        PlottedField before = field.getValue();
        PlottedField kept = choices.contains(before) ? before : choices.get(Math.min(1, choices.size() - 1));
        field.getItems().setAll(choices);
        field.setValue(kept);
        field.setDisable(choices.size() == 1);
    }

    private void read() {
        PlottedField chosen = field.getValue();
        EventTable events = table.get()
                .filter(found -> PlottedField.choices(found).contains(chosen))
                .orElse(null);
        if (events == null || PlottedField.NONE.equals(chosen)) {
            reading.cancel();
            content = null;
            return;
        }
        Scope scope = context().scope();
        reading.start(() -> FieldChart.Content.of(scope, events, chosen), found -> {
            content = found;
            draw();
        });
    }

    private void draw() {
        if (content != null) {
            pane.show(new FieldChart(selection().marked(), selection().view().get(), content));
        }
    }
}
