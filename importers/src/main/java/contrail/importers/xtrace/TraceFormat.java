package contrail.importers.xtrace;

import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** OpenJ9 trace logs. They are read at the end of the load, because the generations of one may come as several paths. */
public final class TraceFormat implements Format {
    /** The heap that a byte of trace text needs at the peak of its load, if most lines are calls. */
    private static final double HEAP_PER_BYTE = 0.7;

    private final Load load;
    private final Map<String, List<Input>> generationsByLog = new LinkedHashMap<>();

    public TraceFormat(Load load) {
        this.load = load;
    }

    @Override
    public boolean take(Input input) throws IOException {
        // A flight recording is large, and its events may quote trace lines.
        if (input.magic().equals(Input.JFR_MAGIC)
                || TraceImporter.firstTime(input).isEmpty()) {
            return false;
        }
        generationsByLog.computeIfAbsent(logOf(input), _ -> new ArrayList<>()).add(input);
        return true;
    }

    @Override
    public void finishLoad() {
        for (List<Input> generations : generationsByLog.values()) {
            load.attempt(generations.getFirst().name(), () -> read(generations));
        }
    }

    /** Returns what the generations of one log have in common: their folder, and their name without its number. */
    private static String logOf(Input input) {
        String unpacked = input.name().replaceFirst("\\.(gz|lz4|bz2|xz|zst|zip)$", "");
        String withoutSuffix = unpacked.replaceFirst("\\.\\d{1,3}$", "");
        String withoutNumber = withoutSuffix.replaceFirst("(?<!\\d)\\d{1,2}(?=(\\.[a-zA-Z]+)*$)", "#");
        return input.origin().toAbsolutePath().getParent() + "/" + withoutNumber;
    }

    private void read(List<Input> generations) throws IOException {
        long bytes = generations.stream().mapToLong(Input::size).sum();
        if (bytes * HEAP_PER_BYTE > Runtime.getRuntime().maxMemory()) {
            load.refuseForHeap(generations.getFirst().name());
        } else {
            load.add(TraceImporter.read(generations, load.startReading(bytes), this::passOnDumps));
        }
    }

    /** The dumps get a name of their own, since the file gives two recordings. */
    private void passOnDumps(Input log) {
        String name = log.name() + " (thread dumps)";
        load.passOn(new Input(name, log.origin(), log.content(), log.size(), log.modified(), log.asked()));
    }
}
