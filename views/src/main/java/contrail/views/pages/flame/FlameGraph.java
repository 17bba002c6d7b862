package contrail.views.pages.flame;

import static java.util.Objects.requireNonNullElse;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.data.facts.MyCode;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.model.topics.stacks.Split;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.MenuRequests;
import contrail.views.kit.RowScroller;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** A flame graph that scrolls, and that zooms to a frame on a click or by keys. */
public final class FlameGraph extends View {
    private static final int CALLERS_IN_SIGHT = 3;

    /** A tree with what the search finds in it. */
    private record Searched(
            Scope scope,
            CallTree tree,
            boolean inverted,
            FlameChart.Matches matches,
            @Nullable FlameDifference difference) {}

    private final ChartPane pane;
    private final RowScroller scroller;
    private final Background.Latest searching = job("");
    private final Background.Latest sizing = job("");
    private final Background.Latest finding = job("");
    private @Nullable Searched searched;
    private List<String> zoom = List.of();
    private boolean zoomIsInverted;
    private List<String> zoomTrail = List.of();
    private String selected = "";
    /** The method to go to as soon as a tree has it. Empty if there is none. */
    private String wanted = "";

    private Consumer<String> selectAction = _ -> {};

    /** The name is that of its pane, and of its tab if it is put into one. */
    public FlameGraph(ViewContext context, String name) {
        super(context);
        pane = chartPane(name);
        scroller = new RowScroller(pane, FlameChart.ROW_HEIGHT);

        root().setCenter(scroller.over(pane));
        pane.onClick((subject, _) -> {
            if (subject instanceof Focus.Code code) {
                zoomTo(zoomIsInverted ? CallTree.turned(code.path()) : code.path());
                selectZoomed();
            }
        });
        pane.setOnKeyPressed(this::navigate);
        follow(this::fitScroller, pane.widthProperty(), pane.heightProperty());
        follow(this::draw, scroller.valueProperty());
        follow(this::recolour, context.session().myCode());
    }

    /** Marks the methods whose name holds the searched text. The zoom stays, unless the tree is turned over or transformed. */
    public void show(Scope scope, CallTree tree, boolean inverted, String search) {
        show(scope, tree, inverted, search, null);
    }

    /** With a difference, the tree is the one that it draws. */
    void show(Scope scope, CallTree tree, boolean inverted, String search, @Nullable FlameDifference difference) {
        MyCode chosen = context().session().myCode().get();
        searching.start(
                () -> FlameChart.Matches.in(tree, search).marking(MyCodeGuess.unless(chosen, scope.recording())),
                matches -> {
                    searched = new Searched(scope, tree, inverted, matches, difference);
                    boolean isReshaped =
                            inverted != zoomIsInverted || !tree.trail().equals(zoomTrail);
                    zoomTrail = tree.trail();
                    zoomIsInverted = inverted;
                    if (isReshaped) {
                        zoom = List.of();
                        scroller.setValue(0);
                    }
                    zoomTo(zoom);
                    goToWanted(tree);
                });
    }

    /** Zooms and scrolls to the heaviest bar of the method in the next tree that has it. */
    void reveal(String method) {
        wanted = method;
    }

    String wanted() {
        return wanted;
    }

    private void goToWanted(CallTree tree) {
        String method = wanted;
        if (!method.isEmpty()) {
            finding.start(() -> tree.heaviest(method::equals), found -> found.ifPresent(this::goTo));
        }
    }

    /** Its caller fills the width, so that its siblings give the scale. */
    private void goTo(CallNode node) {
        wanted = "";
        List<String> path = node.path();
        int row = Math.max(0, path.size() - CALLERS_IN_SIGHT);
        scroller.setMax(Math.max(scroller.getMax(), row));
        scroller.setValue(row);
        zoomTo(path.subList(0, path.size() - 1));
    }

    /** Outlines every bar of the method. */
    void select(String method) {
        selected = method;
        draw();
    }

    /** The action gets the method that the user zooms to. */
    void onSelect(Consumer<String> action) {
        selectAction = action;
    }

    /** Gives each frame a menu. The keys open that of the zoomed frame, or else of the selected method. */
    void offer(FrameMenu menu) {
        pane.setOnContextMenuRequested(event -> {
            if (event.isKeyboardTrigger()) {
                if (!stackForKeys().isEmpty()) {
                    event.consume();
                }
            } else if (pane.subjectAt(event.getX(), event.getY()) instanceof Focus.Code code
                    && !code.path().isEmpty()) {
                menu.show(pane, new Point2D(event.getScreenX(), event.getScreenY()), endingInFrame(code.path()));
                event.consume();
            }
        });
        pane.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (MenuRequests.isMenuKey(event) && !stackForKeys().isEmpty()) {
                menu.show(
                        pane,
                        pane.localToScreen(pane.getWidth() / 3, Drawing.LEGEND_HEIGHT + FlameChart.ROW_HEIGHT),
                        stackForKeys());
                event.consume();
            }
        });
    }

    public Button showAllButton() {
        return Controls.button(Icon.ZOOM_RESET, "Show all (Home)", () -> zoomTo(List.of()));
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
            case ENTER -> node.heaviestChild().orElse(node);
            case LEFT -> sibling(node, -1);
            case RIGHT -> sibling(node, 1);
            default -> null;
        };
        if (target != null) {
            zoomTo(target.path());
            selectZoomed();
            event.consume();
        }
    }

    /** Wraps around at both ends. */
    private static CallNode sibling(CallNode node, int step) {
        CallNode parent = node.parent();
        if (parent == null) {
            return node;
        }
        List<CallNode> siblings = parent.children();
        return siblings.get(Math.floorMod(siblings.indexOf(node) + step, siblings.size()));
    }

    private void zoomTo(List<String> path) {
        zoom = path;
        draw();
        fitScroller();
    }

    private void recolour() {
        if (searched != null && !searching.isRunning()) {
            show(searched.scope, searched.tree, searched.inverted, searched.matches.text(), searched.difference);
        }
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
        sizing.start(() -> chart.rows(box.width()), rows -> scroller.fit(rows, visibleRows));
    }

    private FlameChart chartOf(Searched current) {

        return new FlameChart(
                current.scope,
                current.tree,
                current.inverted,
                zoom,
                current.matches.selecting(selected),
                scroller.firstRow(),
                current.difference);
    }

    private List<String> zoomedPath() {
        return searched == null ? List.of() : searched.tree.root().descend(zoom).path();
    }

    private void selectZoomed() {
        List<String> path = zoomedPath();
        if (!path.isEmpty() && !Split.isHeading(path.getLast())) {
            selectAction.accept(path.getLast());
        }
    }

    private List<String> stackForKeys() {
        List<String> path = zoomedPath();
        if (path.isEmpty()) {
            return selected.isEmpty() ? List.of() : List.of(selected);
        }
        return endingInFrame(zoomIsInverted ? CallTree.turned(path) : path);
    }

    /** A bar of an inverted graph is the first of its stack, and knows none of its own callers. */
    private List<String> endingInFrame(List<String> outermostFirst) {
        return zoomIsInverted ? List.of(CallTree.turned(outermostFirst).getLast()) : outermostFirst;
    }
}
