package contrail.importers.live;

import contrail.model.data.text.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the JVMs of this machine. It only reads files: nothing is attached to or signalled. */
public final class LocalJvms {
    /** The system rounds the start of a process, and a launcher may work for a while before it starts the JVM. */
    private static final Duration START_TOLERANCE = Duration.ofSeconds(5);

    private LocalJvms() {}

    /** All but this JVM, by process id. */
    public static List<LocalJvm> list() {
        Set<Long> published = PerfCounters.pids();
        return ProcessHandle.allProcesses()
                .filter(process -> !process.equals(ProcessHandle.current()))
                .filter(process -> published.contains(process.pid()) || new ProcessFiles(process.pid()).isNamedJava())
                .flatMap(process -> examine(process, published).stream())
                .sorted(Comparator.comparingLong(LocalJvm::pid))
                .toList();
    }

    /** Fails, with a message for the user, unless the process is a JVM that can be attached to. */
    static LocalJvm attachable(long pid) throws IOException {
        ProcessHandle process =
                ProcessHandle.of(pid).orElseThrow(() -> new IOException("There is no process " + pid + "."));
        LocalJvm jvm = examine(process, PerfCounters.pids())
                .orElseThrow(
                        () -> new IOException("Process " + pid + " is not a JVM, or not one that this user can see."));
        if (!jvm.attachable()) {
            throw new IOException("Cannot attach to JVM " + pid + ". " + jvm.obstacle());
        }
        return jvm;
    }

    private static Optional<LocalJvm> examine(ProcessHandle process, Set<Long> published) {
        long pid = process.pid();
        ProcessFiles files = new ProcessFiles(pid);
        if (ProcessFiles.areAvailable() && !isJvm(files)) {
            return Optional.empty();
        }
        Map<String, String> counters = published.contains(pid) ? PerfCounters.of(pid) : Map.of();
        if (!ProcessFiles.areAvailable() && !areOf(process, counters)) {
            return Optional.empty();
        }
        String vm = counters.get(PerfCounters.VM);
        String version = counters.get(PerfCounters.VERSION);
        String command = counters.get(PerfCounters.COMMAND);
        if (files.isOpenJ9()) {
            // OpenJ9 has no counters. It publishes its application for tools that attach, and its JDK has the version.
            vm = LocalJvm.OPEN_J9;
            version = files.jdkVersion();
            command = files.openJ9Application();
        }
        String application = command == null ? null : Secrets.mask(command);
        return Optional.of(new LocalJvm(pid, vm, version, application, obstacle(process, files, counters)));
    }

    private static boolean isJvm(ProcessFiles files) {
        if (!files.isProcess() || files.isZombie()) {
            return false;
        }
        return files.isReadable() ? files.vmLibrary().isPresent() : files.isNamedJava();
    }

    /** Counters that are older than the process were left by a killed JVM whose id has been used again. */
    private static boolean areOf(ProcessHandle process, Map<String, String> counters) {
        String millis = counters.get(PerfCounters.START_MILLIS);
        if (millis == null) {
            return false;
        }
        Instant latestStart = Instant.ofEpochMilli(Long.parseLong(millis)).plus(START_TOLERANCE);
        return process.info()
                .startInstant()
                .filter(start -> start.isBefore(latestStart))
                .isPresent();
    }

    private static @Nullable String obstacle(ProcessHandle process, ProcessFiles files, Map<String, String> counters) {
        boolean linux = ProcessFiles.areAvailable();
        if (process.equals(ProcessHandle.current())) {
            return "It is this Contrail.";
        }
        // An OpenJ9 process is reached by running a program of its choice, which must not gain another user's rights.
        // A JVM of our own user hides its files too if it is not dumpable, as after setcap, but it still answers.
        if (linux && !files.hasOurUser() && (!files.isReadable() || files.isOpenJ9())) {
            return "It belongs to "
                    + process.info().user().map(user -> "the user " + user).orElse("another user")
                    + ". Run Contrail as that user, or use JMX.";
        }
        if (counters.getOrDefault(PerfCounters.CAPABILITIES, "").startsWith("0")
                || files.hasArgument("-XX:+DisableAttachMechanism")) {
            return "It was started with -XX:+DisableAttachMechanism. Use JMX.";
        }
        if (files.isStopped()) {
            return "It is frozen by a signal or a debugger.";
        }
        if (linux && !files.isOpenJ9() && !files.handlesQuitSignal() && !files.listensForAttach()) {
            return "It is still starting, or does not listen for tools.";
        }
        return null;
    }
}
