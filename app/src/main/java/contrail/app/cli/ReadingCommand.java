package contrail.app.cli;

import static java.util.Objects.requireNonNullElse;

import contrail.app.files.AtomicFileWriter;
import contrail.app.files.Sample;
import contrail.app.heap.HeapExit;
import contrail.app.investigation.Investigation;
import contrail.app.investigation.InvestigationFiles;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.LoadResult;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.Workspace;
import contrail.model.data.Alignment;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.TimeBound;
import contrail.model.data.facts.InputFiles;
import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Secrets;
import contrail.model.diagnosis.Findings;
import contrail.model.schema.Query;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.kit.ViewContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What every subcommand does first: load the files, place traces in time, and work out the scope. */
abstract class ReadingCommand extends Subcommand {
    // These keep a moved trace within what nanoseconds since 1970 can hold.
    private static final double LARGEST_OFFSET_MILLIS = 1e12;
    private static final int FIRST_YEAR = 1970;
    private static final int LAST_YEAR = 2130;

    @Parameters(
            paramLabel = "FILE",
            description =
                    "Recordings, trace logs, thread dumps, investigations, archives or folders; - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--demo", description = "Read the bundled sample recording.")
    private boolean demo;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Start of the range: 12.5s from the start, 14:03:10, or an ISO-8601 time.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "End of the range.")
    private @Nullable String to;

    @Option(names = "--thread", paramLabel = "GLOB", description = "Only threads with such a name. May be repeated.")
    private List<String> threads = new ArrayList<>();

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of clock times, given and shown (default: an investigation's, or the system's).")
    private @Nullable ZoneId givenZone;

    @Option(
            names = "--trace-date",
            paramLabel = "DATE",
            description = "The date on which a trace begins (default: inferred).")
    private @Nullable LocalDate traceDate;

    @Option(
            names = "--trace-zone",
            paramLabel = "OFFSET",
            description = "The zone of a trace's times, such as +02:00 (default: its header's, or UTC).")
    private @Nullable ZoneOffset traceZone;

    @Option(names = "--trace-offset", paramLabel = "MILLIS", description = "Milliseconds to add to a trace's times.")
    private double traceOffsetMillis;

    private final List<Problem> problems = new ArrayList<>();
    private final List<Path> read = new ArrayList<>();
    private final StandardInput standardInput = new StandardInput();
    private final Investigations investigations = new Investigations(this);
    private final List<InputFiles.File> inputFiles = new ArrayList<>();
    private final Set<String> matchedGlobs = new HashSet<>();
    private boolean lostInput;
    private boolean selectsSomething;
    private @Nullable Investigation firstInvestigation;

    /** Gets at least one workspace, unless {@link #read} is overridden, and returns the exit status. */
    abstract int run(List<Workspace> workspaces) throws IOException;

    /** Rejects wrong usage before anything is read. */
    void checkUsage() {}

    @Override
    public Integer call() throws IOException {
        firstInvestigation = Investigations.first(files).orElse(null);
        checkUsage();
        List<Path> paths = paths();
        try {
            return read(paths);
        } catch (OutOfMemoryError e) {
            return ContrailCommand.fail(err(), HeapExit.advice());
        }
    }

    int read(List<Path> paths) throws IOException {
        List<Recording> recordings = load(paths);
        return recordings.isEmpty() ? nothingRead() : run(arrange(recordings));
    }

    /** Sorts what was loaded into workspaces, with their traces in place. */
    final List<Workspace> arrange(List<Recording> recordings) {
        return Workspace.linked(investigations.arrange(recordings).stream()
                .map(workspace -> aligned(workspace.inZone(zone()))
                        .with(investigations.myCode(workspace).orElse(MyCode.NONE)))
                .toList());
    }

    final Investigations investigations() {
        return investigations;
    }

    /** Whether the first investigation among the files has a baseline. It is known before anything is loaded. */
    final boolean hasSavedBaseline() {
        return firstInvestigation != null && firstInvestigation.baseline() != null;
    }

    final ZoneId zone() {
        if (givenZone != null) {
            return givenZone;
        }
        return Optional.ofNullable(firstInvestigation).map(Investigation::zone).orElse(ZoneId.systemDefault());
    }

    /** What the user named, which is at least one path. */
    final List<Path> paths() throws IOException {
        List<Path> paths = Stream.concat(demo ? Stream.of(Sample.files().getFirst()) : Stream.empty(), files.stream())
                .toList();
        if (paths.isEmpty()) {
            throw usage("Name at least one file.");
        }
        return paths;
    }

    /** Whether a range or some threads were asked for. */
    final boolean isNarrowed() {
        return from != null || to != null || !threads.isEmpty();
    }

    final void report(Problem problem) {
        problems.add(problem);
        tell(problem.source() + ": " + Secrets.mask(problem.message()));
    }

    /** Whether standard output must be JSON, also when there is no result. */
    boolean writesJson() {
        return false;
    }

    final int nothingRead() throws IOException {
        if (writesJson()) {
            JsonOutput.write(List.of(), problems, textOptions(), out());
        }
        return ContrailCommand.FAILED;
    }

    List<Recording> load(List<Path> named) throws IOException {
        return load(named, bound(from), bound(to));
    }

    /** The bounds let the importer skip chunks. */
    final List<Recording> load(List<Path> named, @Nullable TimeBound first, @Nullable TimeBound last)
            throws IOException {
        List<Path> paths = standardInput.resolve(named);

        read.addAll(paths);
        List<Path> saved = paths.stream()
                .filter(InvestigationFiles::isInvestigation)
                .distinct()
                .toList();
        List<Path> plain = paths.stream().filter(path -> !saved.contains(path)).toList();
        List<Recording> recordings = new ArrayList<>();
        saved.forEach(file -> recordings.addAll(investigations.load(file)));
        LoadResult result;
        try (ProgressLine progress = progressLine()) {
            result = Importers.load(new LoadRequest(plain, first, last, progress));
        }
        take(result);
        recordings.addAll(result.recordings());
        return recordings;
    }

    /** Reports what went wrong in a load, and protects its files from being written over. */
    final void take(LoadResult result) {
        inputFiles.addAll(result.files());
        lostInput |= !result.problems().isEmpty();
        // A folder's files are known only now.
        result.recordings().forEach(recording -> read.addAll(recording.origin().files()));
        result.recordings().stream()
                .filter(recording -> recording.origin().isStillWritten())
                .forEach(recording -> tell(recording.name() + ": " + Origin.STILL_WRITTEN));
        Stream.concat(
                        result.problems().stream(),
                        result.recordings().stream().flatMap(recording -> recording.problems().stream()))
                .forEach(this::report);
    }

    /** Times from the start count from the start of the workspace, also for one of its parts. */
    Scope scope(Workspace workspace, Recording part) {
        return scope(workspace, part, bound(from), bound(to));
    }

    final Scope scope(Workspace workspace, Recording part, @Nullable TimeBound first, @Nullable TimeBound last) {
        TimeRange span = workspace.combined().span();
        long start = first == null ? TimeRange.ALWAYS.startNanos() : first.resolve(span);
        long end = last == null ? TimeRange.ALWAYS.endNanos() : last.resolve(span);
        if (end < start) {
            throw usage("--to lies before --from.");
        }
        Scope saved = investigations.selection(workspace, part).orElse(Scope.of(part));
        TimeRange range = first == null && last == null ? saved.range() : new TimeRange(start, end);
        Scope scope = new Scope(part, range, threads.isEmpty() ? saved.threads() : matching(part, threads));
        selectsSomething |= !Findings.isEmpty(scope);
        threads.stream()
                .filter(glob -> matching(part, List.of(glob)).chosen().findAny().isPresent())
                .forEach(matchedGlobs::add);
        if (!workspace.combined().extent().touches(start, end)) {
            tell("The range lies outside " + part.name() + ", which covers "
                    + textOptions().range(span) + ".");
        }
        if (!threads.isEmpty() && scope.threadIds().findAny().isEmpty()) {
            tell("No thread of " + part.name() + " matches " + String.join(" or ", threads) + ".");
        }
        return scope;
    }

    /** Notes that something which was asked for cannot be judged. */
    final void loseInput() {
        lostInput = true;
    }

    /** The exit status of a command with {@code --fail-on}. It passes only if all that was asked for was judged. */
    final int gateStatus(boolean isGate, boolean met) {
        if (met) {
            return ContrailCommand.FINDING_MET;
        }
        if (isGate && (lostInput || !selectsSomething || !matchedGlobs.containsAll(threads))) {
            return ContrailCommand.fail(
                    err(), "--fail-on cannot pass: an input is lost, or the range or a --thread selects nothing.");
        }
        return 0;
    }

    /** Every file that was named or found, and what became of it. */
    final List<InputFiles.File> inputFiles() {
        return inputFiles.stream().distinct().toList();
    }

    ThreadFilter matching(Recording recording, List<String> globs) {
        return ThreadFilter.matching(recording, globs);
    }

    Scope scope(Workspace workspace) {
        return scope(workspace, workspace.combined());
    }

    DisplayOptions display(Palette palette) {
        return DisplayOptions.of(palette, zone()).with(textOptions().secrecy());
    }

    TextOptions textOptions() {
        return TextOptions.masked(zone());
    }

    Query query(Workspace workspace) {
        return new Query(workspace, scope(workspace), textOptions());
    }

    List<Problem> problems() {
        return problems;
    }

    void write(Path target, ViewContext.Content content) throws IOException {
        AtomicFileWriter.write(target, read, content);
    }

    final ProgressLine progressLine() {
        return new ProgressLine(err(), StandardError.isTerminal());
    }

    final @Nullable TimeBound bound(@Nullable String text) {
        try {
            return text == null ? null : TimeBound.parse(text, zone());
        } catch (IllegalArgumentException e) {
            throw usage(e.getMessage() + ".");
        }
    }

    final Workspace aligned(Workspace workspace) {
        if (traceDate == null && traceZone == null && traceOffsetMillis == 0) {
            return workspace;
        }
        boolean offsetFits = Math.abs(traceOffsetMillis) < LARGEST_OFFSET_MILLIS;
        boolean dateFits = traceDate == null || (traceDate.getYear() >= FIRST_YEAR && traceDate.getYear() <= LAST_YEAR);
        if (!offsetFits || !dateFits) {
            throw usage("The trace's date or offset is out of range.");
        }
        return workspace.withLogs(workspace.logs().stream()
                .map(log -> aligned(log, workspace.host()))
                .toList());
    }

    private Workspace.Log aligned(Workspace.Log log, @Nullable Recording host) {
        ZoneOffset offset = requireNonNullElse(traceZone, log.alignment().zone());
        Alignment inferred = host == null ? log.alignment() : Alignment.beside(log.recording(), host, offset);
        Alignment.DateSource source = traceDate == null ? inferred.source() : new Alignment.DateSource.Given();
        LocalDate date = requireNonNullElse(traceDate, inferred.date());
        return new Workspace.Log(
                log.recording(), new Alignment(date, offset, Math.round(traceOffsetMillis * 1e6), source));
    }

    /** The files that were read, which must not be written over. */
    final List<Path> inputs() {
        return List.copyOf(read);
    }

    static Workspace largest(List<Workspace> workspaces) {
        return Collections.max(
                workspaces,
                Comparator.comparingLong(workspace -> workspace.combined().eventCount()));
    }
}
