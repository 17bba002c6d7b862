package contrail.app.tools;

import contrail.app.tools.RecordingBranch.HeadingItem;
import contrail.app.tools.RecordingBranch.PageItem;
import contrail.icons.Icon;
import contrail.model.rules.Finding;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A row of the tree. A page's row is grey if it has no data, and ends in the icon of its worst finding. */
final class RecordingsCell extends TreeCell<String> {
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("heading");
    private static final PseudoClass NO_DATA = PseudoClass.getPseudoClass("no-data");
    private static final double BADGE_MARGIN = 8;
    private static final double TOOLTIP_WIDTH = 440;

    private final ObservableValue<PageMarks.Mark> mark = treeItemProperty()
            .flatMap(item -> item instanceof PageItem page ? page.mark() : null)
            .orElse(PageMarks.Mark.PLAIN);
    private final StackPane badge = new StackPane();

    RecordingsCell() {
        badge.setManaged(false);
        mark.subscribe((_, _) -> showMark());
        treeItemProperty().subscribe((_, _) -> showItem());
    }

    @Override
    protected void updateItem(@Nullable String text, boolean empty) {
        super.updateItem(text, empty);
        showItem();
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        // The skin replaces the children whenever the text or the graphic changes.
        if (!getChildren().contains(badge)) {
            getChildren().add(badge);
        }
        badge.applyCss();
        double width = badge.prefWidth(-1);
        badge.resizeRelocate(getWidth() - width - BADGE_MARGIN, 0, width, getHeight());
    }

    private void showItem() {
        TreeItem<String> item = isEmpty() ? null : getTreeItem();
        setText(item == null ? null : item.getValue());
        setGraphic(item == null ? null : item.getGraphic());
        pseudoClassStateChanged(HEADING, item instanceof HeadingItem);
        setMouseTransparent(item instanceof HeadingItem);
    }

    private void showMark() {
        PageMarks.Mark shown = mark.getValue();
        pseudoClassStateChanged(NO_DATA, !shown.hasData());
        badge.getChildren().clear();
        if (shown.severity() instanceof Finding.Severity severity) {
            badge.getChildren().add(iconOf(severity).node());
        }
        setAccessibleHelp(shown.explanation());
        explain(shown.explanation());
        requestLayout();
    }

    /** A tooltip that is open stays open while a live recording changes its words. */
    private void explain(String explanation) {
        if (explanation.isEmpty()) {
            setTooltip(null);
            return;
        }
        if (getTooltip() == null) {
            Tooltip tooltip = new Tooltip();
            tooltip.setWrapText(true);
            tooltip.setMaxWidth(TOOLTIP_WIDTH);
            tooltip.setShowDuration(javafx.util.Duration.INDEFINITE);
            setTooltip(tooltip);
        }
        getTooltip().setText(explanation);
    }

    private static Icon iconOf(Finding.Severity severity) {
        return switch (severity) {
            case CRITICAL -> Icon.CRITICAL;
            case WARNING -> Icon.WARNING;
            case INFO -> Icon.INFO;
        };
    }
}
