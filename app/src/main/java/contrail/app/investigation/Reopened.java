package contrail.app.investigation;

import static java.util.Objects.requireNonNull;

import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.LoadResult;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.Workspace;
import contrail.model.data.Alignment;
import contrail.model.data.Notes;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.TimeBound;
import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.Per;
import contrail.views.focus.Focus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stored recording that has been read again.
 *
 * @param shiftNanos what is added to stored times. Dumps that name no zone lie at another time for a reader in another zone
 * @param warnings about files that are not as they were saved
 * @param problems those of the load, apart from the recordings' own
 */
public record Reopened(Source source, long shiftNanos, List<String> warnings, List<Problem> problems) {
    /** Slow. The message of a failure is for the user. */
    public static Reopened read(StoredRecording stored, FileSearch search, ZoneId zone, DoubleConsumer progress)
            throws IOException {
        Map<StoredFile, Path> paths = new LinkedHashMap<>();
        for (StoredFile file : stored.files()) {
            paths.put(file, search.require(file));
        }
        List<String> changed = stored.files().stream()
                .filter(file -> !file.matches(requireNonNull(paths.get(file))))
                .map(StoredFile::name)
                .toList();
        TimeBound from = StoredRecording.bound(stored.loadFrom());
        TimeBound to = StoredRecording.bound(stored.loadTo());
        LoadResult result = Importers.load(
                new LoadRequest(paths.values().stream().distinct().toList(), from, to, progress));

        List<Recording> parts = new ArrayList<>();
        List<Recording> unused = new ArrayList<>(result.recordings());
        unused.replaceAll(recording -> recording.inZone(zone));
        for (StoredPart part : stored.parts()) {
            Set<Path> files = part.files().stream().map(paths::get).collect(Collectors.toCollection(HashSet::new));
            parts.add(part.among(unused, files).orElseThrow(() -> unread(part, result)));
            unused.remove(parts.getLast());
        }
        List<String> warnings = new ArrayList<>();
        if (!changed.isEmpty()) {
            warnings.add(changeWarning(changed));
        }
        Workspace workspace = assemble(stored.parts(), parts, warnings);
        boolean isSameDumps =
                changed.isEmpty() && parts.getFirst().origin().kind().compareTo(Origin.Kind.THREAD_DUMP) >= 0;
        long shiftNanos = isSameDumps ? stored.parts().getFirst().laterBy(parts.getFirst()) : 0;
        return new Reopened(Source.of(workspace, from, to), shiftNanos, warnings, result.problems());
    }

    public Workspace workspace() {
        return source.workspace();
    }

    /** Null stands for everything. */
    public Scope scope(@Nullable StoredScope stored) {
        return Objects.requireNonNullElse(stored, StoredScope.WHOLE)
                .in(workspace().combined(), shiftNanos);
    }

    /** Likewise, for the whole workspace or one of its parts. */
    public Scope scope(@Nullable StoredScope stored, Recording part) {
        Scope whole = scope(stored);
        ThreadFilter threads =
                stored == null || whole.threads().isAll() ? ThreadFilter.ALL : stored.threadsOfPart(part);
        return new Scope(part, whole.range(), threads);
    }

    /** The investigation's notes, for this as its recording. */
    public Notes notes(Investigation investigation) {
        return investigation.notes(shiftNanos);
    }

    /** The warnings about the files, and one if the recording lacks something that was selected. */
    public List<String> warnings(@Nullable StoredScope stored) {
        List<String> all = new ArrayList<>(warnings);
        if (stored != null && !stored.fits(scope(stored))) {
            all.add("Some of the selected time or threads are not in "
                    + workspace().combined().name() + ".");
        }
        return all;
    }

    /** The investigation's view of this recording. The other is the baseline's recording, or else this one. Slow. */
    public SessionState state(Investigation investigation, Reopened other) {
        Scope scope = scope(investigation.selection());
        TimeRange zoom = investigation.zoom() == null
                ? scope.recording().extent()
                : investigation.zoom().range(shiftNanos);
        Focus focus = investigation.focus() == null
                ? Focus.none()
                : investigation.focus().in(scope, shiftNanos);
        MyCode myCode = investigation.myCode() == null ? null : new MyCode(investigation.myCode());
        Investigation.StoredBaseline stored = investigation.baseline();
        if (stored == null) {
            return new SessionState(notes(investigation), scope, zoom, focus, null, Per.SECOND, myCode);
        }
        Scope baseline = other.scope(stored.selection());

        return new SessionState(
                notes(investigation), scope, zoom, focus, baseline, stored.unit(baseline, scope), myCode);
    }

    private static Workspace assemble(List<StoredPart> stored, List<Recording> parts, List<String> warnings) {
        Recording host = null;
        List<Workspace.Part> dumps = new ArrayList<>();
        List<Workspace.Log> logs = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Recording part = parts.get(i);
            if (stored.get(i).alignment() instanceof StoredPart.StoredAlignment alignment) {
                logs.add(new Workspace.Log(part, alignment.restore(inferAlignment(part, host))));
            } else if (host == null) {
                host = part;
            } else {
                Workspace.Part.beside(part, host)
                        .ifPresentOrElse(
                                dumps::add,
                                () -> warnings.add(part.name() + " is left out, as it is not of the recording's run."));
            }
        }
        return new Workspace(host, dumps, logs);
    }

    /** Places a trace by its host, or without one by its file. */
    public static Alignment inferAlignment(Recording log, @Nullable Recording host) {
        Origin.Undated undated = requireNonNull(log.origin().undated());
        return host == null
                ? Alignment.alone(log, undated, undated.zone())
                : Alignment.beside(log, host, undated.zone());
    }

    private static String changeWarning(List<String> names) {
        String subject = names.size() == 1
                ? names.getFirst() + " has"
                : names.getFirst() + " and " + Units.count(names.size() - 1, "other file") + " have";
        return subject + " changed since the investigation was saved, so its notes and selection may not fit.";
    }

    private static IOException unread(StoredPart part, LoadResult result) {
        return new IOException(result.problems().stream()
                .findFirst()
                .map(problem -> problem.source() + ": " + problem.message())
                .orElse(part.files().getFirst().name() + " no longer holds what was saved."));
    }
}
