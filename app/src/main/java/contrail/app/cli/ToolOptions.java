package contrail.app.cli;

import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.export.convert.Conversion;
import contrail.model.export.convert.NothingToWrite;
import contrail.model.export.convert.ToolFormat;
import contrail.model.topics.stacks.Measure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The part of {@code convert} that writes one file for another tool. */
final class ToolOptions {
    @Option(
            names = "--measure",
            paramLabel = "MEASURE",
            description =
                    "For pprof and collapsed: cpu, wall, stalled, allocation, blocked, calls or dumps. Default: the first that was recorded.")
    private @Nullable Measure measure;

    void checkUsage(String format, ReadingCommand command) {
        boolean hasMeasure = Arrays.stream(ToolFormat.values())
                .anyMatch(known -> known.hasMeasure() && known.name().equalsIgnoreCase(format));
        if (measure != null && !hasMeasure) {
            throw command.usage("--measure is for pprof and collapsed.");
        }
    }

    /** Returns the exit status. */
    int write(String format, List<Workspace> workspaces, Path target, ReadingCommand command) throws IOException {
        List<Scope> scopes = workspaces.stream().map(command::scope).toList();
        Conversion conversion;
        try {
            conversion = ToolFormat.valueOf(format.toUpperCase(Locale.ROOT))
                    .prepare(scopes, measure, command.textOptions().secrecy());
        } catch (NothingToWrite e) {
            return ContrailCommand.fail(command.err(), TextOutput.printable("Nothing was written. " + e.getMessage()));
        }
        command.write(target, out -> conversion.writeTo(out, _ -> {}));
        conversion.notes().forEach(note -> command.err().println("contrail: " + TextOutput.printable(note)));
        return 0;
    }
}
