package contrail.importers.live;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Linux tells about a process in {@code /proc}. Elsewhere, every answer is empty. */
record ProcessFiles(long pid) {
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
        String[] ids = status("NSpid").split("\\s+", -1);
        return Files.exists(reach("/tmp/.java_pid" + ids[ids.length - 1]));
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

    Optional<UserPrincipal> owner() throws IOException {
        return areAvailable() ? Optional.of(Files.getOwner(file("status"))) : Optional.empty();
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
