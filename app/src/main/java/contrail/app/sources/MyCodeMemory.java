package contrail.app.sources;

import contrail.app.recordings.OpenRecording;
import contrail.app.settings.Settings;
import contrail.app.shell.SettingsSaver;
import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.views.kit.Background;
import contrail.views.selection.Session;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Remembers what the user calls their own code, for each application apart. */
public final class MyCodeMemory {
    private static final String PREFIX = "myCode.";

    private final Settings settings;
    private final SettingsSaver saver;
    private final Background background;
    private final Set<Session> followed = Collections.newSetFromMap(new WeakHashMap<>());

    public MyCodeMemory(Settings settings, SettingsSaver saver, Background background) {
        this.settings = settings;
        this.saver = saver;
        this.background = background;
    }

    /** Gives each recording that opens the choice that was made for its application, and stores later choices. */
    public void follow(ObservableList<OpenRecording> recordings) {
        recordings.subscribe(() -> recordings.stream()
                .map(OpenRecording::session)
                .filter(followed::add)
                .forEach(this::follow));
    }

    private void follow(Session session) {
        if (settings.hasKeyStarting(PREFIX)) {
            withKey(session, key -> restore(session, key));
        }
        session.myCode()
                .subscribe((_, _) ->
                        withKey(session, key -> store(key, session.myCode().get())));
    }

    /** Does nothing for a recording that does not say which application it shows. */
    private void withKey(Session session, Consumer<String> action) {
        Recording recording = session.selection().recording();
        background.start("", _ -> MyCodeGuess.of(recording).application(), application -> {
            if (!application.isEmpty()) {
                action.accept(PREFIX + application);
            }
        });
    }

    private void restore(Session session, String key) {
        if (settings.has(key) && session.myCode().get() == null) {
            try {
                session.myCode().set(MyCode.parse(settings.text(key, "")));
            } catch (IllegalArgumentException e) {
                // The file was edited into something that names no packages, so the guess stands.
                settings.remove(key);
            }
        }
    }

    private void store(String key, @Nullable MyCode chosen) {
        if (chosen == null) {
            settings.remove(key);
        } else {
            settings.set(key, chosen.text());
        }
        saver.saveInBackground();
    }
}
