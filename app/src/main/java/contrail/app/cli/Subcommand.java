package contrail.app.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** What every subcommand has: its output, and ways to speak to the user. */
abstract class Subcommand implements Callable<Integer> {
    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    final CommandLine.Model.CommandSpec spec() {
        return requireNonNull(spec);
    }

    final PrintWriter out() {
        return spec().commandLine().getOut();
    }

    final PrintWriter err() {
        return spec().commandLine().getErr();
    }

    /** Writes one line to standard error. */
    final void tell(String message) {
        err().println("contrail: " + TextOutput.printable(message));
        err().flush();
    }

    final CommandLine.ParameterException usage(String message) {
        return new CommandLine.ParameterException(spec().commandLine(), message);
    }

    final void checkOneFormat(boolean json, boolean csv) {
        if (json && csv) {
            throw usage("Choose one of --json and --csv.");
        }
    }
}
