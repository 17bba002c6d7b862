package contrail.model.diagnosis;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.facts.GarbageCollections;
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
        if (!range.touches(recording.extent())) {
            return Optional.of("the range lies outside the recording");
        } else if (!scope.threads().isAll() && scope.threadIds().findAny().isEmpty()) {
            return Optional.of("no thread is selected");
        }
        boolean lacksDump = recording.origin().kind() == Origin.Kind.THREAD_DUMP
                && recording.extent().equals(recording.span())
                && scope.facts().dumps().stream().noneMatch(dump -> range.touches(dump.timeNanos(), dump.timeNanos()));
        return lacksDump ? Optional.of("no dump was taken in the range") : Optional.empty();
    }

    /** What stands in place of an all-clear for files that do not show threads. */
    static Optional<String> blindness(Scope scope) {
        Origin.Kind kind = scope.recording().origin().kind();
        if (kind.showsThreads()) {
            return Optional.empty();
        } else if (kind == Origin.Kind.MODULES) {
            return Optional.of("These are module descriptors, which show no run. The Modules page has their map.");
        }
        return Optional.of(
                kind == Origin.Kind.GC_LOG
                                && GarbageCollections.of(scope.facts()).size() > 0
                        ? "The collections show no problem. Whether threads were held up in another way cannot be told from a GC log."
                        : "Cannot tell: these files show no failure, and not what the threads did. Ask for thread dumps or a recording.");
    }

    /** A sentence on the files that were not read whole, if there are any. Those of an unknown kind matter only while no cause is found. */
    static Optional<String> unread(Scope scope, boolean withSkipped) {
        List<InputFiles.File> files = InputFiles.of(scope.facts());
        List<String> parts = new ArrayList<>();
        for (InputFiles.Outcome outcome : EnumSet.complementOf(EnumSet.of(InputFiles.Outcome.READ))) {
            List<InputFiles.File> such = files.stream()
                    .filter(file -> file.outcome() == outcome && (withSkipped || outcome != InputFiles.Outcome.SKIPPED))
                    .toList();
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
