package contrail.app.shell;

import contrail.icons.Icon;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.controlsfx.control.action.Action;

/** One message of the {@link Notices}. It names the recording that it is about by its files, and so does not keep it alive. */
public final class Notice {
    private final Icon icon;
    private final String title;
    private final StringProperty message;
    private final List<Action> links;
    private Set<Path> files = Set.of();
    private boolean aboutLoad;

    Notice(Icon icon, String title, String message, List<Action> links) {
        this.icon = icon;
        this.title = title;
        this.message = new SimpleStringProperty(message);
        this.links = links;
    }

    /** Makes it end when the recording that was read from these files is closed. */
    public void endWithRecording(Collection<Path> recordingFiles) {
        files = Set.copyOf(recordingFiles);
    }

    /** Makes it end when that recording is closed or read again. */
    public void endWithLoad(Collection<Path> recordingFiles) {
        endWithRecording(recordingFiles);
        aboutLoad = true;
    }

    /** Changes its words, without bringing it to the top or back. */
    public void reword(String words) {
        message.set(words);
    }

    public boolean isAboutAnyOf(Collection<Path> others) {
        return others.stream().anyMatch(files::contains);
    }

    public boolean isAboutLoad() {
        return aboutLoad;
    }

    Icon icon() {
        return icon;
    }

    String title() {
        return title;
    }

    ReadOnlyStringProperty message() {
        return message;
    }

    List<Action> links() {
        return links;
    }

    boolean staysUntilDismissed() {
        return icon != Icon.INFO;
    }

    boolean saysTheSame(Notice other) {
        return title.equals(other.title) && message.get().equals(other.message.get());
    }
}
