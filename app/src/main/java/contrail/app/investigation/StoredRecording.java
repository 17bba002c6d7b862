package contrail.app.investigation;

import contrail.importers.files.Failures;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.Workspace;
import contrail.model.data.EpochNanos;
import contrail.model.data.TimeBound;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A workspace: its parts, with the one that the others lie over first, and the time that it was loaded for.
 *
 * @param loadFrom in the form that {@code --from} takes; null for the beginning
 */
public record StoredRecording(
        List<StoredPart> parts,
        @Nullable String loadFrom,
        @Nullable String loadTo) {
    public StoredRecording {
        Required.value(parts, "parts");
        bound(loadFrom);
        bound(loadTo);
    }

    static StoredRecording of(Source source, Path folder) throws IOException {
        Workspace workspace = source.workspace();
        List<StoredPart> parts = new ArrayList<>();
        if (workspace.host() instanceof Recording host) {
            parts.add(StoredPart.of(host, filesOf(host, source, folder), null));
        }
        for (Workspace.Part dumps : workspace.others()) {
            parts.add(StoredPart.of(dumps.recording(), filesOf(dumps.recording(), source, folder), null));
        }
        for (Workspace.Log log : workspace.logs()) {
            parts.add(StoredPart.of(log.recording(), filesOf(log.recording(), source, folder), log.alignment()));
        }
        TimeRange span = workspace.combined().span();
        return new StoredRecording(parts, text(source.from(), span), text(source.to(), span));
    }

    public List<StoredFile> files() {
        return parts.stream().flatMap(part -> part.files().stream()).distinct().toList();
    }

    static @Nullable TimeBound bound(@Nullable String text) {
        return text == null ? null : TimeBound.parse(text, ZoneOffset.UTC);
    }

    private static List<StoredFile> filesOf(Recording part, Source source, Path folder) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        for (Path file : source.filesOf().apply(part)) {
            try {
                files.add(StoredFile.of(file, folder));
            } catch (IOException e) {
                throw new IOException("Cannot read " + file + ": " + Failures.describe(e) + ".", e);
            }
        }
        return files;
    }

    private static @Nullable String text(@Nullable TimeBound bound, TimeRange span) {
        return switch (bound) {
            case null -> null;
            case TimeBound.AfterStart(long nanos) -> nanos + "ns";
            default -> EpochNanos.toInstant(bound.resolve(span)).toString();
        };
    }
}
