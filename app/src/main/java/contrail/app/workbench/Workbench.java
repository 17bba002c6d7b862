package contrail.app.workbench;

import contrail.app.commands.Commands;
import contrail.app.commands.ExportMenu;
import contrail.app.commands.FileMenu;
import contrail.app.commands.NavigateMenu;
import contrail.app.commands.ViewMenu;
import contrail.app.dialogs.AlignDialog;
import contrail.app.dialogs.GoToTimeDialog;
import contrail.app.dialogs.HelpDialogs;
import contrail.app.dialogs.OpenDialogs;
import contrail.app.editors.Editors;
import contrail.app.export.Exports;
import contrail.app.files.Sample;
import contrail.app.files.TemporaryInputs;
import contrail.app.heap.HeapWatch;
import contrail.app.live.Captures;
import contrail.app.live.JvmDialogs;
import contrail.app.live.JvmGroup;
import contrail.app.live.LiveChip;
import contrail.app.live.LiveRecordings;
import contrail.app.log.ErrorLog;
import contrail.app.notes.InvestigationOpener;
import contrail.app.notes.InvestigationSaver;
import contrail.app.notes.LastingCopies;
import contrail.app.notes.NoteDrafts;
import contrail.app.notes.NotesPane;
import contrail.app.notes.UnopenedDialog;
import contrail.app.recordings.LoadNotices;
import contrail.app.recordings.Loader;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Paste;
import contrail.app.recordings.Recordings;
import contrail.app.search.Picker;
import contrail.app.search.Search;
import contrail.app.settings.Settings;
import contrail.app.shell.Appearance;
import contrail.app.shell.FileSaver;
import contrail.app.shell.Forms;
import contrail.app.shell.Notices;
import contrail.app.shell.SettingsSaver;
import contrail.app.sources.MyCodeMemory;
import contrail.app.sources.UserSources;
import contrail.app.tools.Tool;
import contrail.app.tools.ToolWindows;
import contrail.icons.Icon;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.QueryHistory;
import contrail.views.kit.ViewContext;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.stage.Stage;

/** Puts the window together. Each part is given the collaborators that it uses, and none is given the workbench. */
public final class Workbench {
    private final Stage stage;
    private final Background background = new Background();
    private final Recordings recordings = new Recordings(background);
    private final Appearance appearance;
    private final Notices notices;
    private final Forms forms;
    private final Picker picker;
    private final FileSaver saver;
    private final UserSources sources;
    private final QueryHistory queryHistory;
    private final Editors editors;
    private final Exports exports;
    private final ToolWindows tools;
    private final Loader loader;
    private final OpenDialogs openDialogs;
    private final LiveRecordings lives;

    private final JvmDialogs jvmDialogs;
    private final InvestigationSaver investigations;
    private final NoteDrafts drafts;

    public Workbench(Stage stage, Settings settings) {
        this.stage = stage;
        // This comes before the first control, which would have JavaFX load its own theme for nothing.
        appearance = new Appearance(settings);
        appearance.display().map(DisplayOptions::zone).subscribe(recordings::showIn);
        BorderPane centre = Controls.styled(new BorderPane(), "centre");
        centre.setMinSize(0, 0);
        ErrorLog log = new ErrorLog(settings.folder());
        notices = new Notices(centre, log);
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> notices.unexpected(failure));
        Runnable stopWork = () -> {
            background.cancelAll();
            notices.heapIsFull();
        };
        HeapWatch.relieveWith(() -> Platform.runLater(stopWork));
        forms = new Forms(stage, appearance);
        picker = new Picker(stage, appearance, background);
        saver = new FileSaver(stage, settings, background, notices, recordings::files);
        SettingsSaver settingsSaver = new SettingsSaver(settings, background, notices);
        sources = new UserSources(settings, settingsSaver, forms, notices, background);
        new MyCodeMemory(settings, settingsSaver, background).follow(recordings.all());
        queryHistory = settingsSaver.queryHistory();
        editors = new Editors(recordings, this::contextOf);
        exports = new Exports(editors, forms, saver, background, notices);

        LoadNotices loadNotices = new LoadNotices(notices, recordings, forms, this::showProblems);
        loader = new Loader(recordings, background, settingsSaver, loadNotices, editors::bringToFront);
        openDialogs = new OpenDialogs(stage, settings, picker, loader);

