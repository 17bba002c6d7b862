package contrail.app.recordings;

import static java.util.Objects.requireNonNull;

import contrail.app.investigation.Reopened;
import contrail.importers.Importers;
import contrail.importers.LoadResult;
import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.data.Alignment;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.facts.OtherJvms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the files of a workspace again. Slow, and needs no toolkit. */
final class Rereading {
    /** What came of it. */
    sealed interface Outcome {}

    record Read(Workspace workspace, LoadResult result) implements Outcome {}

    /** A part of the workspace is no longer in its files. */
    record Failed(Problem reason) implements Outcome {}

    private Rereading() {}

    static Outcome of(Workspace old, LoadRange range, DoubleConsumer progress) {
        List<Recording> parts = old.asRead();
        List<Path> files = parts.stream()
                .flatMap(part -> part.origin().files().stream())
                .distinct()
                .toList();
        LoadResult result = Importers.load(range.request(files, progress));
        Map<Recording, Recording> successors = new HashMap<>();
        for (Recording part : parts) {
            Optional<Recording> successor = successorOf(part, result.recordings());
            if (successor.isEmpty()) {
                return new Failed(result.problems().stream()
                        .findFirst()
                        .orElse(new Problem(part.name(), "It no longer holds this recording.")));
            }
            successors.put(part, successor.get());
        }
        Recording host = old.host() == null ? null : successors.get(old.host());
        List<Workspace.Log> logs = old.logs().stream()
                .map(log -> place(requireNonNull(successors.get(log.recording())), log.alignment(), host))
                .toList();
        List<Workspace.Part> dumps = new ArrayList<>();
        for (Workspace.Part series : old.others()) {
            Recording successor = requireNonNull(successors.get(series.recording()));
            Optional<Workspace.Part> placed = Workspace.Part.beside(successor, requireNonNull(host));
            if (placed.isEmpty()) {
                return new Failed(
                        new Problem(successor.name(), "It is no longer of the same run as " + host.name() + "."));
            }
            dumps.add(placed.get());
        }
        return new Read(
                new Workspace(host, dumps, logs)
                        .with(OtherJvms.of(old.combined().facts())),
                result);
    }

    /** A folder or an archive may hold several recordings. The name decides among them, and then the time of the start. */
    static Optional<Recording> successorOf(Recording old, List<Recording> candidates) {
        Comparator<Recording> sameNameFirst =
                Comparator.comparing(candidate -> !candidate.name().equals(old.name()));
        return candidates.stream()
                .filter(candidate -> isSameSource(old.origin(), candidate.origin()))
                .min(sameNameFirst.thenComparingLong(candidate ->
                        Math.abs(candidate.span().startNanos() - old.span().startNanos())));
    }

    private static boolean isSameSource(Origin old, Origin candidate) {
        return old.kind() == candidate.kind()
                && (old.undated() == null) == (candidate.undated() == null)
                && !Collections.disjoint(old.files(), candidate.files());
    }

    /** An alignment that the user gave stays. One that was inferred is inferred again. */
    private static Workspace.Log place(Recording log, Alignment before, @Nullable Recording host) {
        return new Workspace.Log(log, before.isInferred() ? Reopened.inferAlignment(log, host) : before);
    }
}
