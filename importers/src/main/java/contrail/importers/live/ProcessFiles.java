package contrail.importers.live;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Linux tells about a process in {@code /proc}. Elsewhere, every answer is empty. */
record ProcessFiles(long pid) {
    private static final int MOST_PROPERTY_BYTES = 1 << 20;
    private static final long SIGQUIT_BIT = 1L << 2;

    static boolean areAvailable() {
        return Files.exists(Path.of("/proc/self/status"));
    }

    private Path file(String name) {
        return Path.of("/proc", Long.toString(pid), name);
    }

    private String text(String name) {
        try {
            return Files.readString(file(name), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    private String status(String key) {
        return text("status")
                .lines()
                .filter(line -> line.startsWith(key + ":"))
                .map(line -> line.substring(key.length() + 1).strip())
                .findFirst()
                .orElse("");
    }

    boolean isNamedJava() {
        return status("Name").equals("java");
    }

    /** False for a thread, whose id also has a folder. */
    boolean isProcess() {
        return status("Tgid").equals(Long.toString(pid));
    }

    boolean isStopped() {
        return status("State").regionMatches(true, 0, "T", 0, 1);
    }

    /** A process that has ended counts as alive until its parent asks for it. */
    boolean isZombie() {
        return status("State").startsWith("Z");
    }

    /** Attaching sends SIGQUIT, which ends a process that does not handle it. */
    boolean handlesQuitSignal() {
        String caught = status("SigCgt");
        return !caught.isEmpty() && (new BigInteger(caught, 16).longValue() & SIGQUIT_BIT) != 0;
    }

    /** Whether the JVM already listens for tools, so that attaching needs no signal. */
    boolean listensForAttach() {
        return Files.exists(reach("/tmp/.java_pid" + ownId()));
    }

    /** The id by which the process knows itself, also in a container. */
    private String ownId() {
        return status("NSpid").replaceFirst(".*\\s", "");
    }

    /** The version in the {@code release} file of the JDK whose {@code java} it runs. */
    @Nullable
    String jdkVersion() {
        try {
            Path java = Files.readSymbolicLink(file("exe"));
            String quoted = property(reach(java.resolveSibling("../release").toString()), "JAVA_VERSION");
            return quoted == null ? null : quoted.replace("\"", "");
        } catch (IOException e) {
            return null;
        }
    }

    /** The main class or jar with its arguments, as OpenJ9 offers it to tools. */
    @Nullable
    String openJ9Application() {
        return property(reach("/tmp/.com_ibm_tools_attach/" + ownId() + "/attachInfo"), "displayName");
    }

    /** The file is another process's, and may be a pipe or of any size. */
    private static @Nullable String property(Path file, String key) {
        if (!Files.isRegularFile(file)) {
            return null;
        }
        try (InputStream in = Files.newInputStream(file)) {
            Properties properties = new Properties();
            properties.load(new ByteArrayInputStream(in.readNBytes(MOST_PROPERTY_BYTES)));
            return properties.getProperty(key);
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    /** The library of a JVM that it has loaded: OpenJ9's if there is one, or else HotSpot's. */
    Optional<String> vmLibrary() {
        String maps = text("maps");
        return Stream.of("/libj9vm", "/libjvm.so").filter(maps::contains).findFirst();
    }

    boolean isOpenJ9() {
        return vmLibrary().filter(name -> name.contains("j9")).isPresent();
    }

    boolean isReadable() {
        return Files.isReadable(file("environ"));
    }

    boolean hasArgument(String argument) {
        return List.of(text("cmdline").split("\0", -1)).contains(argument);
    }

    boolean hasOurUser() {
        return status("Uid").equals(new ProcessFiles(ProcessHandle.current().pid()).status("Uid"));
    }

    /** Empty if it is our own user. */
    Optional<UserPrincipal> owner() throws IOException {
        return areAvailable() && !hasOurUser() ? Optional.of(Files.getOwner(file("status"))) : Optional.empty();
    }

    /** Where this process finds what the other one calls by an absolute path, also if that runs in a container. */
    Path reach(String path) {
        return sharesOurFiles() ? Path.of(path) : Path.of(file("root") + path);
    }

    private boolean sharesOurFiles() {
        try {
            return Files.readSymbolicLink(file("ns/mnt")).equals(Files.readSymbolicLink(Path.of("/proc/self/ns/mnt")))
                    && Files.isSameFile(file("root"), Path.of("/"));
        } catch (IOException e) {
            return !Files.isDirectory(file("root"));
        }
    }
}
