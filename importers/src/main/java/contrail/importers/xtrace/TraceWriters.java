package contrail.importers.xtrace;

import contrail.importers.files.DecodedLines;
import contrail.importers.files.Input;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells apart the JVMs that trace into one log, by the names that Compose, Kubernetes and the system's journal put before lines. */
final class TraceWriters {
    private static final Pattern WRITER = Pattern.compile("^([\\w.-]+) +\\| |^\\[(pod/[^]]+)]|([\\w.-]+\\[\\d+]): ");
    private static final int LONGEST_PREFIX = 200;

    private TraceWriters() {}

    /** Returns the writers of tracepoints. A log whose first tracepoint names none costs no further reading. */
    static Set<String> in(List<Input> inputs) throws IOException {
        Set<String> writers = new LinkedHashSet<>();
        TraceLine line = new TraceLine();
        for (Input input : inputs) {
            try (DecodedLines lines = TraceLine.linesOf(input)) {
                while (lines.advance()) {
                    if (line.parse(lines)) {
                        String writer = of(new String(lines.chars(), lines.start(), line.start() - lines.start()));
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

    static @Nullable String of(String line) {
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
