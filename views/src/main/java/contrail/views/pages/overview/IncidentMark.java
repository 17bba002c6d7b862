package contrail.views.pages.overview;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.rules.Finding;
import contrail.model.threads.stalls.Deadlock;
import contrail.views.draw.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the chart shows of a finding. It holds nothing of the recording, so it can stay while a new snapshot is checked.
 *
 * @param position its place among the findings, from 0
 * @param range null if the finding is about no particular time
 */
record IncidentMark(
        int position,
        Finding.Severity severity,
        String name,
        Headline headline,
        @Nullable TimeRange range) {
    private static final Map<String, String> ABBREVIATIONS =
            Map.of("gc", "GC", "cpu", "CPU", "io", "I/O", "jvm", "JVM", "jvmti", "JVMTI");

    /** Takes ranked findings, and leaves out the checks that could not run. It may look for deadlocks, so not for the FX thread. */
    static List<IncidentMark> of(List<Finding> findings) {
        List<IncidentMark> marks = new ArrayList<>();
        for (Finding finding : findings) {
            if (finding.recorded()) {

                marks.add(new IncidentMark(
                        marks.size(),
                        finding.severity(),
                        nameOf(finding.rule()),
                        Headline.of(finding),
                        timeOf(finding)));
            }
        }
        return List.copyOf(marks);
    }

    String number() {
        return String.valueOf(position + 1);
    }

    int colour(Palette palette) {
        return switch (severity) {
            case CRITICAL -> palette.danger();
            case WARNING -> palette.system();
            case INFO -> palette.border();
        };
    }

    /** No one knows when a deadlock began, so it stands at the dump that shows it. */
    private static @Nullable TimeRange timeOf(Finding finding) {
        Scope evidence = finding.evidence();
        if (finding.rule().equals("deadlock")) {
            return Deadlock.of(evidence).stream()
                    .findFirst()
                    .map(deadlock -> new TimeRange(deadlock.seenNanos(), deadlock.seenNanos()))
                    .orElse(null);
        }
        return evidence.isWholeTime() ? null : evidence.recordedRange();
    }

    /** Turns "gc-overhead" into "GC overhead". */
    private static String nameOf(String rule) {
        String words = Stream.of(rule.split("-", -1))
                .map(word -> ABBREVIATIONS.getOrDefault(word, word))
                .collect(Collectors.joining(" "));
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }
}
