package contrail.importers.live;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.files.ExitDelay;
import contrail.importers.files.Failures;
import contrail.importers.files.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a running JVM. Methods block, so none belongs on the FX thread, and an interrupt cancels them. The message
 * of each {@link IOException} is a sentence for the user.
 */
public final class JvmConnection implements AutoCloseable {
    /** If Contrail is killed, its recording ends within this time. */
    private static final Duration LEASE = Duration.ofSeconds(60);

    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(100);
    private static final Watch.Limits WHOLE_RECORDING = new Watch.Limits(Duration.ofDays(365), 4L << 30);

    private final Target target;
    private final Link link;
    private final Duration lease;
    private final List<Watch> watches = new CopyOnWriteArrayList<>();
    private final Thread onExit = new Thread(this::stopWatches);

    private JvmConnection(Target target, Link link, Duration lease) {
        this.target = target;
        this.link = link;
        this.lease = lease;
        ExitDelay.unlessExiting(() -> Runtime.getRuntime().addShutdownHook(onExit));
    }

    public static JvmConnection open(Target target) throws IOException {
        return open(target, LEASE);
    }

    static JvmConnection open(Target target, Duration lease) throws IOException {
        Link link = switch (target) {
            case Target.Local local ->
                LocalJvms.attachable(local.pid()).isOpenJ9() ? new OpenJ9Link(local) : new AttachLink(local);
            case Target.Remote remote -> JmxLink.connect(remote);
        };
        return new JvmConnection(target, link, lease);
    }

    public Target target() {
        return target;
    }

    /** Starts to record with Contrail's settings and periodic thread dumps. The caller closes the watch. */
    public Watch watch(Watch.Limits limits) throws IOException {
        return watch(limits, true, null);
    }

    /** With a length, the recording is made in one piece and arrives at its end. */
    private Watch watch(Watch.Limits limits, boolean withDumps, @Nullable Duration inOnePiece) throws IOException {
        // OpenJ9 writes a dump into each of its recordings by itself.
        Watch watch = Watch.start(
                target.name(),
                link,
                limits,
                new Watch.Plan(
                        requireNonNullElse(inOnePiece, lease),
                        inOnePiece == null,
                        withDumps && !(link instanceof OpenJ9Link)));
        watches.removeIf(earlier -> earlier.state().hasEnded());
        watches.add(watch);
        return watch;
    }

    /**
     * Records for a time, or until the JVM is lost or this thread is interrupted, which here only ends the recording early.
     * Returns the ended watch, for the caller to save and close.
     *
     * @param progress hears the state several times a second
     */
    public Watch record(Duration duration, boolean withDumps, Consumer<Watch.State> progress) throws IOException {
        Watch watch = watch(WHOLE_RECORDING, withDumps, link.renewsWithoutGap() ? null : duration.plus(lease));
        long start = System.nanoTime();
        try {
            while (System.nanoTime() - start < duration.toNanos()
                    && !watch.state().hasEnded()) {
                progress.accept(watch.state());
                Thread.sleep(PROGRESS_INTERVAL);
            }
        } catch (InterruptedException e) {
            // The flag stays cleared, so that the caller can save what has arrived.
        } finally {
            watch.stop();
        }
        return watch;
    }

    /**
     * Writes a series of thread dumps with lock owners, as one text that Contrail opens. Where there are virtual threads, each is
     * followed by a dump that has them. Once a dump is written, a failure or an interrupt only ends the series early.
     *
     * @return why the series ended early, if it did
     */
    public Optional<String> dumpThreads(int count, Duration interval, OutputStream out) throws IOException {
        writeDump(out);
        try {
            for (int i = 1; i < count; i++) {
                Thread.sleep(interval);
                writeDump(out);
            }
            return Optional.empty();
        } catch (InterruptedException | CancellationException e) {
            Thread.interrupted();
            return Optional.of("The series was interrupted.");
        } catch (IOException e) {
            return Optional.of(Failures.describe(e));
        }
    }

    private void writeDump(OutputStream out) throws IOException {
        String dump = link.threadDump(true);
        // The JVM dates a dump in its own zone, and does not name that.
        String dated = dump.replaceFirst(
                "\\A\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d",
                link.now().truncatedTo(ChronoUnit.MILLIS).toString());
        out.write((dated + "\n").getBytes(StandardCharsets.UTF_8));
        if (DumpSchedule.showsVirtualThreads(dump)) {
            try (Scratch scratch = new Scratch()) {
                Path file = scratch.newFile();
                if (link.dumpVirtualThreads(file)) {
                    Files.copy(file, out);
                    out.write('\n');
                }
            }
        }
    }

    /** The recordings in the JVM, without Contrail's own. */
    public List<ExistingRecording> recordings() throws IOException {
        return link.recordings().stream()
                .filter(recording -> !recording.name().startsWith(Link.OWN_PREFIX))
                .toList();
    }

    /** Copies what a recording holds so far. The recording goes on as it was. */
    public void fetch(ExistingRecording recording, OutputStream out) throws IOException {
        link.fetch(recording.id(), out);
    }

    private void stopWatches() {
        watches.forEach(Watch::stop);
    }

    /** Stops the watches. Their folders stay until they are closed themselves. */
    @Override
    public void close() {
        stopWatches();
        link.close();
        ExitDelay.unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(onExit));
    }
}
