package contrail.app.live;

import contrail.app.files.TemporaryInputs;
import contrail.app.recordings.Loader;
import contrail.app.recordings.OpenRecording;
import contrail.app.shell.FileSaver;
import contrail.app.shell.Notices;
import contrail.importers.files.Failures;
import contrail.importers.live.ExistingRecording;
import contrail.importers.live.JvmConnection;
import contrail.importers.live.Target;
import contrail.importers.live.Watch;
import contrail.views.kit.Background;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import javafx.application.Platform;

/** Takes a recording or thread dumps from a JVM into a temporary file, opens that, and offers to save it. */
public record Captures(Background background, Loader loader, Notices notices, FileSaver saver) {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    /** Writes the file. Returns why it is shorter than was asked for, if it is. */
    private interface Capture {
        Optional<String> write(JvmConnection connection, OutputStream out, DoubleConsumer progress) throws IOException;
    }

    /** A name with the time, of characters that every system allows. */
    static String fileName(String name, String extension) {
        return name.replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", "") + "-"
                + LocalDateTime.now(ZoneId.systemDefault()).format(STAMP) + extension;
    }

    /** Whether the recording is only in a temporary file. */
    public static boolean isTemporary(OpenRecording open) {
        List<Path> files = open.recording().origin().files();
        return files.size() == 1 && TemporaryInputs.contains(files.getFirst());
    }

    public void save(Path temporary) {
        saver.askAndSave(String.valueOf(temporary.getFileName()), out -> Files.copy(temporary, out));
    }

    /** Cancelling ends the recording early, and what it has by then opens. */
    void record(Target target, Duration duration) {
        capture("Recording", target, ".jfr", (connection, out, progress) -> {
            long start = System.nanoTime();
            try (Watch watch = connection.record(
                    duration, true, _ -> progress.accept((System.nanoTime() - start) / (double) duration.toNanos()))) {
                watch.saveTo(out);
                return Optional.of(watch.state())
                        .filter(state -> state.phase() == Watch.Phase.LOST)
                        .map(Watch.State::message);
            }
        });
    }

    void dump(Target target, int count, Duration interval) {
        capture(
                "Dumping the threads of",
                target,
                ".txt",
                (connection, out, _) -> connection.dumpThreads(count, interval, out));
    }

    void fetch(Target target, ExistingRecording recording) {
        capture("Fetching from", target, ".jfr", (connection, out, _) -> {
            connection.fetch(recording, out);
            return Optional.empty();
        });
    }

    /** The action gets the JVM's recordings, if it has any. */
    void listRecordings(Target target, Consumer<List<ExistingRecording>> action) {
        background.<Runnable>start(
                "Asking " + target.name(),
                _ -> {
                    try (JvmConnection connection = JvmConnection.open(target)) {
                        List<ExistingRecording> found = connection.recordings();
                        return found.isEmpty()
                                ? () -> notices.inform(target.name(), "It has no recording to fetch.")
                                : () -> action.accept(found);
                    } catch (IOException e) {
                        return () -> notices.warn(target.name(), Failures.describe(e));
                    }
                },
                Runnable::run);
    }

    /** The outcome does not go through the work's result, which cancelling would drop. */
    private void capture(String verb, Target target, String extension, Capture capture) {
        background.start(
                verb + " " + target.name(),
                progress -> {
                    try {
                        Path file =
                                TemporaryInputs.keep(fileName(target.name(), extension), InputStream.nullInputStream());
                        Optional<String> shortfall = write(target, file, capture, progress);
                        Platform.runLater(() -> open(target, file, shortfall.orElse("")));
                    } catch (IOException e) {
                        if (!Thread.currentThread().isInterrupted()) {
                            Platform.runLater(() -> notices.warn(target.name(), Failures.describe(e)));
                        }
                    }
                    return true;
                },
                _ -> {});
    }

    private static Optional<String> write(Target target, Path file, Capture capture, DoubleConsumer progress)
            throws IOException {
        try (JvmConnection connection = JvmConnection.open(target);
                OutputStream out = new BufferedOutputStream(new FileOutputStream(file.toFile()))) {
            return capture.write(connection, out, progress);
        }
    }

    private void open(Target target, Path file, String shortfall) {
        loader.open(List.of(file));
        notices.warn(
                        target.name(),
                        (shortfall + " This is kept only until Contrail exits.").strip(),
                        Notices.link("Save…", () -> save(file)))
                .endWithRecording(List.of(file));
    }
}
