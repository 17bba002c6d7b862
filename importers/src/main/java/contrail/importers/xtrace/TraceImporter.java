package contrail.importers.xtrace;

import contrail.importers.files.DecodedLines;
import contrail.importers.files.DumpLandmarks;
import contrail.importers.files.Faults;
import contrail.importers.files.Input;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.table.Symbols;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what one JVM wrote to a log, or to the rotated generations of one, in a single pass. */
public final class TraceImporter {
    /** More lines than this without a tracepoint are other output, not a message. */
    private static final int MOST_CONTINUATION_LINES = 64;

    private static final int MOST_LOSS_REPORTS = 20;
    /** Building the tables adds about a fifth to the work of reading. */
    private static final double WORK_PER_BYTE = 1.2;

    private static final Pattern WRAPPED_METHOD =
            Pattern.compile("\\s*\\S* *(?i:bytecode|compiled|native)( static)? method.*");
    private static final Pattern DEBUG_SUFFIX = Pattern.compile(" \\[Record: \\d+, offset: \\d+]$");
    private static final Pattern UNREADABLE = Pattern.compile(
            "[ *]0x\\p{XDigit}+ +[A-Za-z]\\w*(\\(\\w*\\)?)?\\.\\d+ +(Event|Entry|Exit|Exception|[<>*-]) ");
    private static final Pattern DISCARDED =
            Pattern.compile("\\d+ trace buffers of data were discarded|^NOTE - PROBLEMS WERE ENCOUNTERED");
    private static final Pattern UNFORMATTED = Pattern.compile(
            "raw parameter data|trace point not present in dat file|This tracepoint's format string was not available|FORMATTING PROBLEM OCCURRED");
    private static final Pattern WRITER = Pattern.compile("^([\\w.-]+) +\\| |^\\[(pod/[^]]+)]|([\\w.-]+\\[\\d+]): ");
    private static final int LONGEST_PREFIX = 200;

    private final Symbols symbols = new Symbols();
    private final TraceHeader header = new TraceHeader();
    private final Trackers trackers = new Trackers(symbols, header);
    private final TraceLine line = new TraceLine();
    private final Tracepoint point = new Tracepoint();
    private final DayClock clock = new DayClock();
    private final List<Problem> problems = new ArrayList<>();
    private final Faults.Count faults = new Faults.Count();
    private final Set<Input> withDumps = new LinkedHashSet<>();
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;
    private long skipped;
    private long unreadable;
    private long unformatted;
    private boolean pending;
    private String fileName = "";
    private int lineShift;

    /** The program whose lines are read, where a collector's prefix tells several apart; otherwise null. */
    private final @Nullable String writer;

    private TraceImporter(@Nullable String writer) {
        this.writer = writer;
    }

