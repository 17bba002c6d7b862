package contrail.app.workbench;

import static java.util.Objects.requireNonNull;

import contrail.app.commands.Commands;
import contrail.app.settings.Settings;
import contrail.icons.Icon;
import contrail.importers.files.Failures;
import contrail.model.Scope;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** Puts the window together, and gives its parts access to each other. */
public final class Workbench {
    private final Stage stage;
    private final Settings settings;
    private final Appearance appearance;
    private final Background background = new Background();
    private final Notices notices;
    private final Recordings recordings = new Recordings(this);
    private final FileDialogs files = new FileDialogs(this);
    private final Editors editors;
    private final ObservableValue<Scope> scope;
    private final StackPane layers = new StackPane();
    private final ToolWindows tools;
    private final ObjectProperty<Image> logo = new SimpleObjectProperty<>();

    public Workbench(Stage stage, Settings settings) {
        this.stage = stage;
        this.settings = settings;
        notices = new Notices(settings.logFile());
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> notices.unexpected(failure));
        // Before the first control, which would have JavaFX load its own theme for nothing.
        appearance = new Appearance(settings);
        editors = new Editors(() -> tools().toggleMaximised());
        scope = editors.active()
                .flatMap(page -> requireNonNull(page).open().selection().scope());
        BorderPane centre = Controls.styled(new BorderPane(), "centre");
        centre.setMinSize(0, 0);
        tools = new ToolWindows(this, centre);
        editors.active()
                .map(_ -> true)
                .orElse(false)
                .subscribe(any -> centre.setCenter(any ? editors.root() : Welcome.of(this, logo)));

        Commands commands = new Commands(this);
        HBox header = Controls.styled(
                new HBox(
                        commands.menuBar(),
                        Controls.spacer(),
                        new SelectionBar(this).root(),
                        Controls.spacer(),
                        commands.toolBar()),
                "header");
        BorderPane frame = new BorderPane(tools.root(), header, null, StatusLine.of(this), null);
        frame.setMinSize(0, 0);
        layers.getChildren().setAll(frame, notices.root());
        appearance.dress(layers);
        Scene scene = new Scene(layers);
        commands.install(scene, centre);
        acceptDrops(scene);
        stage.setScene(scene);
        background.start("", _ -> Icon.logo(), image -> {
            logo.set(image);
            stage.getIcons().add(image);
        });
        stage.titleProperty()
                .bind(editors.active()
                        .map(page -> requireNonNull(page).open() + " – Contrail")
                        .orElse("Contrail"));
        WindowBounds.restoreAndTrack(stage, settings);
        appearance.display().subscribe((_, _) -> saveSettings());
        stage.setOnHiding(_ -> trySave());
        settings.warning().ifPresent(warning -> notices.show(Icon.WARNING, "Settings", warning));
    }

    public Stage stage() {
        return stage;
    }

    public Settings settings() {
        return settings;
    }

    public Appearance appearance() {
        return appearance;
    }

    public Background background() {
        return background;
    }

    public Notices notices() {
        return notices;
    }

    public Recordings recordings() {
        return recordings;
    }

    public FileDialogs files() {
        return files;
    }

    public Editors editors() {
        return editors;
    }

    public ToolWindows tools() {
        return tools;
    }

    /** Pop-ups such as the search are added here, above everything else. */
    public StackPane layers() {
        return layers;
    }

    /** The recording of the active tab. */
    public Optional<OpenRecording> current() {
        return Optional.ofNullable(editors.active().get()).map(Editors.OpenPage::open);
    }

    /** The selection of the active tab; holds null while there is none. */
    ObservableValue<Scope> scope() {
        return scope;
    }

    void saveSettings() {
        background.start(
                "",
                _ -> trySave(),
                failure -> failure.ifPresent(
                        message -> notices.show(Icon.WARNING, "Settings are not remembered", message)));
    }

    private Optional<String> trySave() {
        try {
            settings.save();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Failures.describe(e));
        }
    }

    /** Filters, so that a drop counts wherever it lands, a text field included. */
    private void acceptDrops(Scene scene) {
        scene.addEventFilter(DragEvent.DRAG_OVER, event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
                event.consume();
            }
        });
        scene.addEventFilter(DragEvent.DRAG_DROPPED, event -> {
            if (event.getDragboard().hasFiles()) {
                recordings.open(event.getDragboard().getFiles().stream()
                        .map(File::toPath)
                        .toList());
                event.setDropCompleted(true);
                event.consume();
            }
        });
    }
}
