package contrail.app.notes;

import contrail.app.dialogs.OpenDialogs;
import contrail.app.investigation.Investigation;
import contrail.app.investigation.StoredFile;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.model.TextOptions;
import contrail.model.data.text.Units;
import contrail.views.kit.Controls;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.scene.control.TextArea;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Says why an investigation cannot open, and shows its notes, which need no recording. */
public record UnopenedDialog(Forms forms, OpenDialogs dialogs) {

    void showFailure(String name, String reason, Investigation investigation) {
        form("Cannot Open " + name, reason, investigation).show();
    }

    /** Asks for the first of the missing files. The last argument is null unless only the baseline is missing. */
    void showMissing(
            String name,
            List<StoredFile> missing,
            Investigation investigation,
            Consumer<Path> onLocated,
            @Nullable Runnable withoutBaseline) {
        StoredFile first = missing.getFirst();
        String others = missing.size() == 1
                ? ""
                : " It also lacks " + Units.count(missing.size() - 1, "other file")
                        + ", which Contrail will look for beside this one.";
        String role = withoutBaseline == null ? " needs " : " has the baseline ";
        Form form = form("Missing File", name + role + first.path() + ", which is missing." + others, investigation);
        Runnable locate = () -> {
            if (first.bytes() == null) {
                dialogs.askForFolder(onLocated);
            } else {
                dialogs.askForFile("Locate " + first.name(), onLocated);
            }
        };
        if (withoutBaseline == null) {
            form.ask("Locate…", locate);
        } else {
            form.ask("Locate…", locate, "Open Without It", withoutBaseline);
        }
    }

    private Form form(String title, String message, Investigation investigation) {
        Form form = forms.create(title, message);
        TextOptions options = TextOptions.masked(
                Objects.requireNonNullElse(investigation.zone(), forms.display().zone()));
        String text = investigation.notesText(options);
        if (!text.isEmpty()) {
            TextArea notes = new TextArea(text);
            notes.setId("unopened-notes");
            notes.setAccessibleText("Notes");
            notes.setEditable(false);
            notes.setWrapText(true);
            notes.setPrefSize(460, 160);
            notes.setMinHeight(Region.USE_PREF_SIZE);
            form.add(Controls.label("Its notes", "muted"));
            form.add(notes);
        }
        return form;
    }
}
