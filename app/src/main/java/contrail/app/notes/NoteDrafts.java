package contrail.app.notes;

import static java.util.Objects.requireNonNull;

import contrail.app.investigation.InvestigationFiles;
import contrail.app.investigation.InvestigationJson;
import contrail.app.investigation.SessionState;
import contrail.app.investigation.Source;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.app.shell.Notice;
import contrail.app.shell.Notices;
import contrail.importers.files.Failures;
import contrail.importers.format.Load;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.EpochNanos;
import contrail.model.data.Notes;
import contrail.model.diagnosis.compare.Per;
import contrail.views.focus.Focus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.util.Duration;
import javafx.util.Subscription;

/** Keeps unsaved notes on disk as the user types, and offers those that an earlier run left behind. A draft is an investigation. */
public final class NoteDrafts {
    private static final Duration TYPING_PAUSE = Duration.millis(250);
    private static final Pattern NAME = Pattern.compile("(\\d{1,18})-.*\\.contrail");

    private final Path folder;
    private final Recordings recordings;
    private final Notices notices;
    private final Map<OpenRecording, Path> drafts = new HashMap<>();
    private final Map<OpenRecording, Subscription> watched = new HashMap<>();
    private final Set<OpenRecording> changed = new HashSet<>();
    private final PauseTransition pause = new PauseTransition(TYPING_PAUSE);

    /** One thread keeps writes and deletions in order. */
    private final ExecutorService disk = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("contrail-drafts").daemon().factory());

    public NoteDrafts(Path settingsFolder, Recordings recordings, Notices notices) {
        folder = settingsFolder.resolve("drafts");
        this.recordings = recordings;
        this.notices = notices;
        pause.setOnFinished(_ -> writeChanged());
        recordings.all().subscribe(this::followRecordings);
    }

    /** Offers each draft whose Contrail is no longer running. */
    public void offerLeftOver(InvestigationOpener opener) {
        onDisk(() -> {
            if (!Files.isDirectory(folder)) {
                return;
            }
            try (Stream<Path> files = Files.list(folder)) {
                files.filter(NoteDrafts::isLeftOver)
                        .sorted()
                        .forEach(draft -> Platform.runLater(() -> offer(draft, opener)));
            }
        });
    }

    /** Deletes this window's drafts, for when the user has saved or given up all notes. */
    public void close() {
        List.copyOf(drafts.keySet()).forEach(this::drop);
        pause.stop();
        disk.close();
    }

    private static boolean isLeftOver(Path file) {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        if (!name.matches()) {
            return false;
        }
        // A process that began after the draft was written only has the same id.
        Instant written = Instant.ofEpochMilli(file.toFile().lastModified());
        return ProcessHandle.of(Long.parseLong(name.group(1)))
                .flatMap(process -> process.info().startInstant())
                .filter(written::isAfter)
                .isEmpty();
    }

    private void offer(Path draft, InvestigationOpener opener) {
        String title = "Unsaved notes";
        String message = "Contrail ended before its notes of "
                + TextOptions.masked(recordings.zone())
                        .dateTime(EpochNanos.of(
                                Instant.ofEpochMilli(draft.toFile().lastModified())))
                + " were saved.";
        AtomicReference<Notice> shown = new AtomicReference<>();
        Runnable dismiss = () -> notices.dismissIf(notice -> notice.equals(shown.get()));
        shown.set(notices.warn(
                title,
                message,
                Notices.link("Restore", () -> {
                    dismiss.run();
                    opener.recover(draft, open -> adopt(open, draft));
                }),
                Notices.link("Discard", () -> {
                    dismiss.run();
                    onDisk(() -> Files.deleteIfExists(draft));
                })));
    }

    private void adopt(OpenRecording open, Path draft) {
        open.session().savedNotes().set(Notes.NONE);
        Path own = drafts.computeIfAbsent(open, _ -> newName());
        onDisk(() -> Files.move(draft, own, StandardCopyOption.REPLACE_EXISTING));
    }

    private void followRecordings() {
        for (OpenRecording open : List.copyOf(watched.keySet())) {
            if (!recordings.all().contains(open)) {
                requireNonNull(watched.remove(open)).unsubscribe();
                drop(open);
            }
        }
        recordings.all().forEach(open -> watched.computeIfAbsent(open, this::watch));
    }

    private Subscription watch(OpenRecording open) {
        Runnable noteChange = () -> {
            changed.add(open);
            pause.play();
        };
        return Subscription.combine(
                open.session().conclusion().subscribe((_, _) -> noteChange.run()),
                open.selection().bookmarks().subscribe((_, _) -> noteChange.run()),
                open.session().savedNotes().subscribe((_, _) -> noteChange.run()));
    }

    private void writeChanged() {
        for (OpenRecording open : List.copyOf(changed)) {
            if (open.session().hasUnsavedNotes().get()) {
                write(open);
            } else {
                drop(open);
            }
        }
        changed.clear();
    }

    private void write(OpenRecording open) {
        Path draft = drafts.computeIfAbsent(open, _ -> newName());
        Scope whole = Scope.of(open.recording());
        SessionState state = new SessionState(
                open.session().notes(), whole, open.recording().extent(), Focus.none(), null, Per.SECOND, null);
        Source source =
                Source.of(open.workspace(), open.range().from(), open.range().to());
        ZoneId zone = recordings.zone();
        onDisk(() -> {
            Files.createDirectories(folder);
            InvestigationJson.write(state.store(source, null, zone, null, draft), draft, List.of());
        });
    }

    private void drop(OpenRecording open) {
        changed.remove(open);
        if (drafts.remove(open) instanceof Path draft) {
            onDisk(() -> Files.deleteIfExists(draft));
        }
    }

    private Path newName() {
        return folder.resolve(ProcessHandle.current().pid() + "-" + UUID.randomUUID() + InvestigationFiles.EXTENSION);
    }

    private void onDisk(Load.Step step) {
        if (disk.isShutdown()) {
            return;
        }
        disk.execute(() -> {
            try {
                step.run();
            } catch (IOException e) {
                Platform.runLater(() -> notices.warn("No draft of the notes is kept", Failures.describe(e)));
            }
        });
    }
}
