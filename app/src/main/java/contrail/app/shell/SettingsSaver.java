package contrail.app.shell;

import contrail.app.settings.Settings;
import contrail.importers.files.Failures;
import contrail.views.kit.Background;
import contrail.views.kit.QueryHistory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Writes the settings for the window. */
public record SettingsSaver(Settings settings, Background background, Notices notices) {
    private static final String QUERIES = "query";

    /** Puts files at the top of the recent ones, in the given order. */
    public void rememberFiles(List<Path> files) {
        if (!files.isEmpty()) {
            files.reversed().forEach(settings::addRecentFile);
            saveInBackground();
        }
    }

    /** The stored queries. Changes to them are saved. */
    public QueryHistory queryHistory() {
        return new QueryHistory(settings.texts(QUERIES), queries -> {
            settings.setTexts(QUERIES, queries);
            saveInBackground();
        });
    }

    public void saveInBackground() {
        background.start(
                "",
                _ -> saveNow(),
                failure -> failure.ifPresent(message -> notices.warn("Settings are not remembered", message)));
    }

    /** Returns why it failed, if it did. */
    public Optional<String> saveNow() {
        try {
            settings.save();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Failures.describe(e));
        }
    }
}
