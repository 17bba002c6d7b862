package contrail.app.cli;

import static java.util.Objects.requireNonNullElse;

import contrail.app.heap.HeapExit;
import contrail.importers.files.HeapAdvice;
import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Secrets;
import contrail.views.pages.Pages;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
        boolean open(List<Path> files, boolean withSample, boolean newWindow);
    }

    @Parameters(paramLabel = "FILE|DIR", description = "What to open; - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--demo", description = "Open the bundled sample.", scope = CommandLine.ScopeType.LOCAL)
    private boolean demo;

    @Option(
            names = "--new-window",
            description = "Open the files in a new window, not in the one that is running.",
            scope = CommandLine.ScopeType.LOCAL)
    private boolean newWindow;

    private final PrintWriter out;
    private final PrintWriter err;
    private final WindowOpener window;

    private ContrailCommand(PrintWriter out, PrintWriter err, WindowOpener window) {
        this.out = out;
        this.err = err;
        this.window = window;
    }

    private static boolean namesSubcommand(String[] arguments) {
        return arguments.length > 0
                && !arguments[0].startsWith("-")
                && Subcommands.names().contains(arguments[0]);
    }

    /** Returns the exit status. */
    public static int run(String[] arguments, PrintWriter out, PrintWriter err, WindowOpener window) {
        Charset fileNames = Charset.forName(System.getProperty("sun.jnu.encoding"));
        for (String argument : arguments) {
            if (!fileNames.newEncoder().canEncode(argument)) {
                return fail(err, argument + ": this locale cannot spell the name. Set LC_ALL=C.UTF-8.");
            }
        }
        ContrailCommand root = new ContrailCommand(out, err, window);
        // The usual ways to start the window need no parser, which is slow to set up.
        if (List.of(arguments).equals(List.of("--demo"))) {
            root.demo = true;
            return root.call();
        }
        boolean newWindow = arguments.length > 0 && arguments[0].equals("--new-window");
        List<String> names = List.of(arguments).subList(newWindow ? 1 : 0, arguments.length);
        if (!namesSubcommand(arguments) && names.stream().noneMatch(name -> name.startsWith("-"))) {
            root.newWindow = newWindow;
            root.files = names.stream().map(Path::of).toList();
            return root.call();
        }
        return root.parser(namesSubcommand(arguments) ? Set.of(arguments[0]) : Subcommands.names())
                .execute(arguments);
    }

    private CommandLine parser(Set<String> subcommands) {
        CommandLine line = new CommandLine(this);
        subcommands.forEach(name -> line.addSubcommand(name, Subcommands.make(name)));
        return line.setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, _) -> wrongUsage(failure))
                .setExecutionExceptionHandler((failure, _, _) -> failed(failure));
    }

    private int wrongUsage(CommandLine.ParameterException failure) {
        String command = failure.getCommandLine().getCommandSpec().qualifiedName();
        return fail(err, failure.getMessage() + "\nTry '" + command + " --help'.");
    }

    private int failed(Exception failure) {
        if (HeapAdvice.isShortage(failure)) {
            return fail(err, HeapExit.advice());
        } else if (failure instanceof IOException) {
            return fail(err, String.valueOf(failure.getMessage()));
        }
        System.getLogger("contrail").log(System.Logger.Level.ERROR, "A command failed", failure);
        return fail(err, "Unexpected failure: " + Secrets.mask(failure.toString()));
    }

    @Override
    public Integer call() {
        List<Path> paths;
        try {
            paths = new StandardInput().resolve(files);
        } catch (IOException e) {
            return failed(e);
        }
        if (window.open(paths, demo, newWindow)) {
            return 0;
        } else if (demo) {
            int status = run(new String[] {"summary", "--demo"}, out, err, window);
            out.println("There is no display, so the window cannot open. To export the sample's charts, run:");
            out.println("  ./contrail export --demo --view timeline --out timeline.png");
            out.println("The views are " + String.join(", ", Pages.exportable()) + ".");
            return status;
        }
        paths.stream()
                .filter(file -> !Files.exists(file))
                .forEach(file -> fail(err, file + ": no such file, folder or command."));
        return fail(
                err,
                "There is no display, so the window cannot open. These commands need none: "
                        + String.join(", ", Subcommands.names()) + ".");
    }

    static int fail(PrintWriter err, String message) {
        err.println("contrail: " + ControlCharacters.blankedWithinLines(message));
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
