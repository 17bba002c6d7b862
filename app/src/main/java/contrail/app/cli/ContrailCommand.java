package contrail.app.cli;

import static java.util.Objects.requireNonNullElse;

import contrail.views.pages.Pages;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The root command, which opens the window. */
@Command(
        name = "contrail",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = ContrailCommand.Version.class,
        description = "Shows JFR recordings, OpenJ9 trace logs and thread dumps. Without a command, opens the window.")
public final class ContrailCommand implements Callable<Integer> {
    static final int FINDING_MET = 1;
    static final int FAILED = 2;

    /** Shows the workbench until it is closed. Returns false if there is no display. */
    public interface WindowOpener {
        boolean open(List<Path> files, boolean withSample);
    }

    @Parameters(paramLabel = "FILE|DIR", description = "What to open.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--demo", description = "Open the bundled sample.", scope = CommandLine.ScopeType.LOCAL)
    private boolean demo;

    private final PrintWriter out;
    private final PrintWriter err;
    private final WindowOpener window;

    private ContrailCommand(PrintWriter out, PrintWriter err, WindowOpener window) {
        this.out = out;
        this.err = err;
        this.window = window;
    }

    public static boolean namesSubcommand(String[] arguments) {
        return arguments.length > 0
                && !arguments[0].startsWith("-")
                && Subcommands.names().contains(arguments[0]);
    }

    /** Returns the exit status. */
    public static int run(String[] arguments, PrintWriter out, PrintWriter err, WindowOpener window) {
        for (String argument : arguments) {
            if (!Charset.forName(System.getProperty("sun.jnu.encoding"))
                    .newEncoder()
                    .canEncode(argument)) {
                return fail(err, argument + ": this locale cannot spell the name. Set LC_ALL=C.UTF-8.");
            }
        }
        // The usual ways to start the window need no parser, which is slow to set up.
        boolean demoOnly = List.of(arguments).equals(List.of("--demo"));
        if (demoOnly
                || (!namesSubcommand(arguments)
                        && Arrays.stream(arguments).noneMatch(argument -> argument.startsWith("-")))) {
            ContrailCommand plain = new ContrailCommand(out, err, window);
            plain.demo = demoOnly;
            plain.files = demoOnly
                    ? List.of()
                    : Arrays.stream(arguments).map(Path::of).toList();
            return plain.call();
        }
        CommandLine line = new CommandLine(new ContrailCommand(out, err, window));
        // Reflecting on every command would add to each start, so only help gets them all.
        boolean wantsHelp =
                Arrays.stream(arguments).anyMatch(argument -> argument.startsWith("-")) && !namesSubcommand(arguments);
        Subcommands.names().forEach(name -> {
            if (wantsHelp || (arguments.length > 0 && name.equals(arguments[0]))) {
                line.addSubcommand(name, Subcommands.make(name));
            }
        });
        return line.setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, _) -> fail(
                        err,
                        failure.getMessage() + "\nTry '"
                                + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help'."))
                .setExecutionExceptionHandler((failure, _, _) -> fail(
                        err,
                        failure instanceof IOException
                                ? String.valueOf(failure.getMessage())
                                : "Unexpected failure: " + failure))
                .execute(arguments);
    }

    @Override
    public Integer call() {
        if (window.open(files, demo)) {
            return 0;
        } else if (demo) {
            int status = run(new String[] {"summary", "--demo"}, out, err, window);
            out.println("There is no display, so the window cannot open. To export the sample's charts, run:");
            out.println("  ./contrail export --demo --view timeline --out timeline.png");
            out.println("The views are " + String.join(", ", Pages.exportable()) + ".");
            return status;
        }
        files.stream()
                .filter(file -> !Files.exists(file))
                .forEach(file -> fail(err, file + ": no such file, folder or command."));
        return fail(
                err,
                "There is no display, so the window cannot open. These commands need none: "
                        + String.join(", ", Subcommands.names()) + ".");
    }

    static int fail(PrintWriter err, String message) {
        err.println("contrail: " + message);
        return FAILED;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Contrail "
                        + requireNonNullElse(
                                ContrailCommand.class.getPackage().getImplementationVersion(), "(development build)")
            };
        }
    }
}
