package contrail.importers.format;

import contrail.importers.files.Input;
import contrail.model.Recording;
import contrail.model.data.Problem;
import contrail.model.data.facts.InputFiles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps track of what becomes of each file of a load. */
public final class FileLedger {
    private final Map<String, InputFiles.File> byName = new LinkedHashMap<>();

    public void taken(Input input, String kind) {
        byName.put(input.name(), new InputFiles.File(input.name(), kind, InputFiles.Outcome.READ, null));
    }

    public void skipped(Input input, String reason) {
        byName.put(input.name(), new InputFiles.File(input.name(), null, InputFiles.Outcome.SKIPPED, reason));
    }

    /** The first reason stands. */
    public void readInPart(String name, String reason) {
        InputFiles.File file = byName.get(name);
        if (file == null || file.reason() == null) {
            byName.put(
                    name,
                    new InputFiles.File(name, file == null ? null : file.kind(), InputFiles.Outcome.PART, reason));
        }
    }

    /** Takes the problems into account: those of the recordings, and those that belong to none. */
    InputFiles close(List<Recording> recordings, List<Problem> refusals) {
        recordings.stream()
                .flatMap(recording -> recording.problems().stream())
                .forEach(problem -> readInPart(problem.source(), problem.message()));
        for (Problem problem : refusals) {
            boolean gaveFiles = byName.keySet().stream().anyMatch(name -> name.startsWith(problem.source() + "!/"));
            boolean gaveRecording =
                    recordings.stream().anyMatch(recording -> recording.name().equals(problem.source()));
            if (gaveFiles || gaveRecording) {
                readInPart(problem.source(), problem.message());
            } else {
                byName.put(
                        problem.source(),
                        new InputFiles.File(problem.source(), null, InputFiles.Outcome.FAILED, problem.message()));
            }
        }
        return new InputFiles(List.copyOf(byName.values()));
    }
}
