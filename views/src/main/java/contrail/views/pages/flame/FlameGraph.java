package contrail.views.pages.flame;

import static java.util.Objects.requireNonNullElse;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.stacks.CallNode;
import contrail.model.stacks.CallTree;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** A flame graph that scrolls, and that zooms to a frame on a click or by keys. */
public final class FlameGraph extends View {
    /** A tree with what the search finds in it. */
    private record Searched(Scope scope, CallTree tree, boolean inverted, FlameChart.Matches matches) {}

    private final ChartPane pane;
    private final ScrollBar scroller;
    private final Background.Latest searching = job("");
    private final Background.Latest sizing = job("");
    private @Nullable Searched searched;
    private List<String> zoom = List.of();
    private boolean zoomIsInverted;

    /** The name is that of its pane, and of its tab if it is put into one. */
    public FlameGraph(ViewContext context, String name) {
        super(context);
        pane = chartPane(name);
        scroller = Controls.rowScroller(pane, FlameChart.ROW_HEIGHT);
        root().setCenter(pane);
        root().setRight(scroller);
        pane.onClick((subject, _) -> {
            if (subject instanceof Focus.Code code) {
                zoomTo(zoomIsInverted ? code.path().reversed() : code.path());
            }
        });
        pane.setOnKeyPressed(this::navigate);
        follow(this::fitScroller, pane.widthProperty(), pane.heightProperty());
        follow(this::draw, scroller.valueProperty());
    }

    /** Marks the methods whose name holds the searched text. The zoom stays, unless the tree is turned over. */
    public void show(Scope scope, CallTree tree, boolean inverted, String search) {
        searching.start(() -> FlameChart.Matches.in(tree, search), matches -> {
            searched = new Searched(scope, tree, inverted, matches);
            boolean turnedOver = inverted != zoomIsInverted;
            zoomIsInverted = inverted;
            zoomTo(turnedOver ? List.of() : zoom);
        });
    }

    public Button showAllButton() {
        return Controls.button(Icon.ZOOM_RESET, "Show all (Home)", () -> zoomTo(List.of()));
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart();
    }

    /** The zoom is a path of names, so it holds in the new snapshot as far as that has the path. */
    @Override
    protected void forget() {
        searched = null;
    }

    /** Enter goes into the widest callee, Left and Right to a sibling, and Backspace out. */
    private void navigate(KeyEvent event) {
        if (searched == null || event.isAltDown()) {
            return;
        }
        CallNode root = searched.tree.root();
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
        int firstRow = (int) Math.round(scroller.getValue());
        return new FlameChart(current.scope, current.tree, current.inverted, zoom, current.matches, firstRow);
    }
}
