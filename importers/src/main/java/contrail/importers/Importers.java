package contrail.importers;

import static java.util.Objects.requireNonNull;

import contrail.importers.dump.DumpImporter;
import contrail.importers.files.Failures;
import contrail.importers.files.Heap;
import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.Unpacker;
import contrail.importers.jfr.JfrImporter;
import contrail.importers.xtrace.TraceImporter;
import contrail.model.Cancellation;
import contrail.model.Problem;
import contrail.model.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** Recognises files by their content and loads them. Cancelled by interrupting the calling thread. */
public final class Importers {
    /** The heap that a byte of trace text needs at the peak of its load, if most lines are calls. */
    private static final double HEAP_PER_TRACE_BYTE = 0.7;

    private final LoadRequest request;
    private final Scratch scratch;
    private final List<Recording> recordings = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<LoadResult.TooLarge> tooLarge = new ArrayList<>();
    private final Map<String, List<Input>> logs = new LinkedHashMap<>();
    private double done;
    private double total;

    private Importers(LoadRequest request, Scratch scratch) {
        this.request = request;
        this.scratch = scratch;
    }

    /** A file that cannot be read becomes a problem, and the others still load. */
    public static LoadResult load(LoadRequest request) {
        try (Scratch scratch = new Scratch()) {
            return new Importers(request, scratch).load();
        }
    }

    private LoadResult load() {
        Map<Path, List<Input>> inputs = new LinkedHashMap<>();
        for (Path path : request.paths()) {
            int known = problems.size();
            if (inputs.computeIfAbsent(path, _ -> Unpacker.unpack(path, scratch, problems))
                            .isEmpty()
                    && problems.size() == known) {
                problems.add(new Problem(Unpacker.nameOf(path), "There is no file in it."));
            }
        }
        total = Math.max(
                1,
                inputs.values().stream()
                        .flatMap(List::stream)
                        .mapToLong(Input::size)
                        .sum());
        inputs.forEach((path, some) -> guarded(Unpacker.nameOf(path), () -> read(path, some)));
        logs.values().forEach(generations -> guarded(generations.getFirst().name(), () -> readLog(generations)));
        return new LoadResult(List.copyOf(recordings), List.copyOf(problems), List.copyOf(tooLarge));
    }

    private void read(Path path, List<Input> inputs) throws IOException {
        JfrImporter jfr = new JfrImporter(scratch, problems);
        List<Input> unknown = new ArrayList<>();
        long jfrBytes = 0;
        for (Input input : inputs) {
            String magic = Refusals.magic(input);
            if (Refusals.isBinaryTrace(magic)) {
                problems.add(new Problem(input.name(), Refusals.reason(input)));
            } else if (!magic.equals("464c5200")
                    && TraceImporter.firstTime(input).isPresent()) {
                putAside(input);
            } else if (jfr.add(input)) {
                // This comes before dumps, because a recording with a damaged header still holds their text.
                jfrBytes += input.size();
            } else if (!recordings.addAll(DumpImporter.read(input).stream().toList())) {
                if (input.asked() || input.name().endsWith(".jfr")) {
                    problems.add(new Problem(input.name(), Refusals.reason(input)));
                } else {
                    unknown.add(input);
                }
            }
        }
        if (!inputs.isEmpty() && unknown.size() == inputs.size()) {
            problems.add(new Problem(
                    Unpacker.nameOf(path), "It holds no flight recording, OpenJ9 trace log or thread dump."));
        }
        try {
            recordings.addAll(jfr.read(path, request.from(), request.to(), progress(jfrBytes)));
        } catch (JfrImporter.TooLarge e) {
            problems.add(new Problem(Unpacker.nameOf(path), requireNonNull(e.getMessage())));
            tooLarge.add(new LoadResult.TooLarge(path, e.span()));
        }
    }

    /** Logs are put aside, because generations of one may come as several paths. They differ only in a number. */
    private void putAside(Input input) {
        String name = input.name().replaceFirst("\\.(gz|lz4|bz2|zip)$", "");
        logs.computeIfAbsent(
                        input.origin().toAbsolutePath().getParent() + "/"
                                + name.replaceFirst("\\.\\d{1,3}$", "")
                                        .replaceFirst("(?<!\\d)\\d{1,2}(?=(\\.[a-zA-Z]+)*$)", "#"),
                        _ -> new ArrayList<>())
                .add(input);
    }

    private void readLog(List<Input> generations) throws IOException {
        long bytes = generations.stream().mapToLong(Input::size).sum();
        if (bytes * HEAP_PER_TRACE_BYTE > Runtime.getRuntime().maxMemory()) {
            problems.add(outOfHeap(generations.getFirst().name()));
        } else {
            recordings.add(TraceImporter.read(generations, progress(bytes)));
        }
    }

    private DoubleConsumer progress(long bytes) {
        double before = done;
        done += (double) bytes;
        return share -> request.progress().accept((before + share * bytes) / total);
    }

    private interface Reading {
        void run() throws IOException;
    }

    private void guarded(String name, Reading reading) {
        try {
            reading.run();
        } catch (IOException | RuntimeException e) {
            Cancellation.check();
            problems.add(new Problem(name, "Cannot be read: " + Failures.describe(e) + "."));
        } catch (OutOfMemoryError e) {
            problems.add(outOfHeap(name));
        }
    }

    private static Problem outOfHeap(String name) {
        return new Problem(name, "It needs " + Heap.shortage(0) + ", or cut the file.");
    }
}
