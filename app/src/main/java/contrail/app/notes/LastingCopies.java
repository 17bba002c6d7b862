package contrail.app.notes;

import contrail.app.files.AtomicFileWriter;
import contrail.app.files.Sample;
import contrail.app.files.TemporaryInputs;
import contrail.app.investigation.Source;
import contrail.app.live.LiveRecording;
import contrail.app.live.LiveRecordings;
import contrail.app.recordings.LoadRange;
import contrail.app.recordings.OpenRecording;
import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.data.Origin;
import contrail.views.kit.ViewContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Copies what would go when Contrail exits, such as a live or pasted recording, into an investigation's folder. */
public final class LastingCopies {
    /** Writes the copies that one recording needs. Not for the FX thread. */
    interface Plan {
        Source carryOut(Path investigation) throws IOException;
    }

    private final LiveRecordings lives;

    /** The copy of each temporary file that has one. */
    private final Map<Path, Path> made = new ConcurrentHashMap<>();

    public LastingCopies(LiveRecordings lives) {
        this.lives = lives;
    }

    boolean isNeededFor(OpenRecording open) {
        return lives.liveOf(open).isPresent()
                || open.recording().origin().files().stream().anyMatch(this::lacksCopy);
    }

    Plan plan(OpenRecording open) {
        Workspace workspace = open.workspace();
        Origin origin = workspace.combined().origin();
        LoadRange range = open.range();
        Optional<LiveRecording> live = lives.liveOf(open);
        return investigation -> {
            if (live.isPresent()) {
                String name = origin.kind() == Origin.Kind.FLIGHT_RECORDING ? "live.jfr" : "live.txt";
                Path copy = write(investigation, name, live.get()::saveTo);
                return new Source(workspace, null, null, _ -> List.of(copy));
            }
            for (Path file : origin.files()) {
                if (lacksCopy(file)) {
                    made.put(
                            file,
                            write(investigation, String.valueOf(file.getFileName()), out -> Files.copy(file, out)));
                }
            }
            return new Source(workspace, range.from(), range.to(), this::lastingFilesOf);
        };
    }

    private boolean lacksCopy(Path file) {
        return (TemporaryInputs.contains(file) || Sample.contains(file)) && !made.containsKey(file);
    }

    private List<Path> lastingFilesOf(Recording part) {
        return part.origin().files().stream()
                .map(file -> made.getOrDefault(file, file))
                .toList();
    }

    /** The copy is named after the investigation, and takes no name that is in use. */
    private static Path write(Path investigation, String name, ViewContext.Content content) throws IOException {
        String stem = String.valueOf(investigation.getFileName()).replaceFirst("\\.[^.]*$", "");
        Path copy = investigation.resolveSibling(stem + "-" + name);
        for (int number = 2; Files.exists(copy, LinkOption.NOFOLLOW_LINKS); number++) {
            copy = investigation.resolveSibling(stem + "-" + number + "-" + name);
        }
        AtomicFileWriter.write(copy, List.of(), content);
        return copy;
    }
}
