package contrail.importers.xtrace;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.importers.format.Survey;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/** OpenJ9 trace logs. They are read at the end of the load, because the generations of one may come as several paths. */
public final class TraceFormat implements Format {
    /** The heap that a byte of trace text needs at the peak of its load, if most lines are calls. */
    private static final double HEAP_PER_BYTE = 0.7;

    private static final int LAST_BYTES = 1 << 16;
    /** The second and last step is this part of the log. */
    private static final int SECOND_STEP_DIVISOR = 16;

    private final Load load;
    private final Survey<Boolean> survey = new Survey<>(TraceFormat::isTrace);
    private final Map<String, List<Input>> families = new LinkedHashMap<>();

    public TraceFormat(Load load) {
        this.load = load;
    }

    @Override
    public String kind() {
        return "trace log";
    }

    @Override
    public Optional<Survey<?>> survey() {
        return Optional.of(survey);
    }

    @Override
    public boolean take(Input input) throws IOException {
        if (!survey.of(input)) {
            return false;
        }
        families.computeIfAbsent(Generations.familyOf(input), _ -> new ArrayList<>())
                .add(input);
        return true;
    }

    @Override
    public void finishLoad() {
        List<List<Input>> logs = new ArrayList<>();
        for (List<Input> family : families.values()) {
            load.attempt(family.getFirst().name(), () -> logs.addAll(Generations.logsIn(family)));
        }
        for (List<Input> generations : logs) {
            load.attempt(generations.getFirst().name(), () -> read(generations));
        }
    }

    private static boolean isTrace(Input input) throws IOException {
        // A flight recording is large, and its events may quote trace lines.
        return !input.magic().equals(Input.JFR_MAGIC)
                && !input.isBareJavacore()
                && TraceImporter.holdsTracepoint(input);
    }

    private void read(List<Input> generations) throws IOException {
        long bytes = generations.stream().mapToLong(Input::size).sum();
        if (bytes * HEAP_PER_BYTE > Runtime.getRuntime().maxMemory()) {
            load.refuseForHeap(generations.getFirst().name());
        } else {
            showSteps(generations, bytes);
            TraceImporter.read(generations, load.startReading(bytes), this::passOnDumps)
                    .forEach(load::add);
        }
    }

    /** The dumps get a name of their own, since the file gives two recordings. */
    private void passOnDumps(Input log) {
        load.passOn(this, log.named(log.name() + " (thread dumps)", log.asked()));
    }

    /**
     * Shows the beginning of a large log before all of it is read. The importer's work cannot be looked at half-way,
     * so each step reads its part anew. The parts are small for that reason.
     */
    private void showSteps(List<Input> generations, long totalBytes) throws IOException {
        if (!load.takeSteps(totalBytes)) {
            return;
        }
        Input last = generations.getLast();
        Optional<Recording> end = readPart(last, Math.max(0, last.size() - LAST_BYTES), LAST_BYTES);
        if (end.isEmpty()) {
            return;
        }
        showBeginning(generations.getFirst(), load.firstStepBytes(), totalBytes, end.get());
        if (totalBytes / SECOND_STEP_DIVISOR >= 2 * load.firstStepBytes()) {
            showBeginning(generations.getFirst(), totalBytes / SECOND_STEP_DIVISOR, totalBytes, end.get());
        }
    }

    /** Times have no date, so the log is taken to be shorter than a day until all of it is read. */
    private void showBeginning(Input first, long mostBytes, long totalBytes, Recording end) throws IOException {
        long bytes = Math.min(mostBytes, first.size());
        readPart(first, 0, bytes).ifPresent(part -> {
            long start = part.span().startNanos();
            long length = Math.floorMod(end.span().endNanos() - start, DayClock.DAY_NANOS);
            load.show(part.asPartOf(
                    new Origin.Partial(bytes / (double) totalBytes, new TimeRange(start, start + length))));
        });
    }

    /** Reads some bytes of a log, up to the end of the line in which they end. */
    private Optional<Recording> readPart(Input log, long offset, long bytes) throws IOException {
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
