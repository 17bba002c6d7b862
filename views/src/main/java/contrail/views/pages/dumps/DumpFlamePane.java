package contrail.views.pages.dumps;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.topics.stacks.CallTree;
import contrail.views.draw.Chart;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.pages.flame.FlameGraph;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.CheckBox;
import org.jspecify.annotations.Nullable;

/** The flame graph of the stacks in all dumps of the series, or in the one that is shown. */
final class DumpFlamePane extends View {
    private final FlameGraph graph;
    private final CheckBox oneDump = new CheckBox("Only this dump");
    private final CheckBox invert = new CheckBox("Innermost first");
    private final Background.Latest building = job("Adding up stacks");
    private @Nullable SelectedDumps series;
    private List<DumpCensus> shown = List.of();
    private boolean withIdle;

    DumpFlamePane(ViewContext context) {
        super(context);
        graph = embed(new FlameGraph(context, "Flame graph of dumps"));
        // The tab is low, and the outer frames of a server's stacks are all alike.
        invert.setSelected(true);
        root().setAccessibleText("Flame graph");
        root().setCenter(graph.root());
        root().setBottom(Controls.styled(
                Controls.bar(oneDump, invert, Controls.spacer(), graph.showAllButton()), "footer"));
        follow(this::build, oneDump.selectedProperty(), invert.selectedProperty());
    }

    void show(SelectedDumps newSeries, int dump, boolean newWithIdle) {
        series = newSeries;
        shown = newSeries.at(dump).stream().toList();
        withIdle = newWithIdle;
        oneDump.setDisable(newSeries.dumps().size() < 2);
        build();
    }

    @Override
    public Optional<Chart> chart() {
        return graph.chart();
    }

    @Override
    protected void forget() {
        series = null;
    }

    private void build() {
        SelectedDumps counted = series;
        if (counted == null) {
            return;
        }
        List<DumpCensus> dumps = oneDump.isSelected() ? shown : counted.dumps();
        boolean inverted = invert.isSelected();
        boolean idleToo = withIdle;
        building.start(
                () -> {
                    CallTree upright = CallTree.of(counted, dumps, idleToo);
                    return inverted ? upright.inverted() : upright;
                },
                tree -> graph.show(scopeOf(counted, dumps), tree, inverted, counted.searched()));
    }

    /** The caption of an export gives this scope. */
    private static Scope scopeOf(SelectedDumps series, List<DumpCensus> dumps) {
        if (dumps.size() != 1) {
            return series.scope();
        }
        return series.scope()
                .with(new TimeRange(
                        dumps.getFirst().timeNanos(), dumps.getFirst().timeNanos()));
    }
}
