package contrail.app.sources;

import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.views.kit.Controls;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;

/** Asks where the sources are, and for the command that starts the IDE. */
final class SourcesDialog {
    private final ListView<Path> places = new ListView<>();

    private SourcesDialog() {}

    /** The command that is handed on is empty or valid. */
    static void show(Forms forms, List<Path> named, String command, BiConsumer<List<Path>, String> onSave) {
        SourcesDialog dialog = new SourcesDialog();
        Form form = forms.create(
                "Sources",
                "Name your projects' folders, and any -sources.jar or src.zip files. A class is found at any depth.");
        form.row("Places", dialog.placesBox(named));
        TextField field = form.field("IDE command", command);
        field.setId("ide-command");
        field.setPromptText("program {file} {line}");
        HBox presets = new HBox(12);
        IdeCommand.presets()
                .forEach((name, text) -> presets.getChildren().add(Controls.link(name, () -> field.setText(text))));
        form.row("Presets", presets);
        form.add(Controls.label(
                "{file} and {line} are filled in. No shell is used. Put double quotes around a path with spaces.",
                "muted",
                "small"));
        form.show("Save", () -> {
            if (!field.getText().isBlank()) {
                IdeCommand.parse(field.getText());
            }
            onSave.accept(List.copyOf(dialog.places.getItems()), field.getText().strip());
        });
    }

    private VBox placesBox(List<Path> named) {
        places.setId("source-places");
        places.getStyleClass().add("source-places");
        places.getItems().setAll(named);
        places.setPrefSize(420, 140);
        places.setPlaceholder(Controls.label("None yet", "muted"));
        Hyperlink remove = Controls.link(
                "Remove",
                () -> places.getItems().remove(places.getSelectionModel().getSelectedItem()));
        remove.disableProperty()
                .bind(places.getSelectionModel().selectedItemProperty().isNull());
        HBox actions = new HBox(
                12,
                Controls.link("Add folder…", this::askForFolder),
                Controls.link("Add archives…", this::askForArchives),
                remove);
        return new VBox(6, places, actions);
    }

    private void askForFolder() {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle("Folder of Sources");
        Optional.ofNullable(chooser.showDialog(places.getScene().getWindow())).ifPresent(this::add);
    }

    private void askForArchives() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Archives of Sources");
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("Archives", "*.jar", "*.zip"));
        List<File> files = chooser.showOpenMultipleDialog(places.getScene().getWindow());
        if (files != null) {
            files.forEach(this::add);
        }
    }

    private void add(File place) {
        if (!places.getItems().contains(place.toPath())) {
            places.getItems().add(place.toPath());
        }
    }
}
