package contrail.app.export;

import contrail.model.Recording;
import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Secrecy;
import contrail.model.diagnosis.HiddenTexts;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** The part of an export dialog that lists what the export hides, and lets the user leave it in. */
final class HiddenPane {
    private static final double LIST_HEIGHT = 96;
    private static final int LONGEST_LINE = 2000;

    private final CheckBox reveal = new CheckBox("Hide nothing in this file");
    private final Label heading = Controls.label("Looking for what is hidden…", "muted");
    private final ListView<String> list = new ListView<>();

    HiddenPane(Recording recording, Background background) {
        reveal.setId("export-reveal");
        list.setId("export-hidden");
        list.setAccessibleText("Hidden text");
        list.setPrefSize(460, LIST_HEIGHT);
        list.setMinHeight(LIST_HEIGHT);
        background.start(
                "",
                _ -> HiddenTexts.of(recording),
                hidden -> reveal.selectedProperty().subscribe(_ -> show(hidden)));
    }

    Node root() {
        return new VBox(6, heading, list, reveal);
    }

    Secrecy secrecy() {
        return Secrecy.ofExport(reveal.isSelected());
    }

    void onChange(Runnable action) {
        reveal.selectedProperty().subscribe(action);
    }

    private void show(List<HiddenTexts.Hidden> hidden) {
        boolean reveals = reveal.isSelected();
        String lead =
                reveals ? "The file may hold these as they are:" : "The file hides what may be secret, like this:";
        heading.setText(hidden.isEmpty() ? "No argument, name, message or path of this recording is hidden." : lead);
        list.getItems()
                .setAll(hidden.stream()
                        .map(text -> reveals ? text.recorded() : text.handedOn())
                        .distinct()
                        .map(text ->
                                ControlCharacters.blanked(text.substring(0, Math.min(LONGEST_LINE, text.length()))))
                        .toList());
    }
}
