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
    private final Map<String, List<Input>> families = new LinkedHashMap<>();

    public TraceFormat(Load load) {
        this.load = load;
    }

    @Override
    public String kind() {
        return "trace log";
    }

    @Override
    public boolean take(Input input) throws IOException {
        // A flight recording is large, and its events may quote trace lines.
        if (input.magic().equals(Input.JFR_MAGIC)
                || TraceImporter.firstTime(input).isEmpty()) {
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

    private void read(List<Input> generations) throws IOException {
        long bytes = generations.stream().mapToLong(Input::size).sum();
        if (bytes * HEAP_PER_BYTE > Runtime.getRuntime().maxMemory()) {
            load.refuseForHeap(generations.getFirst().name());
        } else {
            new TraceSteps(load, generations).show();
            TraceImporter.read(generations, load.startReading(bytes), this::passOnDumps)
                    .forEach(load::add);
        }
    }

    /** The dumps get a name of their own, since the file gives two recordings. */
    private void passOnDumps(Input log) {
        load.passOn(log.named(log.name() + " (thread dumps)", log.asked()));
    }
}
