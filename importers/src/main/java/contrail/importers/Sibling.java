package contrail.importers;

import contrail.importers.dump.DumpFormat;
import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.format.Load;
import contrail.importers.format.Steps;
import contrail.importers.jfr.Chunk;
import contrail.importers.xtrace.Generations;
import contrail.importers.xtrace.TraceFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A file among others of its folder, with as much as is needed to tell which of them belong together.
 *
 * @param chunks empty unless it is a flight recording
 */
record Sibling(Input input, Sibling.Kind kind, List<Chunk> chunks) {
    enum Kind {
        FLIGHT_RECORDING,
        TRACE,
        DUMP,
        OTHER
    }

    static Sibling of(Input input) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Load trial = trial(scratch);
            if (new TraceFormat(trial).take(input)) {
                return new Sibling(input, Kind.TRACE, List.of());
            }
            List<Chunk> chunks = Chunk.in(input);
            if (!chunks.isEmpty()) {
                return new Sibling(input, Kind.FLIGHT_RECORDING, chunks);
            }
            return new Sibling(input, new DumpFormat(trial).take(input) ? Kind.DUMP : Kind.OTHER, List.of());
        }
    }

    /**
     * Sorts the files of one folder into groups, each of which is likely one recording. Where a group is too wide, the
     * importers still tell its runs apart. Dumps and traces go with the folder's flight recording if it has only one.
     */
    static List<List<Sibling>> group(List<Sibling> files) {
        List<List<Sibling>> groups = runs(ofKind(files, Kind.FLIGHT_RECORDING));
        Map<String, List<Sibling>> logs = new TreeMap<>();
        for (Sibling file : files) {
            if (file.kind == Kind.TRACE || file.kind == Kind.DUMP) {
                String family = file.kind == Kind.DUMP ? "" : Generations.familyOf(file.input);
                logs.computeIfAbsent(family, _ -> new ArrayList<>()).add(file);
            }
        }
        if (groups.size() == 1) {
            logs.values().forEach(groups.getFirst()::addAll);
        } else {
            groups.addAll(logs.values());
        }
        ofKind(files, Kind.OTHER).forEach(file -> groups.add(List.of(file)));
        return groups;
    }

    /** Only their text tells which dumps are of one run. */
    static List<List<Input>> dumpsByRun(List<Input> inputs) throws IOException {
        try (Scratch scratch = new Scratch()) {
            DumpFormat dumps = new DumpFormat(trial(scratch));
            for (Input input : inputs) {
                dumps.take(input);
            }
            return dumps.filesByRun();
        }
    }

    /** A load in which files are only recognised. */
    private static Load trial(Scratch scratch) {
        return new Load(scratch, null, null, _ -> {}, Steps.NONE);
    }

    /** As everywhere, flight recordings that are named one by one stay apart. */
    private static List<List<Sibling>> runs(List<Sibling> files) {
        List<List<Sibling>> runs = new ArrayList<>();
        for (Sibling file : files.stream()
                .sorted(Comparator.comparingLong(one -> one.chunks.getFirst().startNanos()))
                .toList()) {
            Optional<List<Sibling>> run = runs.reversed().stream()
                    .filter(candidate -> file.mayContinue(candidate.getLast()))
                    .findFirst();
            run.ifPresentOrElse(found -> found.add(file), () -> runs.add(new ArrayList<>(List.of(file))));
        }
        return runs;
    }

    private boolean mayContinue(Sibling earlier) {
        return !input.asked()
                && !earlier.input.asked()
                && earlier.chunks.stream().anyMatch(chunks.getFirst()::mayContinue);
    }

    private static List<Sibling> ofKind(List<Sibling> files, Kind kind) {
        return files.stream().filter(file -> file.kind == kind).toList();
    }
}
