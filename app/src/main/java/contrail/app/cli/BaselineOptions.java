package contrail.app.cli;

import static java.util.Objects.requireNonNull;

import contrail.model.Scope;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Per;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that can show a baseline beside its recording. */
final class BaselineOptions {
    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Compare with this recording. --from, --to and --thread apply to it too.")
    private @Nullable Path file;

    @Option(
            names = "--per",
            paramLabel = "EVENT",
            description = "With --baseline: second, run, or an event type whose count the figures are divided by.")
    private @Nullable String eventType;

    boolean isGiven() {
        return file != null;
    }

    void checkUsage(ReadingCommand command) {
        if (file == null && eventType != null) {
            throw command.usage("--per needs --baseline.");
        }
    }

    /** Of several recordings in the file, the one with most events. Empty if none could be read, which has been reported. */
    Optional<Scope> read(ReadingCommand command) throws IOException {
        return command.investigations().arrange(command.load(List.of(requireNonNull(file)))).stream()
                .max(Comparator.comparingLong(workspace -> workspace.combined().eventCount()))
                .map(command::scope);
    }

    ComparedScopes compare(Scope baseline, Scope after, ReadingCommand command) {
        return new ComparedScopes(baseline, after, per(eventType, baseline, after, command));
    }

    /** Rejects an event type that one side does not have. */
    static Per per(@Nullable String eventType, Scope baseline, Scope after, ReadingCommand command) {
        if (eventType == null) {
            return Per.usual(baseline, after);
        }
        Per per = eventType.equals("second") ? Per.SECOND : new Per(eventType);
        for (Scope scope : List.of(baseline, after)) {
            if (!per.isSecond() && per.divisor(scope) == 0) {
                throw command.usage(
                        "--per: " + TextOutput.printable(scope.recording().name()) + " has no " + eventType
                                + " event in the range.");
            }
        }
        return per;
    }
}
