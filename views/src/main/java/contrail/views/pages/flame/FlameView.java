package contrail.views.pages.flame;

import static java.util.Objects.requireNonNullElse;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.results.FlameListings;
import contrail.model.stacks.CallNode;
import contrail.model.stacks.CallTree;
import contrail.model.stacks.HotMethods;
import contrail.model.stacks.Measure;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Preselection;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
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

    /** Stacks with what the search finds in them. */
    private record Searched(Stacks stacks, FlameChart.Matches matches) {}

    private final ChartPane pane = chartPane("Flame graph");
    private final ScrollBar scroller = Controls.rowScroller(pane, FlameChart.ROW_HEIGHT);
    private final ComboBox<Measure> measure = Controls.choice("What to add up", List.of(Measure.values()));
    private final Preselection<Measure> measureWithData = new Preselection<>(measure.getSelectionModel());
    private final CheckBox invert = new CheckBox("Invert");
    private final TextField search = Controls.search("Search methods");
    private final ListingTable<CallTree.HotMethod> methods = table("Hot methods");
    private final Background.Latest building = job("Adding up stacks");
    private final Background.Latest searching = job("");
    private final Background.Latest sizing = job("");
    private @Nullable Stacks stacks;
    private @Nullable Searched searched;
    private List<String> zoom = List.of();

    FlameView(ViewContext context) {
        super(context);
        suggestMeasure();
        Button showAll = Controls.button(Icon.ZOOM_RESET, "Show all (Home)", () -> zoomTo(List.of()));
        root().setTop(Controls.bar(measure, search, invert, Controls.spacer(), showAll));
        root().setCenter(Controls.above(new BorderPane(pane, null, scroller, null, null), methods, 0.68));
        pane.onClick((subject, _) -> {
            if (subject instanceof Focus.Code code) {
                zoomTo(invert.isSelected() ? code.path().reversed() : code.path());
            }
        });
        pane.setOnKeyPressed(this::navigate);
        methods.onSelect(method -> search.setText(method.name()));
        invert.selectedProperty().subscribe((_, _) -> zoom = List.of());
        follow(this::build, selection().scope(), measure.valueProperty(), invert.selectedProperty());
        follow(this::findMatches, search.textProperty());
        follow(this::fitScroller, pane.widthProperty(), pane.heightProperty());
        follow(this::draw, scroller.valueProperty());
    }

    public void search(String text, Measure where) {
        measure.setValue(where);
        search.setText(text);
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart();
    }

    /** The zoom is a path of names, so it holds in the new snapshot as far as that has the path. */
    @Override
    protected void forget() {
        stacks = null;
        searched = null;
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
            findMatches();
        });
    }

    private void findMatches() {
        Stacks current = stacks;
        if (current == null) {
            return;
        }
        String text = search.getText().strip();
        searching.start(() -> FlameChart.Matches.in(current.shown, text), matches -> {
            searched = new Searched(current, matches);
            draw();
            fitScroller();
        });
    }

    /** Enter goes into the widest callee, Left and Right to a sibling, and Backspace out. */
    private void navigate(KeyEvent event) {
        if (stacks == null || event.isAltDown()) {
            return;
        }
        CallNode root = stacks.shown.root();
        CallNode node = root.descend(zoom);
        CallNode target = switch (event.getCode()) {
            case HOME -> root;
            case BACK_SPACE -> requireNonNullElse(node.parent(), root);
            case ENTER ->
                node.children().stream()
                        .max(Comparator.comparingLong(CallNode::total))
                        .orElse(node);
            case LEFT -> sibling(node, -1);
            case RIGHT -> sibling(node, 1);
            default -> null;
        };
        if (target != null) {
            zoomTo(target.path());
            event.consume();
        }
    }

    /** Wraps around at both ends. */
    private static CallNode sibling(CallNode node, int step) {
        CallNode parent = node.parent();
        if (parent == null) {
            return node;
        }
        List<CallNode> siblings = List.copyOf(parent.children());
        return siblings.get(Math.floorMod(siblings.indexOf(node) + step, siblings.size()));
    }

    private void zoomTo(List<String> path) {
        zoom = path;
        draw();
        fitScroller();
    }

    private void draw() {
        if (searched != null) {
            pane.show(chartOf(searched));
        }
    }

    private void fitScroller() {
        if (searched == null) {
            return;
        }
        FlameChart chart = chartOf(searched);
        Box box = pane.box();
        int visibleRows = (int) ((box.height() - Drawing.LEGEND_HEIGHT) / FlameChart.ROW_HEIGHT);
        sizing.start(() -> chart.rows(box.width()), rows -> Controls.fitScroller(scroller, rows, visibleRows));
    }

    private FlameChart chartOf(Searched current) {
        Stacks drawn = current.stacks;
        int firstRow = (int) Math.round(scroller.getValue());
        return new FlameChart(drawn.scope, drawn.shown, drawn.inverted, zoom, current.matches, firstRow);
    }
}
