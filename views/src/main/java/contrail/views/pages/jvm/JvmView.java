package contrail.views.pages.jvm;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.schema.Listing;
import contrail.model.topics.jvm.JvmTable;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;

/** The JVM's readings over time, above a list of tables and the one that is chosen. */
final class JvmView extends View {
    private static final double CHART_SHARE = 0.5;
    private static final double LIST_WIDTH = 168;

    private record Found(Listing<Object> listing, String notes) {}

    private final ChartPane pane = timePane("JVM chart");
    private final ListView<JvmTable> choice = new ListView<>(FXCollections.observableArrayList(JvmTable.values()));
    private final ListingTable<Object> table = table("JVM table");
    private final Label notes = Controls.wrapped("", "muted", "table-note");
    private final BorderPane tables =
            new BorderPane(new BorderPane(table, notes, null, null, null), null, null, null, choice);
    private final SplitPane split = Controls.above(pane, tables, CHART_SHARE);
    private final Background.Latest listing = job("Reading the JVM's events");

    JvmView(ViewContext context) {
        super(context);
        followBaseline();
        Controls.styled(choice, "sections").setAccessibleText("Tables of the JVM");
        choice.setPrefWidth(LIST_WIDTH);
        choice.getSelectionModel().selectFirst();
        tables.setMinSize(0, 0);
        notes.visibleProperty().bind(notes.textProperty().isNotEmpty());
        notes.managedProperty().bind(notes.visibleProperty());
        table.onSelect(row -> JvmTable.eventOf(row).ifPresent(event -> context.focus(new Focus.Event(event))));
        root().setCenter(split);
        ObservableValue<JvmTable> chosen = choice.getSelectionModel().selectedItemProperty();
        follow(this::arrange);
        follow(this::list, selection().scope(), chosen, context.display());
        follow(this::draw, selection().scope(), selection().view(), selection().dragged(), chosen);
    }

    /** One dump is an instant, which leaves nothing to draw over time. */
    private void arrange() {
        boolean hasTime = context().recording().span().lengthNanos() > 0;
        Controls.includeFirst(split, pane, CHART_SHARE, hasTime);
    }

    private JvmTable chosen() {
        return requireNonNullElse(choice.getSelectionModel().getSelectedItem(), JvmTable.SUMMARY);
    }

    private void list() {
        Scope scope = context().scope();
        JvmTable chosen = chosen();
        TextOptions options = context().text();
        listing.start(() -> find(chosen, scope, options), found -> show(chosen, found));
    }

    @SuppressWarnings("unchecked") // The table gives a listing's columns only that listing's rows.
    private static Found find(JvmTable chosen, Scope scope, TextOptions options) {
        Listing<?> rows = chosen.listing(scope, options);
        return new Found((Listing<Object>) rows, String.join(" ", chosen.notes(scope, rows)));
    }

    private void show(JvmTable chosen, Found found) {
        boolean recorded =
                context().recording().facts().coverage(chosen.topic()).recorded();
        // An empty table says by itself that it is not recorded.
        notes.setText(recorded || !found.listing.rows().isEmpty() ? found.notes : "");
        table.show(found.listing, recorded ? "None." : found.notes);
    }

    private void draw() {
        pane.show(new JvmChart(
                selection().marked(),
                selection().view().get(),
                chosen(),
                context().compared()));
    }
}
