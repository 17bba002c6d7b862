package contrail.importers.xtrace;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.format.Load;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/**
 * Shows the beginning of a large log before all of it is read. The importer's work cannot be looked at half-way, so each
 * step reads its part anew. The parts are small for that reason.
 */
final class TraceSteps {
    private static final int LAST_BYTES = 1 << 16;
    /** The second and last step is this part of the log. */
    private static final int SECOND_STEP_DIVISOR = 16;

    private final Load load;
    private final List<Input> generations;
    private final long totalBytes;

    TraceSteps(Load load, List<Input> generations) {
        this.load = load;
        this.generations = generations;
        totalBytes = generations.stream().mapToLong(Input::size).sum();
    }

    void show() throws IOException {
        if (!load.takeSteps(totalBytes)) {
            return;
        }
        Input last = generations.getLast();
        Optional<Recording> end = read(last, Math.max(0, last.size() - LAST_BYTES), LAST_BYTES);
        if (end.isEmpty()) {
            return;
        }
        show(load.firstStepBytes(), end.get());
        if (totalBytes / SECOND_STEP_DIVISOR >= 2 * load.firstStepBytes()) {
            show(totalBytes / SECOND_STEP_DIVISOR, end.get());
        }
    }

    /** Times have no date, so the log is taken to be shorter than a day until all of it is read. */
    private void show(long mostBytes, Recording end) throws IOException {
        long bytes = Math.min(mostBytes, generations.getFirst().size());
        read(generations.getFirst(), 0, bytes).ifPresent(part -> {
            long start = part.span().startNanos();
            long length = Math.floorMod(end.span().endNanos() - start, DayClock.DAY_NANOS);
            load.show(part.asPartOf(
                    new Origin.Partial(bytes / (double) totalBytes, new TimeRange(start, start + length))));
        });
    }

    /** Reads some bytes of a log, up to the end of the line in which they end. */
    private Optional<Recording> read(Input log, long offset, long bytes) throws IOException {
        Path copy = load.scratch().newFile();
        try {
            try (InputStream in = new BufferedInputStream(Files.newInputStream(log.content()));
                    OutputStream out = Scratch.write(copy)) {
                in.skipNBytes(offset);
                IOUtils.copyLarge(in, out, 0, bytes);
                String rest = new String(in.readNBytes(LAST_BYTES), StandardCharsets.ISO_8859_1);
                out.write(rest.substring(0, rest.indexOf('\n') + 1).getBytes(StandardCharsets.ISO_8859_1));
            }
            return TraceImporter.readExcerpts(Map.of(log.withContent(copy), 0));
        } finally {
            Files.deleteIfExists(copy);
        }
    }
}
