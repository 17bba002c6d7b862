package contrail.app.notes;

import contrail.app.editors.Editors;
import contrail.app.files.AtomicFileWriter;
import contrail.app.investigation.Investigation;
import contrail.app.investigation.InvestigationFiles;
import contrail.app.investigation.InvestigationJson;
import contrail.app.investigation.SessionState;
import contrail.app.investigation.Source;
import contrail.app.live.LiveRecording;
import contrail.app.live.LiveRecordings;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.app.shell.Forms;
import contrail.app.shell.Notices;
import contrail.app.shell.SettingsSaver;
import contrail.importers.files.Failures;
import contrail.model.Scope;
import contrail.model.data.Notes;
import contrail.views.kit.Background;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.stage.FileChooser;

/** Saves the state of an open recording as an investigation, and asks before unsaved notes would be lost. */
public record InvestigationSaver(
        Forms forms,
        Notices notices,
        Background background,
        Recordings recordings,
        Editors editors,
        SettingsSaver settings,
        LiveRecordings lives,
        LastingCopies copies) {

    /** Saves to the file that it came from or last went to, and otherwise asks where. */
    public void save(OpenRecording open) {
        save(open, open.investigation(), () -> {});
    }

    public void saveAs(OpenRecording open) {
        save(open, Optional.empty(), () -> {});
    }

    /** Runs the action once the notes of each recording are saved or given up. It is not run if the user cancels. */
    public void settleNotes(List<OpenRecording> closing, Runnable action) {
        askAboutNotes(closing, () -> askAboutWatches(List.copyOf(closing), action));
    }

    /** What a watch holds of a JVM that has ended cannot be recorded again. */
    private void askAboutWatches(List<OpenRecording> closing, Runnable action) {
        for (int i = 0; i < closing.size(); i++) {
            if (lives.liveOf(closing.get(i)).filter(LiveRecording::isOnlyCopy).orElse(null)
                    instanceof LiveRecording live) {
                List<OpenRecording> rest = closing.subList(i + 1, closing.size());
                forms.create(
                                "Unsaved Recording",
                                closing.get(i).name().get()
                                        + " has ended, and this is the only copy of its last minutes.")
                        .ask("Save…", () -> lives.save(live), "Discard", () -> askAboutWatches(rest, action));
                return;
            }
        }
        action.run();
    }

    private void askAboutNotes(List<OpenRecording> closing, Runnable action) {
        List<OpenRecording> unsaved = closing.stream()
                .filter(open -> open.session().hasUnsavedNotes().get())
                .toList();
        if (unsaved.isEmpty()) {
            action.run();
            return;
        }
        OpenRecording open = unsaved.getFirst();
        Runnable goOn = () -> askAboutNotes(unsaved.subList(1, unsaved.size()), action);
        forms.create(
                        "Unsaved Notes",
                        "The notes on " + open.name().get() + " are not saved. Save them as an investigation?")
                .ask("Save", () -> save(open, open.investigation(), goOn), "Discard", goOn);
    }

    /** Saves without a question. The action runs if that succeeds. */
    public void saveTo(OpenRecording open, Path target, Runnable onSaved) {
        SessionState state = SessionState.of(open.session());
        LastingCopies.Plan source = copies.plan(open);
        Optional<LastingCopies.Plan> other = baselineOwner(open).map(copies::plan);
        ZoneId zone = forms.display().zone();
        Editors.OpenPage front = editors.active().get();
        String page = front != null && front.open().equals(open) ? front.page().id() : null;
        List<Path> inputs = recordings.files();
        background.<Runnable>start(
                "Saving " + target.getFileName(),
                _ -> {
                    try {
                        AtomicFileWriter.check(target, inputs);
                        Source baseline = other.isPresent() ? other.get().carryOut(target) : null;
                        Investigation content = state.store(source.carryOut(target), baseline, zone, page, target);
                        InvestigationJson.write(content, target, inputs);
                        Path written = target.toRealPath();
                        return () -> {
                            markSaved(open, state.notes(), written, content);
                            onSaved.run();
                        };
                    } catch (IOException e) {
                        return () -> notices.warn("Not saved", Failures.describe(e));
                    }
                },
                Runnable::run);
    }

    private void markSaved(OpenRecording open, Notes notes, Path file, Investigation content) {
        open.session().savedNotes().set(notes);
        open.setInvestigation(file, content);
        settings.rememberFiles(List.of(file));
        notices.inform("Saved", file + "\nSend it together with the recording's files.");
    }

    private void save(OpenRecording open, Optional<Path> known, Runnable onSaved) {
        Runnable save = () ->
                known.ifPresentOrElse(target -> saveAgain(open, target, onSaved), () -> saveElsewhere(open, onSaved));
        Optional<OpenRecording> fleeting = Stream.concat(Stream.of(open), baselineOwner(open).stream())
                .filter(copies::isNeededFor)
                .findFirst();
        if (fleeting.isEmpty()) {
            save.run();
            return;
        }
        forms.create(
                        "Save the Recording First",
                        "An investigation refers to files, and "
                                + fleeting.get().name().get()
                                + " is kept only until Contrail exits. Contrail will save a copy of it beside the investigation.")
                .ask("Save Both", save);
    }

    private void saveElsewhere(OpenRecording open, Runnable onSaved) {
        askWhere(open).ifPresent(target -> saveTo(open, target, onSaved));
    }

    /** Somebody else may have changed the file since it was opened or saved. */
    private void saveAgain(OpenRecording open, Path target, Runnable onSaved) {
        Runnable overwrite = () -> saveTo(open, target, onSaved);
        background.start("", _ -> isAsWeLeftIt(open, target), unchanged -> {
            if (unchanged) {
                overwrite.run();
            } else {
                forms.create(
                                "Changed on Disk",
                                target.getFileName() + " has changed since it was opened or saved here.")
                        .ask("Save As…", () -> saveElsewhere(open, onSaved), "Overwrite", overwrite);
            }
        });
    }

    private static boolean isAsWeLeftIt(OpenRecording open, Path file) {
        try {
            return !Files.exists(file) || open.isShowing(file, InvestigationJson.read(file));
        } catch (IOException e) {
            return false;
        }
    }

    private Optional<OpenRecording> baselineOwner(OpenRecording open) {
        Scope baseline = open.session().baseline().get();
        return recordings.all().stream()
                .filter(other -> baseline != null
                        && !other.equals(open)
                        && other.recording().equals(baseline.recording()))
                .findFirst();
    }

    /** It suggests the recording's folder, so that the two travel together. */
    private Optional<Path> askWhere(OpenRecording open) {
        Optional<Path> model = open.investigation()
                .or(() ->
                        open.recording().origin().files().stream().findFirst().filter(_ -> !copies.isNeededFor(open)));
        String name = model.map(Path::getFileName).map(Path::toString).orElse("investigation");
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Save Investigation");
        chooser.setInitialFileName(name.replaceFirst("\\.[^.]*$", "") + InvestigationFiles.EXTENSION);
        model.map(file -> file.toAbsolutePath().getParent())
                .filter(Files::isDirectory)
                .ifPresent(folder -> chooser.setInitialDirectory(folder.toFile()));
        return Optional.ofNullable(chooser.showSaveDialog(forms.owner())).map(File::toPath);
    }
}
