package contrail.views.tools.findings;

import contrail.icons.Icon;
import contrail.model.findings.Finding;
import contrail.views.kit.Controls;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A finding in the list. It holds only words, and is filled anew for each snapshot, so that it keeps the keyboard and the pointer. */
final class FindingCard {
    private final Hyperlink title;
    private final Label detail = Controls.wrapped("", "muted");
    private final HBox root;

    FindingCard(Runnable onChosen) {
        title = Controls.styled(Controls.link("", onChosen), "finding-title");
        title.setWrapText(true);
        title.setMinHeight(Region.USE_PREF_SIZE);
        title.setContextMenu(
                new ContextMenu(Controls.item("Copy", () -> Controls.copy(title.getText() + "\n" + detail.getText()))));
        VBox text = new VBox(3, title, detail);
        HBox.setHgrow(text, Priority.ALWAYS);
        root = Controls.styled(new HBox(new Region(), text), "finding");
        root.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                onChosen.run();
            }
        });
    }

    Node root() {
        return root;
    }

    void show(Finding finding) {
        root.getChildren().set(0, Icon.valueOf(finding.severity().name()).node());
        title.setText(finding.title());
        detail.setText(finding.detail());
    }
}
