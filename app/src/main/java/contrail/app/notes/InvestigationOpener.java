package contrail.app.notes;

import contrail.app.editors.Editors;
import contrail.app.investigation.FileSearch;
import contrail.app.investigation.Investigation;
import contrail.app.investigation.InvestigationJson;
import contrail.app.investigation.Reopened;
import contrail.app.investigation.SessionState;
import contrail.app.investigation.Source;
import contrail.app.investigation.StoredFile;
import contrail.app.investigation.StoredRecording;
import contrail.app.recordings.LoadRange;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.app.shell.Appearance;
import contrail.app.shell.Notices;
import contrail.app.shell.SettingsSaver;
import contrail.importers.files.Failures;
import contrail.model.TextOptions;
import contrail.model.data.Notes;
import contrail.model.data.Problem;
import contrail.views.kit.Background;
import contrail.views.pages.Pages;
import contrail.views.selection.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Opens an investigation to the view that it was saved with. */
public final class InvestigationOpener {
    /** An investigation that has been read, and where to look for its files. */
    private record Request(
            Path file, Investigation investigation, FileSearch search, Consumer<OpenRecording> onOpened) {
        String name() {
            return String.valueOf(file.getFileName());
        }
    }

    private final Recordings recordings;
    private final Editors editors;
    private final Background background;
    private final Notices notices;
    private final Appearance appearance;
    private final SettingsSaver settings;
    private final UnopenedDialog unopened;
    private final Runnable showNotes;

    private @Nullable OpenRecording zoneLender;

    public InvestigationOpener(
            Recordings recordings,
            Editors editors,
            Background background,
            Notices notices,
            Appearance appearance,
            SettingsSaver settings,
            UnopenedDialog unopened,
            Runnable showNotes) {
        this.recordings = recordings;
        this.editors = editors;
        this.background = background;
        this.notices = notices;
        this.appearance = appearance;
        this.settings = settings;
        this.unopened = unopened;
        this.showNotes = showNotes;
        recordings.all().subscribe(this::returnZone);
    }

    public void open(Path file) {
        open(file, null);
    }

    /** Opens a draft, which the recording is not saved to again. */
    void recover(Path draft, Consumer<OpenRecording> onOpened) {
        open(draft, onOpened);
    }

    private void open(Path file, @Nullable Consumer<OpenRecording> onRecovered) {
        background.<Runnable>start(
                "Reading " + file.getFileName(),
                _ -> {
                    try {
                        Path real = file.toRealPath();
                        Investigation content = InvestigationJson.read(file);
                        Consumer<OpenRecording> remember = open -> {
                            open.setInvestigation(real, content);
                            settings.rememberFiles(List.of(real));
                        };
                        Request request = new Request(
                                real,
                                content,
                                FileSearch.beside(file),
                                Objects.requireNonNullElse(onRecovered, remember));
                        return () -> showOrLoad(request);
                    } catch (IOException e) {
                        Problem problem = new Problem(String.valueOf(file.getFileName()), Failures.describe(e));
                        return () -> {
                            recordings.refusals().add(problem);
                            notices.warn(problem.source(), problem.message());
                        };
                    }
                },
                Runnable::run);
    }

    private void showOrLoad(Request request) {
        recordings.all().stream()
                .filter(open -> open.isShowing(request.file, request.investigation))
                .findFirst()
                .ifPresentOrElse(open -> showPage(open, request.investigation), () -> load(request));
    }

    private void load(Request request) {
        background.start("Opening " + request.name(), progress -> read(request, progress), Runnable::run);
    }

    /** Runs in the background, and returns what is left to do on the FX thread. */
    private Runnable read(Request request, DoubleConsumer progress) {
        Investigation investigation = request.investigation;
        Optional<StoredRecording> baseline = investigation.baselineRecording();
        List<StoredFile> missing = request.search.missing(investigation.recording());
        List<StoredFile> missingOfBaseline =
                baseline.map(request.search::missing).orElse(List.of());
        if (!missing.isEmpty()) {
            return () -> askToLocate(request, missing, null);
        } else if (!missingOfBaseline.isEmpty()) {
            Request without =
                    new Request(request.file, investigation.withoutBaseline(), request.search, request.onOpened);
            return () -> askToLocate(request, missingOfBaseline, () -> load(without));
        }
        try {
            ZoneId zone = Objects.requireNonNullElse(investigation.zone(), recordings.zone());
            Reopened main = Reopened.read(investigation.recording(), request.search, zone, progress);
            Reopened other =
                    baseline.isPresent() ? Reopened.read(baseline.get(), request.search, zone, progress) : null;
            SessionState state = main.state(investigation, Objects.requireNonNullElse(other, main));
            List<String> warnings = main.warnings(investigation.selection());
            return () -> show(request, main, other, state, warnings);
        } catch (IOException e) {
            return () -> unopened.showFailure(request.name(), Failures.describe(e), investigation);
        }
    }

    private void askToLocate(Request request, List<StoredFile> missing, @Nullable Runnable withoutBaseline) {
        Consumer<Path> onLocated = found -> load(new Request(
                request.file, request.investigation, request.search.with(missing.getFirst(), found), request.onOpened));
        unopened.showMissing(request.name(), missing, request.investigation, onLocated, withoutBaseline);
    }

    private void show(
            Request request, Reopened main, @Nullable Reopened other, SessionState state, List<String> ownWarnings) {
        List<String> warnings = new ArrayList<>(ownWarnings);
        List<Problem> problems = new ArrayList<>(main.problems());
        OpenRecording open = add(main.source(), state::applyTo);
        if (other != null) {
            add(other.source(), _ -> {});
            warnings.addAll(other.warnings());
            problems.addAll(other.problems());
        }
        request.onOpened.accept(open);
        recordings.refusals().setAll(problems);
        showPage(open, request.investigation);
        borrowZone(open, request);
        problems.addAll(open.recording().problems());
        problems.stream().findFirst().ifPresent(problem -> warnings.add(problem.source() + ": " + problem.message()));
        if (!warnings.isEmpty()) {
            notices.warn(request.name(), String.join(" ", warnings));
        }
    }

    private OpenRecording add(Source source, Consumer<Session> setUp) {
        return recordings.add(source.workspace(), new LoadRange(source.from(), source.to()), setUp);
    }

    private void showPage(OpenRecording open, Investigation investigation) {
        editors.show(
                open,
                Optional.ofNullable(investigation.page()).flatMap(Pages::find).orElse(Pages.ALL.getFirst()));
        if (!open.session().notes().written().equals(Notes.NONE)) {
            showNotes.run();
        }
    }

    /** The notes may quote clock times, so the sender's zone holds while the recording is open. */
    private void borrowZone(OpenRecording open, Request request) {
        ZoneId zone = request.investigation.zone();
        long start = open.recording().span().startNanos();
        String before = appearance.display().get().zoneAt(start);
        if (zone != null && !TextOptions.masked(zone).zoneAt(start).equals(before)) {
            zoneLender = open;
            appearance.borrowZone(zone);
            notices.inform(request.name(), "Times are shown in " + zone + ", as the investigation was saved.");
        }
    }

    private void returnZone() {
        if (zoneLender != null && !recordings.all().contains(zoneLender)) {
            zoneLender = null;
            appearance.borrowZone(null);
        }
    }
}
