package contrail.app.sources;

import contrail.app.settings.Settings;
import contrail.app.shell.Forms;
import contrail.app.shell.Notices;
import contrail.app.shell.SettingsSaver;
import contrail.importers.files.Scratch;
import contrail.model.data.table.Frame;
import contrail.views.kit.Background;
import contrail.views.kit.Sources;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;

/** The window's sources: the places and the IDE's command, as the settings remember them. */
public final class UserSources implements Sources {
    private static final String PLACES = "sources";
    private static final String COMMAND = "ideCommand";

    private final Settings settings;
    private final SettingsSaver saver;
    private final Forms forms;
    private final Notices notices;
    private final Background background;
    private final IntegerProperty revision = new SimpleIntegerProperty();
    /** It lasts until the program ends, as the IDE may keep a copy open. */
    private final Scratch scratch = new Scratch();

    private volatile SourceLibrary library;

    public UserSources(Settings settings, SettingsSaver saver, Forms forms, Notices notices, Background background) {
        this.settings = settings;
        this.saver = saver;
        this.forms = forms;
        this.notices = notices;
        this.background = background;
        library = new SourceLibrary(settings.paths(PLACES));
    }

    @Override
    public ObservableValue<?> revision() {
        return revision;
    }

    @Override
    public Sources.Lookup find(String className) {
        return library.read(className);
    }

    @Override
    public void configure() {
        SourcesDialog.show(forms, settings.paths(PLACES), settings.text(COMMAND, ""), (places, command) -> {
            settings.setPaths(PLACES, places);
            settings.set(COMMAND, command);
            saver.saveInBackground();
            library = new SourceLibrary(places);
            revision.set(revision.get() + 1);
        });
    }

    @Override
    public void openInIde(Frame frame) {
        String text = settings.text(COMMAND, "");
        if (text.isBlank()) {
            warn("No command for an IDE has been set yet.");
            return;
        }
        try {
            IdeCommand command = IdeCommand.parse(text);
            background.start(
                    "Opening the IDE",
                    _ -> library.open(frame, command, scratch),
                    failure -> failure.ifPresent(this::warn));
        } catch (IllegalArgumentException e) {
            warn(String.valueOf(e.getMessage()));
        }
    }

    private void warn(String reason) {
        notices.warn("Not opened", forms.display().text().shown(reason), Notices.link("Sources…", this::configure));
    }
}
