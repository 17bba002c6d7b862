package contrail.views.pages.overview;

import contrail.icons.Icon;
import contrail.model.rules.Finding;
import contrail.views.kit.Controls;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A finding in the list. It holds only words, and is filled anew for each snapshot, so that it keeps the keyboard and the pointer. */
final class FindingCard {
    /** How much of the finding is shown. */
    enum Extent {
        /** As much of the first sentence as fits on a line. */
        LINE,
        TITLE,
        /** The title and the evidence. */
        ALL
    }

    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass BRIEF = PseudoClass.getPseudoClass("brief");

    private final Label number = Controls.label("", "finding-number");
    private final Hyperlink title;
    private final Label rest = Controls.wrapped("");
    private final Label detail = Controls.wrapped("", "muted");
    private final Hyperlink fold;
    private final HBox root;

    FindingCard(Runnable onChosen, Runnable onFolded) {
        title = Controls.styled(Controls.link("", onChosen), "finding-title");
        title.setMinHeight(Region.USE_PREF_SIZE);
        title.setContextMenu(new ContextMenu(Controls.item("Copy", this::copy)));
        fold = Controls.styled(Controls.link("", onFolded), "finding-fold");
        fold.setMinWidth(Region.USE_PREF_SIZE);
        fold.addEventHandler(MouseEvent.MOUSE_CLICKED, MouseEvent::consume);
        number.setMinWidth(Region.USE_PREF_SIZE);
        VBox text = new VBox(3, title, rest, detail);
        text.setMinWidth(0);
        HBox.setHgrow(text, Priority.ALWAYS);
        root = Controls.styled(new HBox(number, text, fold), "finding");
        root.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                onChosen.run();
            }
        });
    }

    Node root() {
        return root;
    }

    /** The number is the one that the finding has in the chart. */
    void show(Finding finding, int position, Extent extent, boolean isSelected) {
        Headline headline = Headline.of(finding);
        number.setGraphic(Icon.valueOf(finding.severity().name()).node());
        number.setText(finding.recorded() ? String.valueOf(position + 1) : "");
        title.setText(headline.first());
        title.setWrapText(extent != Extent.LINE);
        rest.setText(headline.rest());
        detail.setText(finding.evidenceInWords()
                + (finding.advice().isEmpty() ? "" : "\nWhat to change: " + finding.advice()));
        fold.setText(extent == Extent.ALL ? "Less" : "More");
        include(rest, extent != Extent.LINE && !headline.rest().isEmpty());
        include(detail, extent == Extent.ALL && !finding.explanation().isEmpty());
        root.pseudoClassStateChanged(SELECTED, isSelected);
        root.pseudoClassStateChanged(BRIEF, extent == Extent.LINE);
    }

    private void copy() {
        Controls.copy((title.getText() + " " + rest.getText()).strip() + "\n" + detail.getText());
    }

    private static void include(Node node, boolean isIncluded) {
        node.setVisible(isIncluded);
        node.setManaged(isIncluded);
    }
}
