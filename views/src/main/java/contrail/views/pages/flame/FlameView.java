package contrail.views.pages.flame;

import contrail.model.Scope;
import contrail.model.results.FlameListings;
import contrail.model.stacks.CallTree;
import contrail.model.stacks.HotMethods;
import contrail.model.stacks.Measure;
import contrail.views.draw.Chart;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Preselection;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The flame graph of the selection. A click zooms to a frame. */
public final class FlameView extends View {
    /**
     * The stacks of a scope. Holding the upright tree keeps it shared, so inverting does not build it again.
     *
     * @param shown the upright tree, or its inversion
     */
    private record Stacks(Scope scope, CallTree upright, CallTree shown, boolean inverted, HotMethods hot) {
        static Stacks of(Scope scope, Measure measure, boolean inverted) {
            CallTree upright = CallTree.of(scope, measure);
            CallTree shown = inverted ? upright.inverted() : upright;
            return new Stacks(scope, upright, shown, inverted, HotMethods.of(scope, measure));
        }
    }

    private final FlameGraph graph;
    private final ComboBox<Measure> measure = Controls.choice("What to add up", List.of(Measure.values()));
    private final Preselection<Measure> measureWithData = new Preselection<>(measure.getSelectionModel());
    private final CheckBox invert = new CheckBox("Invert");
    private final TextField search = Controls.search("Search methods");
    private final ListingTable<CallTree.HotMethod> methods = table("Hot methods");
    private final Background.Latest building = job("Adding up stacks");
    private @Nullable Stacks stacks;

    FlameView(ViewContext context) {
        super(context);
        graph = embed(new FlameGraph(context, "Flame graph"));
        suggestMeasure();
        root().setTop(Controls.bar(measure, search, invert, Controls.spacer(), graph.showAllButton()));
        root().setCenter(Controls.above(graph.root(), methods, 0.68));
        methods.onSelect(method -> search.setText(method.name()));

        follow(this::build, selection().scope(), measure.valueProperty(), invert.selectedProperty());
        follow(this::draw, search.textProperty());
    }

    public void search(String text, Measure where) {
        measure.setValue(where);
        search.setText(text);
    }

    @Override
    public Optional<Chart> chart() {
        return graph.chart();
    }

    @Override
    protected void forget() {
        stacks = null;

        suggestMeasure();
    }

    private void suggestMeasure() {
        measureWithData.suggest(Measure.firstIn(context().recording().facts()));
    }

    private void build() {
        Scope scope = context().scope();
        Measure chosen = measure.getValue();
        boolean inverted = invert.isSelected();
        building.start(() -> Stacks.of(scope, chosen, inverted), built -> {
            stacks = built;
            methods.show(FlameListings.hotMethods(built.hot, true), chosen.topic());
            draw();
        });
    }

    private void draw() {
        if (stacks != null) {
            graph.show(
                    stacks.scope,
                    stacks.shown,
                    stacks.inverted,
                    search.getText().strip());
        }
    }
}
