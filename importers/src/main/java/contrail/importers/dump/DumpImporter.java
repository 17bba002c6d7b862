package contrail.importers.dump;

import contrail.importers.files.Input;
import contrail.importers.files.TextLines;
import contrail.model.EpochNanos;
import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;
import contrail.model.facts.ThreadDump;
import contrail.model.facts.Topic;
import contrail.model.table.Column;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a file of one or more {@code jstack} dumps, or a javacore. */
final class DumpImporter {
    private static final Pattern DATE = Pattern.compile(
            "(?:1TIDATETIME +Date: +)?(?<year>\\d{4})[-/](?<month>\\d\\d)[-/](?<day>\\d\\d)(?: at)? (?<time>\\d\\d:\\d\\d:\\d\\d)(?::\\d+)?\\s*");
    private static final String ADVICE =
            "A thread dump shows one instant. Record with -XX:StartFlightRecording to see time.";

    /** A thread is known by its Java id if it has one, and otherwise by its name and OS id. */
    private record Identity(long javaId, long osId, String name) {}

    private final Input input;
    private final List<ThreadInfo> threads = new ArrayList<>(List.of(ThreadInfo.NONE));
    private final Map<Identity, Integer> threadIds = new HashMap<>();
    private final DumpParser parser = new DumpParser(this::threadId);
    private final Facts.Builder builder = new Facts.Builder();
    private long dumpNanos;
    private long lastDateNanos = Column.ABSENT;
    private @Nullable String vm;

    private DumpImporter(Input input) {
        this.input = input;
        dumpNanos = EpochNanos.of(input.modified());
    }

    /** Empty if the file lists no thread. */
    static Optional<Recording> read(Input input) throws IOException {
        DumpImporter importer = new DumpImporter(input);
        try (TextLines lines = new TextLines(input.content())) {
            while (lines.advance()) {
                importer.line(lines.text());
            }
        }
        return importer.finish();
    }

    private void line(String line) {
        Matcher date = DATE.matcher(line);
        if (date.matches()) {
            lastDateNanos = parse(date).orElse(lastDateNanos);
        }
        boolean startsDump = line.startsWith("Full thread dump") || line.startsWith("1TIDATETIME ");
        if (startsDump) {
            builder.add(parser.finish(dumpNanos));
            dumpNanos = lastDateNanos == Column.ABSENT ? dumpNanos : lastDateNanos;
        }
        if (line.startsWith("Full thread dump ") || line.startsWith("1CIJAVAVERSION ")) {
            vm = line.replaceFirst("^(Full thread dump|1CIJAVAVERSION) +", "").replaceFirst(":\\s*$", "");
        }
        parser.line(line);
    }

    private Optional<Recording> finish() {
        builder.add(parser.finish(dumpNanos));
        for (Topic topic : Topic.values()) {
            builder.cover(topic, new Coverage(topic == Topic.THREAD_DUMPS, 0, ADVICE, List.of()));
        }
        Facts facts = builder.build();
        List<ThreadDump> dumps = facts.dumps();
        if (dumps.isEmpty()) {
            return Optional.empty();
        }
        String note = lastDateNanos == Column.ABSENT
                ? "The dump holds no time; the file's modification time stands in."
                : "The dump names no time zone; its time is read as UTC.";
        Origin origin = new Origin(
                input.name(), Origin.Kind.THREAD_DUMP, List.of(input.origin()), vm, null, null, null, List.of(note));
        TimeRange span =
                new TimeRange(dumps.getFirst().timeNanos(), dumps.getLast().timeNanos());
        return Optional.of(new Recording(origin, span, threads, List.of(), facts, List.of()));
    }

    private int threadId(String name, long javaId, long osId) {
        Identity identity = javaId > 0 ? new Identity(javaId, 0, "") : new Identity(0, osId, name);
        return threadIds.computeIfAbsent(identity, _ -> {
            String label = name.isEmpty() ? "thread #" + javaId : name;
            threads.add(new ThreadInfo(label, javaId, 0, false, Column.ABSENT, Column.ABSENT));
            return threads.size() - 1;
        });
    }

    private static Optional<Long> parse(Matcher date) {
        String day = String.join("-", date.group("year"), date.group("month"), date.group("day"));
        try {
            return Optional.of(EpochNanos.of(Instant.parse(day + "T" + date.group("time") + "Z")));
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
