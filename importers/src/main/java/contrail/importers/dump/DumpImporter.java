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
import contrail.model.facts.Topic;
import contrail.model.table.Column;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of one or more {@code jstack} dumps, or a javacore. */
public final class DumpImporter {
    private static final Pattern DATE = Pattern.compile(
            "(?:1TIDATETIME +Date: +)?(\\d{4})[-/](\\d\\d)[-/](\\d\\d)(?: at)? (\\d\\d:\\d\\d:\\d\\d)(?::\\d+)?\\s*");
    private static final String ADVICE =
            "A thread dump shows one instant. Record with -XX:StartFlightRecording to see time.";

    private DumpImporter() {}

    /** Empty if the file lists no thread. */
    public static Optional<Recording> read(Input input) throws IOException {
        List<ThreadInfo> threads = new ArrayList<>(List.of(ThreadInfo.NONE));
        Map<List<Object>, Integer> ids = new HashMap<>();
        ThreadDumps parser = new ThreadDumps((name, javaId, osId) ->
                ids.computeIfAbsent(javaId > 0 ? List.of(javaId) : List.of(name, osId), _ -> {
                    threads.add(new ThreadInfo(
                            name.isEmpty() ? "thread #" + javaId : name,
                            javaId,
                            0,
                            false,
                            Column.ABSENT,
                            Column.ABSENT));
                    return threads.size() - 1;
                }));
        Facts.Builder builder = new Facts.Builder();
        long time = EpochNanos.of(input.modified());
        long dated = Column.ABSENT;
        String vm = null;
        try (TextLines lines = new TextLines(input.content())) {
            while (lines.advance()) {
                String line = lines.text();
                Matcher date = DATE.matcher(line);
                if (date.matches()) {
                    dated = parse(date).orElse(dated);
                }
                if (line.startsWith("Full thread dump") || line.startsWith("1TIDATETIME ")) {
                    builder.add(parser.finish(time));
                    time = dated == Column.ABSENT ? time : dated;
                }
                if (line.startsWith("Full thread dump ") || line.startsWith("1CIJAVAVERSION ")) {
                    vm = line.replaceFirst("^(Full thread dump|1CIJAVAVERSION) +", "")
                            .replaceFirst(":\\s*$", "");
                }
                parser.line(line);
            }
        }
        builder.add(parser.finish(time));
        Arrays.stream(Topic.values())
                .forEach(
                        topic -> builder.cover(topic, new Coverage(topic == Topic.THREAD_DUMPS, 0, ADVICE, List.of())));
        Facts facts = builder.build();
        if (facts.dumps().isEmpty()) {
            return Optional.empty();
        }
        String note = dated == Column.ABSENT
                ? "The dump holds no time; the file's modification time stands in."
                : "The dump names no time zone; its time is read as UTC.";
        return Optional.of(new Recording(
                new Origin(
                        input.name(),
                        Origin.Kind.THREAD_DUMP,
                        List.of(input.origin()),
                        vm,
                        null,
                        null,
                        null,
                        List.of(note)),
                new TimeRange(
                        facts.dumps().getFirst().timeNanos(),
                        facts.dumps().getLast().timeNanos()),
                threads,
                List.of(),
                facts,
                List.of()));
    }

    private static Optional<Long> parse(Matcher date) {
        try {
            return Optional.of(EpochNanos.of(Instant.parse(
                    date.group(1) + "-" + date.group(2) + "-" + date.group(3) + "T" + date.group(4) + "Z")));
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
