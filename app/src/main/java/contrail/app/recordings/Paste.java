package contrail.app.recordings;

import contrail.app.files.TemporaryInputs;
import contrail.app.shell.Notices;
import contrail.views.kit.Background;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javafx.scene.input.Clipboard;

/** Opens what is on the clipboard: copied files, or the text of a dump or a trace. */
public final class Paste {
    private final Loader loader;
    private final Background background;
    private final Notices notices;
    private int count;

    public Paste(Loader loader, Background background, Notices notices) {
        this.loader = loader;
        this.background = background;
        this.notices = notices;
    }

    public void run() {
        Clipboard clipboard = Clipboard.getSystemClipboard();
        if (clipboard.hasFiles()) {
            loader.open(clipboard.getFiles().stream().map(File::toPath).toList());
        } else if (clipboard.getString() instanceof String text && !text.isBlank()) {
            open(text);
        } else {
            notices.inform("Nothing to paste", "Copy the text of a thread dump, or a file, first.");
        }
    }

    private void open(String text) {
        count++;
        String name = count == 1 ? "Pasted text" : "Pasted text " + count;
        background.start(
                "Pasting",
                _ -> TemporaryInputs.keep(name, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8))),
                file -> loader.open(List.of(file)));
    }
}
