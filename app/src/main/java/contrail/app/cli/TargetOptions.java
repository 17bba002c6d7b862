package contrail.app.cli;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.files.Failures;
import contrail.importers.live.Target;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that name a running JVM. No option takes a password, since other users can read a command line. */
final class TargetOptions {
    @Parameters(paramLabel = "PID", arity = "0..1", description = "A JVM of this machine, as 'contrail ps' lists them.")
    private @Nullable Long pid;

    @Option(names = "--jmx", paramLabel = "HOST:PORT", description = "A JVM's JMX server, in place of PID.")
    private @Nullable String address;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            description = "The JMX user. Without one of the next two options, the password is asked for.")
    private @Nullable String user;

    @Option(
            names = "--password-env",
            paramLabel = "VARIABLE",
            description = "The environment variable that holds the password.")
    private @Nullable String passwordVariable;

    @Option(names = "--password-file", paramLabel = "FILE", description = "The file whose first line is the password.")
    private @Nullable Path passwordFile;

    @Option(names = "--tls", description = "Connect with TLS, or not at all.")
    private boolean tls;

    @Option(
            names = "--certificate",
            paramLabel = "FILE",
            description = "A certificate to trust, as PEM or DER. Implies --tls.")
    private @Nullable Path certificate;

    /** The files that the options read. */
    List<Path> inputs() {
        return Stream.of(passwordFile, certificate).filter(Objects::nonNull).toList();
    }

    /** The message of an {@link IllegalArgumentException} tells of wrong usage. */
    Target target() throws IOException {
        if (pid != null && address == null) {
            if (user != null || passwordVariable != null || tls || !inputs().isEmpty()) {
                throw new IllegalArgumentException("A user, a password and TLS go with --jmx.");
            }
            return new Target.Local(pid);
        }
        if (pid != null || address == null) {
            throw new IllegalArgumentException("Name either a PID or --jmx HOST:PORT.");
        }
        if (user == null && (passwordVariable != null || passwordFile != null)) {
            throw new IllegalArgumentException("A password needs --user.");
        }
        return Target.Remote.of(
                address,
                requireNonNullElse(user, ""),
                user == null ? "" : password(),
                tls || certificate != null,
                certificate);
    }

    private String password() throws IOException {
        if (passwordVariable != null) {
            String password = System.getenv(passwordVariable);
            // The name is not repeated, in case it is the password itself.
            if (password == null) {
                throw new IllegalArgumentException("The variable that --password-env names is not set.");
            }
            return password;
        }
        if (passwordFile != null) {
            try (BufferedReader lines = Files.newBufferedReader(passwordFile)) {
                return requireNonNullElse(lines.readLine(), "");
            } catch (IOException e) {
                throw new IOException("Cannot read the password file: " + Failures.describe(e) + ".", e);
            }
        }
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("Password for %s: ", user);
        if (typed == null) {
            throw new IllegalArgumentException(
                    "There is no terminal to ask for the password. Use --password-env or --password-file.");
        }
        return new String(typed);
    }
}
