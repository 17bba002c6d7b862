package contrail.views.kit;

import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;

/** Two tables side by side, or as tabs while there is too little width for both. Their accessible texts name the tabs. */
public final class BesideOrTabs extends BorderPane {
    private static final double NARROWEST_BESIDE = 1000;

    private final Node left;
    private final Node right;

    public BesideOrTabs(Node left, Node right) {
        this.left = left;
        this.right = right;
        setMinSize(0, 0);
        arrange(true);
        widthProperty().subscribe((_, width) -> arrange(width.doubleValue() >= NARROWEST_BESIDE));
    }

    private void arrange(boolean beside) {
        if (getCenter() instanceof SplitPane split) {
            if (beside) {
                return;
            }
            split.getItems().clear();
        } else if (getCenter() instanceof TabPane tabs) {
            if (!beside) {
                return;
            }
            tabs.getTabs().forEach(tab -> tab.setContent(null));
        }
        setCenter(beside ? new SplitPane(left, right) : Controls.tabs(left, right));
    }
}