        lives = new LiveRecordings(recordings, editors, background, notices, saver, appearance.display());
        Captures captures = new Captures(background, loader, notices, saver);
        jvmDialogs = new JvmDialogs(forms, picker, settings, background, lives, captures);
        investigations = new InvestigationSaver(
                forms, notices, background, recordings, editors, settingsSaver, lives, new LastingCopies(lives));
        Node notes = new NotesPane(editors, forms, investigations::save).root();
        tools = new ToolWindows(
                notices.root(), settings, recordings, editors, new JvmGroup(jvmDialogs, background), notes);
        drafts = new NoteDrafts(settings.folder(), recordings, notices);
        connectNotes(settingsSaver);
        editors.onHeaderDoubleClick(tools::toggleMaximised);
        fillCentre(centre, settings);
        stage.setScene(scene(commands(log), centre));
        stage.titleProperty()
                .bind(editors.activeRecording()
                        .flatMap(OpenRecording::name)
                        .map(name -> name + " – Contrail")
                        .orElse("Contrail"));
        WindowBounds.restoreAndTrack(stage, settings);
        appearance.display().subscribe((_, _) -> settingsSaver.saveInBackground());
        stage.setOnHiding(_ -> {
            settings.setLastFiles(recordings.files().stream()
                    .filter(file -> !TemporaryInputs.contains(file) && !Sample.contains(file))
                    .map(Path::toAbsolutePath)
                    .distinct()
                    .toList());
            lives.closeAll();
            settingsSaver.saveNow();
        });
        settings.warning().ifPresent(warning -> notices.warn("Settings", warning));
    }

    public Stage stage() {
        return stage;
    }

    public Appearance appearance() {
        return appearance;
    }

    public Background background() {
        return background;
    }

    public Recordings recordings() {
        return recordings;
    }

    public Loader loader() {
        return loader;
    }

    public LiveRecordings lives() {
        return lives;
    }

    public Editors editors() {
        return editors;
    }

    public InvestigationSaver investigations() {
        return investigations;
    }

    private ViewContext contextOf(OpenRecording open) {
        open.selection().endStepsWith(Platform::runLater);
        ViewHost host = new ViewHost(open, recordings, editors, saver, exports, openDialogs, sources, queryHistory);
        return new ViewContext(open.session(), appearance.display(), background, host);
    }

    private void connectNotes(SettingsSaver settingsSaver) {

        InvestigationOpener opener = new InvestigationOpener(
                recordings,
                editors,
                background,
                notices,
                appearance,
                settingsSaver,
                new UnopenedDialog(forms, openDialogs),
                () -> tools.show(Tool.NOTES));
        loader.openInvestigationsWith(opener::open);
        drafts.offerLeftOver(opener);
        recordings.guardClosingWith(investigations::settleNotes);
        stage.setOnCloseRequest(event -> {
            event.consume();
            askToExit();
        });
    }

    private void askToExit() {
        investigations.settleNotes(recordings.all(), () -> {
            drafts.close();
            stage.close();
        });
    }

    /** The centre shows the tabs, or the welcome page while there are none. */
    private void fillCentre(BorderPane centre, Settings settings) {
        ObjectProperty<Image> logo = new SimpleObjectProperty<>();
        background.start("", _ -> Icon.logo(), image -> {
            logo.set(image);
            stage.getIcons().add(image);
        });
        editors.active()
                .map(_ -> true)
                .orElse(false)
                .subscribe(hasTabs -> centre.setCenter(
                        hasTabs
                                ? editors.root()
                                : Welcome.of(
                                        logo,
                                        settings.recentFiles(),
                                        settings.lastFiles(),
                                        openDialogs::askForFiles,
                                        jvmDialogs::askForJvm,
                                        loader)));
    }

    private Commands commands(ErrorLog log) {

        return new Commands(
                new FileMenu(
                        openDialogs,
                        new AlignDialog(forms, recordings, loader),
                        new Paste(loader, background, notices),
                        loader,
                        recordings,
                        editors,
                        investigations,
                        jvmDialogs,
                        sources::configure,
                        this::askToExit),
                new ViewMenu(tools, editors, appearance, picker),
                new NavigateMenu(editors, new GoToTimeDialog(forms, editors)),
                new ExportMenu(editors, exports),
                new Search(picker, editors, tools, recordings),
                new HelpDialogs(forms, log.file(), saver.settings().folder().resolve("manual"), background, notices));
    }

    private Scene scene(Commands commands, Node centre) {
        Node selectionBar = new SelectionBar(editors, appearance.display(), notices).root();
        HBox header = new HBox(
                commands.menuBar(),
                Controls.spacer(),
                new LiveChip(lives).root(),
                selectionBar,
                new BaselineChip(editors, appearance.display()).root(),
                Controls.spacer(),
                commands.toolBar());
        BorderPane frame = new BorderPane(tools.root());
        frame.setTop(Controls.styled(header, "header"));
        frame.setBottom(new StatusLine(editors.activeScope(), background, stage.showingProperty()).root());
        frame.setMinSize(0, 0);
        appearance.dress(frame);
        Scene scene = new Scene(frame);
        commands.installKeys(scene);
        recordings.pacer().watch(scene);
        commands.installContextMenu(centre, editors);
        acceptDrops(scene, loader::open);
        return scene;
    }

    private void showProblems() {
        tools.show(Tool.PROBLEMS);
    }

    /** Event filters make a drop of files count wherever it lands, a text field included. */
    private static void acceptDrops(Scene scene, Consumer<List<Path>> onDrop) {
        scene.addEventFilter(DragEvent.DRAG_OVER, event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
                event.consume();
            }
        });
        scene.addEventFilter(DragEvent.DRAG_DROPPED, event -> {
            if (event.getDragboard().hasFiles()) {
                onDrop.accept(event.getDragboard().getFiles().stream()
                        .map(File::toPath)
                        .toList());
                event.setDropCompleted(true);
                event.consume();
            }
        });
    }
}
