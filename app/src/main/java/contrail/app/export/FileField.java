package contrail.app.export;

import contrail.app.shell.FileSaver;
import contrail.app.shell.Forms;
import contrail.views.kit.Controls;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** The row of an export dialog in which the file is typed or browsed for. */
record FileField(TextField text, Node root, Path folder) {
    static FileField of(FileSaver saver, String suggestedName) {
        TextField text = Controls.prompted(
                new TextField(saver.folder().resolve(suggestedName).toString()), "File to write");
        text.setId("export-file");
        text.setPrefColumnCount(30);
        Button browse = new Button("Browse…");
        browse.setOnAction(_ ->
                saver.askWhere(new File(text.getText()).getName()).ifPresent(path -> text.setText(path.toString())));
        return new FileField(text, new HBox(6, text, browse), saver.folder());
    }

    /** A bare name goes into the folder that was offered. */
    Path path() {
        return folder.resolve(text.getText().strip());
    }

    /** Asks first if the file exists, since no dialog of the system has asked about a typed name. */
    void confirm(Forms forms, Runnable write) {
        Path target = path();
        if (Files.exists(target)) {
            // The question comes once the form has closed.
            Platform.runLater(() -> forms.create("Replace File", target + " exists. Replace it?")
                    .show("Replace", write));
        } else {
            write.run();
        }
    }
}
