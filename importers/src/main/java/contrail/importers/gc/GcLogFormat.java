package contrail.importers.gc;

import contrail.importers.files.Input;
import contrail.importers.files.PlainLines;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.importers.format.Survey;
import contrail.importers.meaning.LogRecording;
import contrail.model.data.Problem;
import contrail.model.data.table.Column;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** GC logs. The rotated parts of one run are one recording, and each restart begins another. */
public final class GcLogFormat implements Format {
    /** Reads the lines of one syntax. */
    interface Reader {
        /** Says whether the line is, or may be, one of the log's own. */
        boolean line(String line);
    }

    private static final long MOST_BYTES = 8L << 30;

    private record Syntax(Predicate<String> isSign, Function<GcRuns, Reader> reader) {}

    private static final List<Syntax> SYNTAXES = List.of(
            new Syntax(UnifiedLog::isSign, UnifiedLog::new),
            new Syntax(LegacyLog::isSign, LegacyLog::new),
            new Syntax(VerboseGc::isSign, VerboseGc::new),
            new Syntax(Jstat::isSign, Jstat::new));

    private record Part(Input input, Syntax syntax, long firstNanos) {}

    private final Load load;
    private final Survey<List<Syntax>> survey = new Survey<>(GcLogFormat::syntaxesIn);
    private final Map<List<Object>, List<Part>> families = new LinkedHashMap<>();

    public GcLogFormat(Load load) {
        this.load = load;
    }

    /** Whether only a GC log has such a line. */
    public static boolean isSign(String line) {
        return SYNTAXES.stream().anyMatch(syntax -> syntax.isSign.test(line));
    }

    @Override
    public String kind() {
        return "GC log";
    }

    @Override
    public Optional<Survey<?>> survey() {
        return Optional.of(survey);
    }

    /** Reads on to the first time, by which rotated parts are put in order.  */
    @Override
    public boolean take(Input input) throws IOException {
        List<Syntax> found = survey.of(input);
        if (found.isEmpty()) {
            return false;
        }
        if (input.size() > MOST_BYTES) {
            throw new IOException("a GC log may have " + Units.bytes(MOST_BYTES) + " at most");
        }
        GcRuns trial = new GcRuns();
        trial.begin(input);
        Reader reader = found.getFirst().reader.apply(trial);
        PlainLines.read(input, _ -> {}, (line, _, _) -> {
            reader.line(line);
            return trial.all().isEmpty();
        });
        String family = input.name()
                .substring(input.name().lastIndexOf('/') + 1)
                .replaceAll("\\d+|current|\\.(gz|xz|zip|bz2|zst)$|\\W", "");
        families.computeIfAbsent(
                        List.of(LogRecording.folderOf(input), family, found.getFirst()), _ -> new ArrayList<>())
                .add(new Part(input, found.getFirst(), trial.lastNanos()));
        return true;
    }

    @Override
    public void finishLoad() {
        families.values().forEach(parts -> load.attempt(parts.getFirst().input.name(), () -> read(parts)));
    }

    /** The syntaxes of the first line that is a sign of any. A javacore may quote a log, and is none. */
    private static List<Syntax> syntaxesIn(Input input) throws IOException {
        List<Syntax> found = new ArrayList<>();
        PlainLines.read(input, _ -> {}, (line, _, _) -> {
            for (Syntax syntax : SYNTAXES) {
                if (syntax.isSign.test(line)) {
                    found.add(syntax);
                }
            }

            return found.isEmpty() && !line.startsWith("0SECTION");
        });
        return found;
    }

    private void read(List<Part> parts) throws IOException {
        GcRuns runs = new GcRuns();
        Reader reader = parts.getFirst().syntax.reader.apply(runs);
        for (Part part : parts.stream()
                .sorted(Comparator.comparingLong(Part::firstNanos))
                .toList()) {
            boolean[] holdsMore = {false};
            runs.begin(part.input);
            PlainLines.read(part.input, load.startReading(part.input.size()), (line, _, _) -> {
                holdsMore[0] |= !reader.line(line) && isOfProgram(line);
                return true;
            });
            if (holdsMore[0]) {
                load.passOn(this, part.input);
            }
            if (part.firstNanos == Column.ABSENT) {
                load.ledger().readInPart(part.input.name(), "It holds no collection with a time.");
            }
        }
        List<GcRun> all = runs.all();
        if (all.isEmpty()) {
            load.add(
                    new Problem(
                            parts.getFirst().input.name(),
                            "This GC log has no collection with a time. If there were some, HotSpot gives times with -Xlog:gc*:file=gc.log:time,uptime, or before JDK 9 with -XX:+PrintGCDateStamps."));
        }
        for (GcRun run : all) {
            load.add(run.build(all.size() > 1 ? " (run " + (all.indexOf(run) + 1) + ")" : ""));
        }
    }

    /** A stack, a crash or a line with a level shows that the log is mixed into other output. */
    private static boolean isOfProgram(String line) {
        return line.contains("at ")
                || line.startsWith("#")
                || line.contains("INFO")
                || line.contains("WARN")
                || line.contains("ERROR")
                || line.contains("Error");
    }
}
