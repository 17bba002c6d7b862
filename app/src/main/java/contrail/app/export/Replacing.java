package contrail.app.export;

import contrail.app.shell.Forms;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.application.Platform;

/** Asks before a file whose name was typed into a form is written over. */
final class Replacing {
    private Replacing() {}

    static void confirm(Forms forms, Path target, Runnable write) {
        if (Files.exists(target)) {
            // The question comes once the form has closed.
            Platform.runLater(() -> forms.create("Replace File", target + " exists. Replace it?")
                    .show("Replace", write));
        } else {
            write.run();
        }
    }
}
