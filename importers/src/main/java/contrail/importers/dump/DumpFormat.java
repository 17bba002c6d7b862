package contrail.importers.dump;

import contrail.importers.dump.entries.ParsedDump;
import contrail.importers.dump.json.JsonDumps;
import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.series.DumpSeries;
import contrail.importers.dump.series.FoundDump;
import contrail.importers.dump.series.SeriesRecording;
import contrail.importers.dump.text.TextDumps;
import contrail.importers.files.Input;
import contrail.importers.files.LogLines;
import contrail.importers.files.Unpacker;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.importers.format.Survey;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Thread dumps and javacores. Those of one run are one recording, whichever files of the load they are in. */
public final class DumpFormat implements Format {
    /** A path of the request, and how many dumps it holds. */
    private record Source(Path path, int dumpCount) {}

    private final Load load;
    private final Survey<List<ParsedDump>> survey = new Survey<>(this::dumpsIn);
    private final Interner interner = new Interner();
    private final List<FoundDump> found = new ArrayList<>();
    /** The source of each of the dumps that were found. */
    private final List<Source> sources = new ArrayList<>();

    public DumpFormat(Load load) {
        this.load = load;
    }

    @Override
    public String kind() {
        return "thread dump";
    }

    @Override
    public Optional<Survey<?>> survey() {
        return Optional.of(survey);
    }

    @Override
    public boolean take(Input input) throws IOException {
        List<ParsedDump> dumps = survey.of(input);
        dumps.forEach(dump -> found.add(new FoundDump(dump, input, found.size())));
        if (!dumps.isEmpty() && !input.isBareJavacore()) {
            // A console log also has lines of its own.
            load.passOn(this, input);
        }
        return !dumps.isEmpty();
    }

    @Override
    public void finishPath(Path path) {
        Source source = new Source(path, found.size() - sources.size());
        while (sources.size() < found.size()) {
            sources.add(source);
        }
    }

    @Override
    public void finishLoad() {
        List<List<FoundDump>> runs =
                DumpSeries.of(found).stream().map(DumpSeries::dumps).toList();
        Map<Input, Long> runsPerFile = runs.stream()
                .collect(Collectors.groupingBy(dumps -> dumps.getFirst().input(), Collectors.counting()));
        Map<Input, Integer> runsSoFar = new HashMap<>();
        for (List<FoundDump> dumps : runs) {
            Input file = dumps.getFirst().input();
            int number = runsSoFar.merge(file, 1, Integer::sum);
            String name = nameOf(dumps) + (runsPerFile.getOrDefault(file, 1L) > 1 ? " (run " + number + ")" : "");
            load.attempt(name, () -> load.add(SeriesRecording.of(name, dumps)));
        }
    }

    /** The files that were taken, sorted by run. Runs that share a file come together. */
    public List<List<Input>> filesByRun() {
        List<Set<Input>> groups = new ArrayList<>();
        for (DumpSeries series : DumpSeries.of(found)) {
            Set<Input> files = new LinkedHashSet<>();
            series.dumps().forEach(dump -> files.add(dump.input()));
            List<Set<Input>> sharing = groups.stream()
                    .filter(group -> !Collections.disjoint(group, files))
                    .toList();
            sharing.forEach(files::addAll);
            groups.removeAll(sharing);
            groups.add(files);
        }
        return groups.stream()
                .map(files ->
                        files.stream().sorted(Comparator.comparing(Input::name)).toList())
                .toList();
    }

    /** A series is named after its file, or after the folder or archive that it fills, or else after its first file. */
    private String nameOf(List<FoundDump> dumps) {
        String first = dumps.getFirst().input().name();
        long fileCount = dumps.stream().map(FoundDump::input).distinct().count();
        if (fileCount == 1) {
            return first;
        }
        Source source = sources.get(dumps.getFirst().number());
        boolean fillsSource = source.dumpCount() == dumps.size()
                && dumps.stream().allMatch(dump -> sources.get(dump.number()).equals(source));
        return fillsSource ? Unpacker.nameOf(source.path()) : first + " and " + (fileCount - 1) + " more";
    }

    private List<ParsedDump> dumpsIn(Input file) throws IOException {
        List<ParsedDump> dumps = new ArrayList<>();
        Consumer<ListedDump> keep = dump -> dumps.add(ParsedDump.of(dump, interner));
        TextDumps text = new TextDumps(interner, keep);
        boolean hasJson = false;
        boolean logLacksZone = false;

        try (LogLines lines = new LogLines(file)) {
            while (lines.advance()) {
                String line = lines.text();
                text.line(line, lines.timeNanos());
                logLacksZone = logLacksZone || (line.startsWith("\"") && lines.timeLacksZone());
                hasJson |= line.indexOf('"') >= 0 && isSignOfJson(line);
            }
        }
        text.finish();
        if (hasJson) {
            try (LogLines lines = new LogLines(file)) {
                new JsonDumps(new LinesReader(lines), lines::timeNanos, interner).read(dump -> {
                    dump.header.json = true;
                    keep.accept(dump);
                });
            }
        }
        for (ParsedDump dump : dumps) {
            if (logLacksZone && dump.header().clock == DumpHeader.Clock.OUTSIDE) {
                dump.header().clock = DumpHeader.Clock.LOCAL;
            }
        }
        return dumps;
    }

    private static boolean isSignOfJson(String line) {
        return line.contains("\"threadDump\"") || line.contains("\"threadState\"");
    }

    /** Gives the lines as one text. It never reads past the line that is asked for, so the lines' time stays right. */
    private static final class LinesReader extends Reader {
        private final LogLines lines;
        private String line = "";
        private int position;

        LinesReader(LogLines lines) {
            this.lines = lines;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (position == line.length()) {
                if (!lines.advance()) {
                    return -1;
                }
                line = lines.text() + "\n";
                position = 0;
            }
            int count = Math.min(length, line.length() - position);
            line.getChars(position, position + count, buffer, offset);
            position += count;
            return count;
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }
}
