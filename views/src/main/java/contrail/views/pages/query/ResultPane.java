package contrail.views.pages.query;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.export.sql.Answer;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Orientation;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The rows of a result, and above them its plot. A row selects its time and threads in the other views. */
final class ResultPane extends View {
    private static final double PLOT_SHARE = 0.56;

    private final ListingTable<Answer.Row> table =
            this.<Answer.Row>table("Result").onSelect(this::select).opens("Show in timeline", this::open);
    private final ChartPane pane = timePane("Query plot");
    private final SplitPane split = new SplitPane(table);
    private final Label summary = Controls.label("", "muted");
    private final CheckBox plotted = new CheckBox("Plot");
    private final Background.Latest findingStack = job("");
    private final Consumer<Scope> beforeSelecting;
    private @Nullable QueryResult result;
    /** Whether the next result is the first of its query. */
    private boolean isNewQuery = true;

    ResultPane(ViewContext context, Consumer<Scope> beforeSelecting) {
        super(context);
        this.beforeSelecting = beforeSelecting;
        table.setId("query-result");
        table.scrollSideways();
        summary.setId("query-summary");
        plotted.setId("query-plotted");
        plotted.setMinWidth(Region.USE_PREF_SIZE);
        plotted.selectedProperty().subscribe((_, _) -> arrange());
        split.setOrientation(Orientation.VERTICAL);
        root().setTop(Controls.styled(Controls.bar(summary, Controls.spacer(), plotted), "result-bar"));
        root().setCenter(split);
        follow(this::draw, selection().scope(), selection().view(), selection().dragged());
    }

    /** Takes the result off the screen at once, and says why. */
    void clear(String reason) {
        result = null;
        findingStack.cancel();
        table.showNothing(reason);
        table.offerOpening(false);
        summary.setText("");
        summary.setGraphic(null);
        plotted.setVisible(false);
        pane.showNothing();
        arrange();
    }

    /** The next result decides anew whether it is plotted. */
    void expectNewQuery() {
        isNewQuery = true;
    }

    void show(QueryResult shown) {
        result = shown;
        table.show(shown.listing(), "The query gave no rows.");
        table.offerOpening(shown.links().leadAnywhere());
        summary.setText(shown.summary());
        summary.setGraphic(shown.answer().isCut() ? Icon.WARNING.node() : null);
        plotted.setVisible(shown.plot().isPresent());
        if (isNewQuery && shown.plot().isPresent()) {
            plotted.setSelected(shown.plot().get().isWhole());
            isNewQuery = false;
        }
        arrange();
        draw();
    }

    @Override
    public Optional<Chart> chart() {
        return Optional.ofNullable(result)
                .flatMap(shown -> shown.chart(
                        selection().marked().range(), selection().view().get()));
    }

    @Override
    protected void forget() {
        result = null;
    }

    private void arrange() {
        Controls.includeFirst(split, pane, PLOT_SHARE, plotted.isVisible() && plotted.isSelected());
    }

    private void draw() {
        chart().ifPresent(pane::show);
    }

    private void select(Answer.Row row) {
        if (result == null) {
            return;
        }
        RowLinks links = result.links();
        links.scopeOf(row).ifPresent(this::selectScope);
        findingStack.start(() -> links.stackOf(row), frames -> {
            if (!frames.isEmpty()) {
                context().focus(new Focus.Stack(frames));
            } else if (selection().focus().get() instanceof Focus.Stack) {
                context().focus(Focus.none());
            }
        });
    }

    private void selectScope(Scope scope) {
        if (!scope.equals(context().scope())) {
            beforeSelecting.accept(scope);
            selection().select(scope);
            selection().bringIntoView(scope.recordedRange());
        }
    }

    private void open(Answer.Row row) {
        Optional<Scope> scope =
                Optional.ofNullable(result).flatMap(shown -> shown.links().scopeOf(row));
        if (scope.isPresent()) {
            select(row);
            selection().reveal(scope.get().recordedRange());
            context().host().show(Page.TIMELINE);
        }
    }
}