    public static boolean holdsTracepoint(Input input) throws IOException {
        TraceLine line = new TraceLine();
        try (DecodedLines lines = TraceLine.linesOf(input)) {
            while (lines.hasLandmarks() && lines.advance()) {
                if (line.parse(lines)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the line looks like a tracepoint, whatever its time. */
    public static boolean resemblesTracepoint(String line) {
        return UNREADABLE.matcher(line).find();
    }

    /**
     * Each input must hold a tracepoint. Generations come in order of time.
     *
     * @param holdsDumps is told each input that has thread dumps between its tracepoints
     */
    static List<Recording> read(List<Input> inputs, DoubleConsumer progress, Consumer<Input> holdsDumps)
            throws IOException {
        Set<String> writers = writersIn(inputs);
        if (writers.size() < 2) {
            return List.of(new TraceImporter(null).readAll(inputs, progress, holdsDumps));
        }
        List<Recording> recordings = new ArrayList<>();
        for (String writer : writers) {
            int done = recordings.size();
            recordings.add(new TraceImporter(writer)
                    .readAll(
                            inputs,
                            share -> progress.accept((done + share) / writers.size()),
                            done == 0 ? holdsDumps : _ -> {}));
        }
        return recordings;
    }

    private Recording readAll(List<Input> inputs, DoubleConsumer progress, Consumer<Input> holdsDumps)
            throws IOException {
        double total = inputs.stream().mapToLong(Input::size).sum() * WORK_PER_BYTE;
        long done = 0;
        for (Input input : inputs) {
            long before = done;
            read(input, 0, chars -> progress.accept((before + chars) / total));
            done += input.size();
        }
        withDumps.forEach(holdsDumps);
        return finish(inputs);
    }

    /** Reads excerpts of one log, each with what is to be added to the numbers of its lines. Empty if they hold no tracepoint. */
    static Optional<Recording> readExcerpts(Map<Input, Integer> excerpts) throws IOException {
        TraceImporter importer = new TraceImporter(null);
        for (Map.Entry<Input, Integer> excerpt : excerpts.entrySet()) {
            importer.read(excerpt.getKey(), excerpt.getValue(), _ -> {});
        }
        Input latest = List.copyOf(excerpts.keySet()).getLast();
        return importer.first > importer.last ? Optional.empty() : Optional.of(importer.finish(List.of(latest)));
    }

    private void read(Input input, int linesBefore, LongConsumer progress) throws IOException {
        lineShift = linesBefore;
        fileName = input.name();
        int file = symbols.intern(input.name());
        try (DecodedLines lines = TraceLine.linesOf(input)) {
            while (lines.advance()) {
                if (writer != null
                        && !writer.equals(writerOf(lines.text()))
                        && !DumpLandmarks.isHeading(lines.text())) {
                    continue;
                }
                if (line.parse(lines)) {
                    flush(line.timeOfDayNanos());
                    line.copyTo(point);
                    point.file = file;
                    point.line = lineNumber(lines);
                    pending = true;
                    header.end();
                } else {
                    other(lines, input);
                }
                if ((lines.number() & 0xFFFF) == 0) {
                    progress.accept(lines.charsRead());
                }
            }
        }
        flush(-1);
    }

    private int lineNumber(DecodedLines lines) {
        return lines.number() + lineShift;
    }

    private void other(DecodedLines lines, Input input) {
        if (DumpLandmarks.isHeading(lines.text())) {
            withDumps.add(input);
            point.continues = false;
        }
        lines.ownText().ifPresentOrElse(text -> other(text, lines, input), () -> skipped++);
    }

    private void other(String text, DecodedLines lines, Input input) {
        boolean follows = pending && lineNumber(lines) - point.line <= MOST_CONTINUATION_LINES;
        if (text.isBlank()) {
            return;
        } else if (header.take(text)) {
            point.continues = false;
        } else if (DISCARDED.matcher(text).find()) {
            if (problems.size() < MOST_LOSS_REPORTS) {
                problems.add(new Problem(
                        input.name(),
                        "The formatter reports lost data at line " + lineNumber(lines) + ": " + text.strip()));
            }
        } else if (resemblesTracepoint(text)) {
            unreadable++;
        } else if (follows
                && point.component.equals(MethodLine.COMPONENT)
                && MethodLine.of(point.id).namesMethod()) {
            continueMethodLine(text, lineNumber(lines));
        } else if (follows && (point.continues || isUnfinished(point.message()))) {
            point.append("\n" + text.stripTrailing());
        } else {
            skipped++;
        }
    }

    /** Documents and mail wrap a long method line, sometimes in the middle of its signature. */
    private void continueMethodLine(String text, int lineNumber) {
        boolean wrapped = lineNumber == point.line + 1
                && !point.message().contains(" method")
                && WRAPPED_METHOD.matcher(text).matches();
        if (!wrapped) {
            skipped++;
            return;
        }
        String rest = text.strip();
        boolean startsWord = rest.matches("(?i)(bytecode|compiled|native).*");
        point.append(startsWord ? " " + rest : rest);
    }

    /** Says whether a message is cut by a line break: one in a file name, or the one after a failed assertion. */
    private static boolean isUnfinished(String message) {
        return message.startsWith("io_handleOpen")
                ? !message.contains(", access=")
                : message.contains("ASSERTION FAILED") && message.endsWith(":");
    }

    /** Hands the tracepoint in hand to the trackers, now that no more lines can continue it. */
    private void flush(long nextTimeOfDay) {
        if (!pending) {
            return;
        }
        pending = false;
        place(nextTimeOfDay);
        removeDebugSuffix();
        if (isUnformatted()) {
            unformatted++;
        }
        try {
            trackers.accept(point);
        } catch (RuntimeException e) {
            Cancellation.check();
            faults.add(e);
        }
    }

    private void place(long nextTimeOfDay) {
        boolean isStray = clock.isStray(point.timeOfDay, nextTimeOfDay);
        if (isStray && problems.size() < MOST_LOSS_REPORTS) {
            problems.add(new Problem(
                    fileName,
                    "The time in line " + point.line + " does not fit those around it. Its neighbour's stands in."));
        }
        point.nanos = isStray ? clock.insteadOfStray(nextTimeOfDay) : clock.since(point.timeOfDay);
        first = Math.min(first, point.nanos);
        last = Math.max(last, point.nanos);
    }

    private void removeDebugSuffix() {
        if (point.length > 0 && point.chars[point.length - 1] == ']') {
            Matcher suffix = DEBUG_SUFFIX.matcher(point.message());
            point.length = suffix.find() ? suffix.start() : point.length;
        }
    }

    /** The first letter is tested first, which spares nearly every line the pattern. */
    private boolean isUnformatted() {
        return point.length > 0
                && "rtTF".indexOf(point.chars[0]) >= 0
                && !point.component.equals(MethodLine.COMPONENT)
                && point.match(UNFORMATTED).isPresent();
    }

    private Recording finish(List<Input> inputs) {
        String name = inputs.getFirst().name()
                + (inputs.size() > 1 ? " and " + Units.count(inputs.size() - 1, "more generation") : "")
                + (writer == null ? "" : " (" + writer + ")");
        if (unreadable > 0) {
            problems.add(new Problem(
                    name,
                    "Left out for want of a valid time of day: " + Units.count(unreadable, "tracepoint line") + "."));
        }
        if (unformatted > 0) {
            problems.add(new Problem(
                    name,
                    "The formatter had no template for " + Units.count(unformatted, "line")
                            + ". Run traceformat from the JDK that wrote the trace."));
        }
        faults.report(name, "tracepoint line").ifPresent(problems::add);
        Origin origin = new Origin(
                name,
                Origin.Kind.TRACE_LOG,
                inputs.stream().map(Input::origin).distinct().toList(),
                header.serviceLevel() == null ? null : "OpenJ9 " + header.serviceLevel(),
                header.jvmArguments(),
                null,
                new Origin.Undated(header.zone(), inputs.getLast().modified()),
                skipped == 0 ? List.of() : List.of("Skipped as other output: " + Units.count(skipped, "line") + "."));
        Recording recording = trackers.finish(origin, new TimeRange(first, last), problems);
        symbols.seal();
        return recording;
    }

    /**
     * Tells apart the JVMs that trace into one log, by the names that Compose, Kubernetes and the system's journal put
     * before lines. Returns the writers of tracepoints. A log whose first tracepoint names none costs no further
     * reading.
     */
    private static Set<String> writersIn(List<Input> inputs) throws IOException {
        Set<String> writers = new LinkedHashSet<>();
        TraceLine line = new TraceLine();
        for (Input input : inputs) {
            try (DecodedLines lines = TraceLine.linesOf(input)) {
                while (lines.advance()) {
                    if (line.parse(lines)) {
                        String writer =
                                writerOf(new String(lines.chars(), lines.start(), line.start() - lines.start()));
                        if (writer == null) {
                            return Set.of();
                        }
                        writers.add(writer);
                    }
                }
            }
        }
        return writers;
    }

    private static @Nullable String writerOf(String line) {
        Matcher found = WRITER.matcher(line).region(0, Math.min(line.length(), LONGEST_PREFIX));
        if (!found.find()) {
            return null;
        }
        return Stream.of(found.group(1), found.group(2), found.group(3))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }
}
