package contrail.views.kit;

import java.util.List;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;

/** Two parts in a split, or as tabs while there is too little room for both. */
public final class SplitOrTabs extends BorderPane {
    private static final double NARROWEST_SPLIT = 1000;
    private static final double LOWEST_SPLIT = 340;

    private final List<Tab> parts;
    private final Orientation orientation;
    private final double share;
    private final List<Node> nodes;

    private SplitOrTabs(List<Node> nodes, List<String> names, Orientation orientation, double share) {
        this.nodes = nodes;
        this.orientation = orientation;
        this.share = share;
        parts = names.stream().map(Tab::new).toList();
        setMinSize(0, 0);
        arrange(true);
        if (orientation == Orientation.HORIZONTAL) {
            widthProperty().subscribe((_, width) -> arrange(width.doubleValue() >= NARROWEST_SPLIT));
        } else {
            heightProperty().subscribe((_, height) -> arrange(height.doubleValue() >= LOWEST_SPLIT));
        }
    }

    /** Their accessible texts name the tabs. */
    public static SplitOrTabs beside(Node left, Node right) {
        return new SplitOrTabs(
                List.of(left, right),
                List.of(left.getAccessibleText(), right.getAccessibleText()),
                Orientation.HORIZONTAL,
                0.5);
    }

    /** The chart starts with this share of the height. */
    public static SplitOrTabs chartAbove(Node chart, Node tables, double share) {
        return new SplitOrTabs(List.of(chart, tables), List.of("Chart", "Tables"), Orientation.VERTICAL, share);
    }

    private void arrange(boolean isSplit) {
        if (getCenter() != null && (getCenter() instanceof SplitPane) == isSplit) {
            return;
        }
        if (getCenter() instanceof SplitPane split) {
            split.getItems().clear();
        }
        parts.forEach(tab -> tab.setContent(null));
        setCenter(isSplit ? split() : tabs());
    }

    private Node split() {
        SplitPane split = new SplitPane(nodes.getFirst(), nodes.getLast());
        split.setOrientation(orientation);
        split.setDividerPositions(share);
        return split;
    }

    private Node tabs() {
        TabPane tabs = Controls.tabs();
        parts.getFirst().setContent(nodes.getFirst());
        parts.getLast().setContent(nodes.getLast());
        tabs.getTabs().setAll(parts);
        return tabs;
    }
}
