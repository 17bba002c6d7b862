package contrail.views.pages.flame;

import static java.util.Objects.requireNonNullElse;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.listing.Listing;
import contrail.model.results.FlameListings;
import contrail.model.stacks.CallNode;
import contrail.model.stacks.CallTree;
import contrail.model.stacks.Measure;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The flame graph of the selection. A click zooms to a frame. */
public final class FlameView extends View {
    private record Result(Scope scope, CallTree tree, boolean inverted, Listing<CallTree.HotMethod> methods) {}

    private final ChartPane pane = chartPane("Flame graph");
    private final ScrollBar scroller = Controls.rowScroller(pane, FlameChart.ROW_HEIGHT);
    private final ComboBox<Measure> measure = Controls.choice("What to add up", List.of(Measure.values()));
    private final CheckBox invert = new CheckBox("Invert");
    private final TextField search = Controls.search("Search methods");
    private final ListingTable<CallTree.HotMethod> methods = table("Hot methods");
    private final Background.Latest building = job("Adding up stacks");
    private final Background.Latest sizing = job("");
    private @Nullable Result result;
    private List<String> zoom = List.of();

    public FlameView(ViewContext context) {
        super(context);
        measure.setValue(Measure.firstIn(context.recording().facts()));
        root().setTop(Controls.bar(
                measure,
                search,
                invert,
                Controls.spacer(),
                Controls.button(Icon.ZOOM_RESET, "Show all (Home)", () -> zoomTo(List.of()))));
        root().setCenter(Controls.above(new BorderPane(pane, null, scroller, null, null), methods, 0.68));
        pane.onClick((subject, _) -> {
            if (subject instanceof Focus.Code code) {
                zoomTo(invert.isSelected() ? code.path().reversed() : code.path());
            }
        });
        pane.setOnKeyPressed(this::key);
        methods.onSelect(method -> search.setText(method.name()));
        invert.selectedProperty().subscribe((_, _) -> zoom = List.of());
        follow(this::build, selection().scope(), measure.valueProperty(), invert.selectedProperty());
        follow(this::draw, search.textProperty(), scroller.valueProperty(), pane.heightProperty());
    }

    public void search(String text, Measure where) {
        measure.setValue(where);
        search.setText(text);
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart();
    }

    private void build() {
        Scope scope = context().scope();
        Measure chosen = measure.getValue();
        boolean inverted = invert.isSelected();
        building.start(
                () -> {
                    CallTree tree = CallTree.of(scope, chosen);
                    return new Result(
                            scope, inverted ? tree.inverted() : tree, inverted, FlameListings.hotMethods(tree, true));
                },
                built -> {
                    result = built;
                    methods.show(built.methods, chosen.topic());
                    draw();
                });
    }

    /** Enter goes into the widest callee, Left and Right to a sibling, and Backspace out. */
    private void key(KeyEvent event) {
        if (result == null || event.isAltDown()) {
            return;
        }
        CallNode root = result.tree.root();
        CallNode node = root.descend(zoom);
        CallNode parent = requireNonNullElse(node.parent(), root);
        List<CallNode> siblings = node.parent() == null ? List.of(root) : List.copyOf(parent.children());
        CallNode target = switch (event.getCode()) {
            case HOME -> root;
            case BACK_SPACE -> parent;
            case ENTER ->
                node.children().stream()
                        .max(Comparator.comparingLong(CallNode::total))
                        .orElse(node);
            case LEFT, RIGHT ->
                siblings.get(Math.floorMod(
                        siblings.indexOf(node) + (event.getCode() == KeyCode.LEFT ? -1 : 1), siblings.size()));
            default -> null;
        };
        if (target != null) {
            zoomTo(target.path());
            event.consume();
        }
    }

    private void zoomTo(List<String> path) {
        zoom = path;
        draw();
    }

    private void draw() {
        if (result != null) {
            FlameChart chart = new FlameChart(
                    result.scope,
                    result.tree,
                    result.inverted,
                    zoom,
                    search.getText().strip(),
                    (int) Math.round(scroller.getValue()));
            pane.show(chart);
            Box box = pane.box();
            sizing.start(
                    () -> chart.rows(box.width()),
                    rows -> Controls.fitScroller(
                            scroller, rows, (int) ((box.height() - Drawing.LEGEND_HEIGHT) / FlameChart.ROW_HEIGHT)));
        }
    }
}
