package contrail.app.workbench;

import contrail.icons.Icon;
import contrail.importers.LoadResult;
import contrail.model.Alignment;
import contrail.model.Origin;
import contrail.model.Problem;
import contrail.model.Recording;
import contrail.model.TimeBound;
import contrail.model.Workspace;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Controls;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.TextField;

/** What is open: loading, joining a trace to its recording, and closing. */
public final class Recordings {
    private final Workbench workbench;
    private final ObservableList<OpenRecording> all = FXCollections.observableArrayList();
    private final ObservableList<Problem> refusals = FXCollections.observableArrayList();

    Recordings(Workbench workbench) {
        this.workbench = workbench;
    }

    public ObservableList<OpenRecording> all() {
        return all;
    }

    /** Why files of the last load were not opened. */
    ObservableList<Problem> refusals() {
        return refusals;
    }

    public void open(List<Path> files) {
        await(new Loading(files, false));
    }

    public void openSample() {
        await(new Loading(List.of(), true));
    }

    public void close(OpenRecording open) {
        workbench.editors().closeAll(open);
        all.remove(open);
        open.close();
        // The pause lets the scene and cancelled work let go of the recording.
        workbench
                .background()
                .start(
                        "",
                        _ -> {
                            Thread.sleep(300);
                            HeapShrinker.shrink();
                            return true;
                        },
                        _ -> {});
    }

    /** Puts a workspace, which is built in the background, in the place of some. */
    public void replace(List<OpenRecording> old, Callable<Workspace> maker) {
        workbench.background().start("Aligning", _ -> maker.call(), workspace -> {
            old.forEach(this::close);
            add(workspace, true);
        });
    }

    void await(Loading loading) {
        workbench.background().start(loading.label(), loading::await, this::take);
    }

    void take(Loading.Loaded loaded) {
        loaded.toRemember().reversed().forEach(workbench.settings()::addRecentFile);
        if (!loaded.toRemember().isEmpty()) {
            workbench.saveSettings();
        }
        List<OpenRecording> before = List.copyOf(all);
        for (Workspace workspace : loaded.workspaces()) {
            before.stream()
                    .filter(open ->
                            belongTogether(open.workspace(), workspace) || belongTogether(workspace, open.workspace()))
                    .filter(_ -> loaded.workspaces().size() == 1)
                    .findFirst()
                    .ifPresentOrElse(
                            open -> replace(
                                    List.of(open),
                                    () -> Workspace.arrange(Stream.of(open.workspace(), workspace)
                                                    .flatMap(Recordings::originals)
                                                    .toList())
                                            .getFirst()),
                            () -> add(
                                    workspace,
                                    workspace.equals(loaded.workspaces().getFirst())));
        }
        report(loaded.result());
    }

    private void add(Workspace workspace, boolean inFront) {
        OpenRecording open = new OpenRecording(workbench, workspace);
        all.add(open);
        if (inFront) {
            workbench.editors().open(open, open.usefulViews());
        }
    }

    private void report(LoadResult result) {
        refusals.setAll(result.problems());
        List<Problem> problems = Stream.concat(
                        result.problems().stream(),
                        result.recordings().stream().flatMap(recording -> recording.problems().stream()))
                .toList();
        if (!problems.isEmpty()) {
            Node action = result.tooLarge().isEmpty()
                    ? Controls.link("Show problems", () -> workbench.tools().show(Tool.PROBLEMS))
                    : Controls.link(
                            "Load a time range…",
                            () -> loadPart(result.tooLarge().getFirst()));
            workbench
                    .notices()
                    .show(
                            Icon.WARNING,
                            problems.getFirst().source(),
                            problems.getFirst().message()
                                    + (problems.size() > 1 ? " (1 of " + problems.size() + " problems)" : ""),
                            action);
        }
    }

    private void loadPart(LoadResult.TooLarge file) {
        DisplayOptions display = workbench.appearance().display().get();
        Form form = new Form(workbench, "Load a Time Range", "The file covers " + display.range(file.span()) + ".");
        TextField from = form.field("From", "0s");
        TextField to = form.field("To", Math.max(1, file.span().lengthNanos() / 10_000_000_000L) + "s");
        form.show(
                "Load",
                () -> await(new Loading(
                        List.of(file.path()),
                        false,
                        TimeBound.parse(from.getText(), display.zone()),
                        TimeBound.parse(to.getText(), display.zone()))));
    }

    /** A trace that is opened by itself joins a recording only if their times of day overlap. */
    private static boolean belongTogether(Workspace dated, Workspace undated) {
        Workspace.Log log = undated.host() == null ? undated.logs().getFirst() : null;
        return log != null
                && dated.host() instanceof Recording host
                && host.origin().kind() == Origin.Kind.FLIGHT_RECORDING
                && Alignment.beside(log.recording(), host, log.alignment().zone())
                                .gapNanos(log.recording(), host)
                        == 0;
    }

    private static Stream<Recording> originals(Workspace workspace) {
        return Stream.concat(
                Stream.ofNullable(workspace.host()), workspace.logs().stream().map(Workspace.Log::recording));
    }
}
