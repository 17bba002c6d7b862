package contrail.app.cli;

import contrail.app.investigation.FileSearch;
import contrail.app.investigation.Investigation;
import contrail.app.investigation.InvestigationFiles;
import contrail.app.investigation.InvestigationJson;
import contrail.app.investigation.Reopened;
import contrail.app.investigation.StoredRecording;
import contrail.app.investigation.StoredScope;
import contrail.importers.LoadResult;
import contrail.importers.files.Failures;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.data.Notes;
import contrail.model.data.Problem;
import contrail.model.data.facts.InputFiles;
import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The investigations among the files of a command. Each stands for its recording, with its alignment, selection and notes. */
final class Investigations {
    private record Opened(Path file, Investigation investigation, Reopened recording, List<Recording> parts) {}

    private final ReadingCommand command;
    private final List<Opened> opened = new ArrayList<>();

    Investigations(ReadingCommand command) {
        this.command = command;
    }

    /** The first investigation among the paths, if it can be read. If not, loading it will say why. */
    static Optional<Investigation> first(List<Path> paths) {
        Optional<Path> file =
                paths.stream().filter(InvestigationFiles::isInvestigation).findFirst();
        try {
            return file.isEmpty() ? Optional.empty() : Optional.of(InvestigationJson.read(file.get()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Puts the files of its recording in the place of each investigation. */
    static List<Path> expand(List<Path> paths) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            try {
                files.addAll(
                        InvestigationFiles.isInvestigation(path)
                                ? FileSearch.beside(path)
                                        .findAll(InvestigationJson.read(path).recording())
                                : List.of(path));
            } catch (IOException e) {
                throw new IOException(path.getFileName() + ": " + Failures.describe(e), e);
            }
        }
        return files;
    }

    /** Returns the parts of its recording; none if that cannot be read, which has been reported. */
    List<Recording> load(Path file) {
        try {
            Investigation investigation = InvestigationJson.read(file);
            if (!FileSearch.beside(file).missing(investigation.recording()).isEmpty()) {
                showNotes(file, investigation);
            }
            Reopened recording = read(file, investigation.recording(), investigation.selection());
            opened.add(new Opened(
                    file, investigation, recording, recording.workspace().asRead()));
            Scope selected = recording.scope(investigation.selection());
            if (!selected.isWhole() && !command.isNarrowed()) {
                tell(file, "Its selection applies: " + describe(selected) + ".");
            }
            return opened.getLast().parts;
        } catch (IOException e) {
            command.loseInput();
            command.report(new Problem(String.valueOf(file.getFileName()), Failures.describe(e)));
            return List.of();
        }
    }

    /** The parts of an investigation stay as they were saved, and the other recordings are arranged as usual. */
    List<Workspace> arrange(List<Recording> recordings) {
        List<Workspace> workspaces = new ArrayList<>();
        List<Recording> others = new ArrayList<>(recordings);
        for (Opened each : opened) {
            if (others.removeAll(each.parts)) {
                workspaces.add(each.recording.workspace());
            }
        }
        workspaces.addAll(Workspace.arrange(others));
        return workspaces;
    }

    /** What was selected in the workspace, as a scope of one of its parts. */
    Optional<Scope> selection(Workspace workspace, Recording part) {
        return of(workspace).map(each -> each.recording.scope(each.investigation.selection(), part));
    }

    Notes notes(Workspace workspace) {
        return of(workspace)
                .map(each -> each.recording.notes(each.investigation))
                .orElse(Notes.NONE);
    }

    Optional<MyCode> myCode(Workspace workspace) {
        return of(workspace).map(each -> each.investigation.myCode()).map(MyCode::new);
    }

    /** The scope against the saved baseline, which is read now. Empty if the workspace has none. */
    Optional<ComparedScopes> compared(Workspace workspace, Scope after) throws IOException {
        Opened each = of(workspace).orElse(null);
        if (each == null || !(each.investigation.baseline() instanceof Investigation.StoredBaseline stored)) {
            return Optional.empty();
        }
        try {
            Reopened other = stored.recording() == null
                    ? each.recording
                    : read(each.file, stored.recording(), stored.selection());
            Scope before = other.scope(stored.selection());
            return Optional.of(new ComparedScopes(before, after, stored.unit(before, after)));
        } catch (IOException e) {
            throw new IOException(each.file.getFileName() + ": " + Failures.describe(e), e);
        }
    }

    private Optional<Opened> of(Workspace workspace) {
        return opened.stream()
                .filter(each -> each.parts.equals(workspace.asRead()))
                .findFirst();
    }

    private Reopened read(Path file, StoredRecording stored, @Nullable StoredScope selection) throws IOException {
        Reopened recording;
        try (ProgressLine progress = command.progressLine()) {
            recording = Reopened.read(stored, FileSearch.beside(file), command.zone(), progress);
        }
        recording.warnings(selection).forEach(warning -> tell(file, warning));
        command.take(new LoadResult(
                recording.workspace().asRead(),
                recording.problems(),
                List.of(),
                InputFiles.of(recording.workspace().combined().facts())));
        return recording;
    }

    private void showNotes(Path file, Investigation investigation) {
        String text = investigation.notesText(command.textOptions());
        if (!text.isEmpty()) {
            tell(file, "Its notes are:");
            text.lines().forEach(line -> command.err().println("  " + TextOutput.printable(line)));
        }
    }

    private String describe(Scope scope) {
        String time =
                scope.isWholeTime() ? "all of the time" : command.textOptions().range(scope.range());
        return scope.threads().isAll()
                ? time
                : time + ", " + Units.count(scope.threads().chosen().count(), "thread");
    }

    private void tell(Path file, String message) {
        command.tell(file.getFileName() + ": " + message);
    }
}
