package contrail.model.diagnosis;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.facts.InputFiles;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** Says what a verdict does not cover. An all-clear is given only where this has nothing to say. */
final class Gaps {
    private Gaps() {}

    /** Says why the scope holds nothing to judge, if it does not. */
    static Optional<String> emptiness(Scope scope) {
        Recording recording = scope.recording();
        TimeRange range = scope.range();
        if (!range.touches(recording.span())) {
            return Optional.of("the range lies outside the recording");
        } else if (!scope.threads().isAll() && scope.threadIds().findAny().isEmpty()) {
            return Optional.of("no thread is selected");
        }
        boolean lacksDump = recording.origin().kind() == Origin.Kind.THREAD_DUMP
                && scope.facts().dumps().stream().noneMatch(dump -> range.touches(dump.timeNanos(), dump.timeNanos()));
        return lacksDump ? Optional.of("no dump was taken in the range") : Optional.empty();
    }

    /** A sentence on the files that were not read whole, if there are any. */
    static Optional<String> unread(Scope scope) {
        List<InputFiles.File> files = InputFiles.of(scope.facts());
        List<String> parts = new ArrayList<>();
        for (InputFiles.Outcome outcome : EnumSet.complementOf(EnumSet.of(InputFiles.Outcome.READ))) {
            List<InputFiles.File> such =
                    files.stream().filter(file -> file.outcome() == outcome).toList();
            if (such.size() == 1) {
                parts.add(such.getFirst().name() + " was " + outcome.label());
            } else if (!such.isEmpty()) {
                parts.add(such.size() + " of " + files.size() + " files were " + outcome.label());
            }
        }
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of("Not everything was read: " + String.join(", and ", parts) + ".");
    }
}
