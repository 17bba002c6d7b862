package contrail.views.kit;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.rules.Finding;
import contrail.model.topics.stacks.CodeKind;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.Chart;
import contrail.views.draw.DisplayOptions;
import contrail.views.focus.Focus;
import contrail.views.selection.Selection;
import contrail.views.selection.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;

/** What a view is given. */
public record ViewContext(Session session, ObservableValue<DisplayOptions> display, Background background, Host host) {
    /** What only the window around the views can do. */
    public interface Host {
        /** Brings a view of this workspace to the front. */
        void show(String pageId);

        /** Brings the page to the front that shows the topic best; for null, the overview. */
        void showTopic(@Nullable Topic topic);

        /** Shows the page of the finding's topic, turned to the part that bears it out. */
        default void showEvidence(Finding finding) {
            showTopic(finding.topic());
        }

        /** Brings the flame graph of this measure to the front, with the method marked. */
        void showMethod(String method, Measure measure);

        /** The other open recordings. */
        List<Recording> others();

        /** Asks for a file and reads it in the background. The action runs once it is the session's baseline. */
        void askForBaseline(Runnable onChosen);

        /** The lines around the one that an event was read from. Reads the file, so not for the FX thread. */
        String source(EventRef event);

        /** The user's source files. */
        Sources sources();

        QueryHistory queryHistory();

        /** Asks where to save, then writes in the background. */
        void save(String suggestedName, Content content);

        /** Puts a chart that is not a page's on the clipboard. */
        void copyChart(Chart chart);

        /** Asks how to save such a chart as an image. */
        void saveChart(Chart chart);
    }

    /** Writes a file's bytes. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public Selection selection() {
        return session.selection();
    }

    public TextOptions text() {
        return display.getValue().text();
    }

    public Scope scope() {
        return selection().scope().get();
    }

    /** Null while there is no baseline. */
    public @Nullable ComparedScopes compared() {
        return session.compared();
    }

    public Recording recording() {
        return selection().recording();
    }

    public void focus(Focus focus) {
        selection().focus().set(focus);
    }

    /** Brings the source pane to the front, at the frame's line or else at its method's hottest. */
    public void showSource(Frame frame) {
        host.show(Page.FLAME);
        session.source().set(null);
        session.source().set(frame);
    }

    public void showInTimeline(EventRef event) {
        host.show(Page.TIMELINE);
        selection().reveal(event.range());
        focus(Focus.none());
        focus(new Focus.Event(event));
    }

    /** The items of a frame's menu that lead to its source. They are disabled for a frame of native code. */
    public List<MenuItem> sourceItems(Frame frame, Consumer<Frame> openInIde) {
        List<MenuItem> items = List.of(
                Controls.item("Show source", () -> showSource(frame)),
                Controls.item("Open in IDE", () -> openInIde.accept(frame)));
        items.forEach(item -> item.setDisable(CodeKind.isNative(frame.method().qualifiedName())));
        return items;
    }
}
