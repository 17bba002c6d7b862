package contrail.importers.log;

import static java.util.Objects.requireNonNull;

import contrail.importers.files.Input;
import contrail.importers.meaning.LogRecording;
import contrail.importers.meaning.Stamp;
import contrail.importers.meaning.StampReader;
import contrail.model.data.EpochNanos;
import contrail.model.data.facts.LoggedLines;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import contrail.model.data.table.TableMerge;
import contrail.model.data.text.Units;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the lines that have a time and a level. */
final class LeveledLines {
    /** Of each sort, the last so many are kept. */
    private static final int MOST_LINES = 100_000;

    private static final int LONGEST_MESSAGE = 400;
    private static final int FEWEST_LINES = 3;

    /** The level and the thread stand within so many characters behind the time. */
    private static final int REACH = 160;

    /** Looking at the first letter beforehand spares most places the alternatives. */
    private static final Pattern LEVEL = Pattern.compile(
            "(?=[CDEFINSTW])(?<![\\w.])(FATAL|SEVERE|ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE|FINE(?:R|ST)?|CONFIG|(?<=<)(?:Critical|Error|Warning|Notice|Info)(?=>))(?![\\w.]) *[\\]>:]*");

    private static final Pattern WEBSPHERE = Pattern.compile("\\] \\p{XDigit}{8} \\S+ +([AIWEFOR]) ");
    private static final Map<String, String> LETTERS =
            Map.of("A", "AUDIT", "I", "INFO", "W", "WARN", "E", "ERROR", "F", "FATAL", "O", "OUT", "R", "ERR");
    private static final Pattern TROUBLE = Pattern.compile("(?i)FATAL|SEVERE|ERROR|WARN.*|CRITICAL");
    private static final Pattern THREAD = Pattern.compile(
            "--- (?:\\[[^\\]]*\\] (?=\\[))?\\[ *([^\\]]+)\\]|\\] \\(([^)]+)\\)|\\[(?!(?:FATAL|SEVERE|ERROR|WARN|INFO|DEBUG|TRACE)\\w* *\\])(?![\\w.$]+\\.[\\w.$ ]+\\])([A-Za-z][^\\]/]*)(?:/[A-Z]+)?\\]");
    private static final Pattern JSON_FIELD = Pattern.compile(
            "\"(?:log\\.|process\\.)?(level|severity|loglevel|thread(?:_name|Name|\\.name)?)\" ?: ?\"([^\"]{1,200})\"");

    /** Most lines of a long log are not kept, so the thread is looked for only in the end. */
    private record Line(long nanos, String level, Supplier<@Nullable String> thread, String message, int number) {}

    private final Input input;
    private final LogRecording recording;
    private final Map<Boolean, Deque<Line>> kept = Map.of(true, new ArrayDeque<>(), false, new ArrayDeque<>());
    private final StampReader stamps;
    private final Matcher letter = WEBSPHERE.matcher("");
    private final Matcher word = LEVEL.matcher("");
    private final Matcher trouble = TROUBLE.matcher("");
    private @Nullable Stamp last;
    private boolean awaitsLevel;
    private long count;

    LeveledLines(Input input, LogRecording recording) {
        this.input = input;
        this.recording = recording;
        stamps = new StampReader(input.modified());
    }

    boolean haveTimes() {
        return last != null;
    }

    /** The time of the last line that had one, or else the file's. */
    long lastNanos() {
        return last == null ? EpochNanos.of(input.modified()) : last.nanos();
    }

    /** Returns what stands behind the line's time and level. In java.util.logging, the level begins the line after the time. */
    String line(String line, String written, int number) {
        // OpenJ9's own messages end in their time.
        boolean endsInTime = line.startsWith("JVMDUMP");
        Optional<Stamp> stamp = stamps.in(endsInTime ? line.substring(line.lastIndexOf(" at ") + 1) : line);
        if (stamp.isEmpty() && !awaitsLevel) {
            return line;
        }
        last = stamp.map(found -> found.after(last)).orElse(last);
        recording.lack = last == null ? null : last.lack();
        int reach = Math.min(line.length(), stamp.map(Stamp::end).orElse(0) + REACH);
        letter.reset(line).region(stamp.map(Stamp::end).orElse(0), reach);
        word.reset(line).region(0, reach);
        String level = null;
        Supplier<@Nullable String> thread = () -> null;
        int end = stamp.map(Stamp::end).orElse(0);
        if (letter.lookingAt()) {
            level = LETTERS.get(letter.group(1));
            end = letter.end();
        } else if (written.startsWith("{")) {
            for (MatchResult field : JSON_FIELD.matcher(written).results().toList()) {
                if (field.group(1).startsWith("thread")) {
                    String named = field.group(2);
                    thread = () -> named;
                } else {
                    level = field.group(2);
                }
            }
        }
        if (level == null && (stamp.isPresent() ? word.find() : word.lookingAt())) {
            level = word.group(1);
            end = Math.max(end, word.end());
            String start = line.substring(0, reach);
            thread = () -> threadIn(start);
        }
        awaitsLevel = level == null && stamp.isPresent();
        if (level != null) {
            keep(new Line(
                    lastNanos(),
                    level.toUpperCase(Locale.ROOT),
                    thread,
                    line.substring(end, Math.min(line.length(), end + LONGEST_MESSAGE))
                            .strip(),
                    number));
        }
        return level == null ? line : line.substring(end);
    }

    private static @Nullable String threadIn(String start) {
        Matcher thread = THREAD.matcher(start);
        return thread.find()
                ? Stream.of(thread.group(1), thread.group(2), thread.group(3))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private void keep(Line line) {
        Deque<Line> lines = requireNonNull(kept.get(trouble.reset(line.level).matches()));
        if (lines.size() == MOST_LINES) {
            lines.removeFirst();
        }
        lines.add(line);
        count++;
    }

    /** Says whether there were enough lines to call the file a log. */
    boolean finish() {
        List<TableMerge.Part> parts = new ArrayList<>();
        for (boolean areTrouble : List.of(true, false)) {
            TableBuilder rows = new TableBuilder(LoggedLines.TYPE, recording.symbols);
            for (Line line : requireNonNull(kept.get(areTrouble))) {
                recording.covers(line.nanos);
                String thread = line.thread.get();
                rows.add(line.nanos, 0, thread == null ? 0 : recording.thread(thread, 0), 0)
                        .set(LoggedLines.LEVEL, line.level)
                        .set(LoggedLines.THREAD, thread)
                        .set(LoggedLines.MESSAGE, line.message)
                        .set(Field.FILE, input.name())
                        .set(Field.LINE, line.number);
            }
            parts.add(new TableMerge.Part(rows.build(), null));
            recording.facts.add(new LoggedLines(areTrouble, parts.getLast().table()));
        }
        recording.tables.add(TableMerge.merge(parts));
        if (count > recording.tables.getLast().size()) {
            recording.notes.add("Of its warnings and errors, and of its other lines, only the last "
                    + Units.count(MOST_LINES) + " are kept.");
        }
        return count >= FEWEST_LINES;
    }
}
