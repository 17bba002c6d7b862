package contrail.app.fleet;

import contrail.importers.Batch;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.Workspace;
import contrail.model.data.EpochNanos;
import contrail.model.export.catalog.Catalog;
import contrail.model.export.catalog.Table;
import contrail.model.export.fleet.DataSetWriter;
import contrail.model.export.fleet.Piece;
import contrail.model.export.fleet.Receipt;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts the batches that a data set does not have yet. */
public record BatchConverter(DataSetWriter writer, TextOptions options, Function<Batch, List<Workspace>> loader) {
    private static final DateTimeFormatter START =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int HASH_DIGITS = 16;

    /** Nothing of the batch stays in memory afterwards. */
    public List<Outcome> convert(Batch batch) throws IOException {
        List<Piece> pieces = batch.pieces();
        String content = batch.content();
        List<Receipt> related = writer.relatedTo(pieces).stream()
                .filter(other -> !other.content().equals(content))
                .toList();
        List<Receipt> held = heldBy(batch, related);
        Optional<Receipt> same = writer.find(content);
        if (same.isPresent()) {
            // Another process may have converted an earlier state of the input meanwhile.
            if (!held.isEmpty() && same.get().content().equals(content)) {
                writer.commit(same.get(), held);
            }
            return outcomes(Outcome.Status.SKIPPED, same.get(), batch, null);
        }
        for (Receipt other : related) {
            if (Set.copyOf(other.pieces()).containsAll(pieces)
                    && writer.find(other.content()).isPresent()) {
                return outcomes(Outcome.Status.SKIPPED, other, batch, "It is a part of that recording.");
            }
        }
        List<Receipt> overlapping = related.stream()
                .filter(other -> !held.contains(other) && sharesChunks(other, pieces))
                .toList();
        for (Receipt other : overlapping) {
            if (writer.find(other.content()).isPresent()) {
                batch.skip(other.pieces().stream()
                        .filter(Batch::isChunk)
                        .filter(pieces::contains)
                        .toList());
            }
        }
        if (batch.pieces().isEmpty() && !overlapping.isEmpty()) {
            return outcomes(
                    Outcome.Status.SKIPPED,
                    overlapping.getFirst(),
                    batch,
                    "All its chunks are in " + ids(overlapping) + ".");
        }
        Map<String, List<Table<?>>> recordings = tablesOf(loader.apply(batch), content);
        if (recordings.isEmpty()) {
            return List.of(new Outcome(Outcome.Status.FAILED, null, batch.path(), null));
        }
        Receipt receipt = writer.add(content, batch.pieces(), recordings, held, options);
        return outcomes(Outcome.Status.CONVERTED, receipt, batch, note(held, overlapping));
    }

    private static List<Receipt> heldBy(Batch batch, List<Receipt> related) throws IOException {
        List<Receipt> held = new ArrayList<>();
        for (Receipt other : related) {
            boolean holdsAll = true;
            for (Piece piece : other.pieces()) {
                holdsAll = holdsAll && batch.holds(piece);
            }
            if (holdsAll) {
                held.add(other);
            }
        }
        return held;
    }

    private static boolean sharesChunks(Receipt other, List<Piece> pieces) {
        return other.pieces().stream().filter(Batch::isChunk).anyMatch(pieces::contains);
    }

    private Map<String, List<Table<?>>> tablesOf(List<Workspace> workspaces, String content) {
        Map<String, List<Table<?>>> recordings = new LinkedHashMap<>();
        for (Workspace workspace : workspaces) {
            Recording recording = workspace.combined();
            String number = workspaces.size() == 1 ? "" : "-" + (recordings.size() + 1);
            String id = prefixOf(recording) + "-" + content.substring(0, HASH_DIGITS) + number;
            recordings.put(id, Catalog.of(id, new Scope(recording, TimeRange.ALWAYS, ThreadFilter.ALL), options));
        }
        return recordings;
    }

    /** The date of a trace or a dump may be inferred from its file, and so differ between machines. */
    private static String prefixOf(Recording recording) {
        return switch (recording.origin().kind()) {
            case FLIGHT_RECORDING ->
                START.format(EpochNanos.toInstant(recording.span().startNanos()));
            case TRACE_LOG -> "trace";
            case THREAD_DUMP -> "dumps";
            case GC_LOG, LOG, READINGS, MODULES -> "log";
        };
    }

    private static @Nullable String note(List<Receipt> replaced, List<Receipt> overlapping) {
        List<String> sentences = new ArrayList<>();
        if (!replaced.isEmpty()) {
            sentences.add("It replaces " + ids(replaced) + ", which it holds in full.");
        }
        if (!overlapping.isEmpty()) {
            sentences.add("The chunks that it shares with " + ids(overlapping) + " are stored only there.");
        }
        return sentences.isEmpty() ? null : String.join(" ", sentences);
    }

    private static String ids(List<Receipt> receipts) {
        return receipts.stream()
                .flatMap(receipt -> receipt.recordings().stream())
                .collect(Collectors.joining(", "));
    }

    private static List<Outcome> outcomes(Outcome.Status status, Receipt receipt, Batch batch, @Nullable String note) {
        return receipt.recordings().stream()
                .map(id -> new Outcome(status, id, batch.path(), note))
                .toList();
    }

    /**
     * What became of one recording, or of an input that gave none.
     *
     * @param recording its ID; null if the input failed
     * @param note how it relates to other recordings of the data set
     */
    public record Outcome(
            Outcome.Status status,
            @Nullable String recording,
            Path path,
            @Nullable String note) {
        public enum Status {
            CONVERTED,
            SKIPPED,
            FAILED
        }
    }
}
