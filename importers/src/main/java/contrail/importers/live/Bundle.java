package contrail.importers.live;

import contrail.importers.files.Failures;
import contrail.importers.files.Scratch;
import contrail.importers.gc.GcLogFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Collects what support asks for while a JVM is recorded: dumps, the machine's readings and the GC log. What cannot be had is left out. */
public final class Bundle implements AutoCloseable {
    private static final int DUMPS = 3;
    private static final int READINGS = 6;

    private final JvmConnection connection;
    private final Scratch scratch = new Scratch();
    private final Map<String, Path> entries = new LinkedHashMap<>();
    private final List<Process> tools = new ArrayList<>();
    private final List<String> missing = new ArrayList<>();
    private final Duration duration;
    private final long startNanos = System.nanoTime();
    private int dumpsTaken;

    public Bundle(JvmConnection connection, Duration duration) throws IOException {
        this.connection = connection;
        this.duration = duration;
        String step = Long.toString(Math.max(1, duration.toSeconds() / READINGS));
        if (connection.target() instanceof Target.Local(long pid)
                && Files.isDirectory(Path.of("/proc", Long.toString(pid)))) {
            start(
                    "top-H.txt",
                    "top",
                    "-H",
                    "-b",
                    "-d",
                    step,
                    "-n",
                    Integer.toString(READINGS + 1),
                    "-p",
                    Long.toString(pid));
            start("vmstat.txt", "vmstat", "-t", step, Integer.toString(READINGS + 1));
        } else {
            missing.add("the machine's readings and the GC log, which are collected only for a local JVM on Linux");
        }
    }

    /** Takes the next dump when it is due. The three lie evenly in the recording's time. */
    public void tick() {
        if (dumpsTaken < DUMPS
                && (System.nanoTime() - startNanos) * (DUMPS + 1) >= duration.toNanos() * (dumpsTaken + 1)) {
            dumpsTaken++;
            try {
                Path dump = scratch.newFile();
                try (OutputStream out = Files.newOutputStream(dump)) {
                    connection.dumpThreads(1, Duration.ZERO, out);
                }
                entries.put("threads-" + dumpsTaken + ".txt", dump);
            } catch (IOException e) {
                missing.add("a thread dump (" + e.getMessage() + ")");
            }
        }
    }

    /** Writes the zip, with the recording in it. */
    public void writeTo(Watch recorded, OutputStream out) throws IOException {
        tools.forEach(Process::destroy);
        if (connection.target() instanceof Target.Local(long pid)) {
            addGcLogs(Path.of("/proc", Long.toString(pid), "fd"));
        }
        ZipOutputStream zip = new ZipOutputStream(out);
        zip.putNextEntry(new ZipEntry("app.jfr"));
        recorded.saveTo(CloseShieldOutputStream.wrap(zip));
        for (Map.Entry<String, Path> entry : entries.entrySet()) {
            if (Files.size(entry.getValue()) > 0) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                Files.copy(entry.getValue(), zip);
            }
        }
        zip.finish();
    }

    /** What the zip lacks, in words. */
    public List<String> missing() {
        return missing;
    }

    /** The JVM keeps its GC log open. Its console is left out, since that holds the program's own output. */
    private void addGcLogs(Path descriptors) {
        try (Stream<Path> open = Files.list(descriptors)) {
            for (Path descriptor : open.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().matches("[012]"))
                    .toList()) {
                if (isGcLog(descriptor)) {
                    entries.put("gc/" + Files.readSymbolicLink(descriptor).getFileName(), descriptor);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            missing.add("the GC log (" + Failures.describe(e) + ")");
        }
    }

    private static boolean isGcLog(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(1 << 12), StandardCharsets.ISO_8859_1)
                    .lines()
                    .anyMatch(GcLogFormat::isSign);
        }
    }

    private void start(String entry, String... command) throws IOException {
        Path output = scratch.newFile();
        ProcessBuilder tool = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        tool.environment().put("LC_ALL", "C");
        try {
            tools.add(tool.start());
            entries.put(entry, output);
        } catch (IOException e) {
            missing.add("the output of " + command[0] + ", which is not installed");
        }
    }

    @Override
    public void close() {
        tools.forEach(Process::destroy);
        scratch.close();
    }
}
