package contrail.views.pages.dumps;

import contrail.icons.Icon;
import contrail.model.TextOptions;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.DumpText;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Freshness;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** The text of the threads in focus, or else of the whole dump. Only the lines in sight are laid out. */
final class DumpTextPane extends View {
    private record Excerpt(String caption, List<String> lines, boolean ofFocus) {}

    private final ListView<String> list = Controls.styled(new ListView<>(), "dump-text");
    private final Label caption = Controls.label("", "muted");
    private final Hyperlink wholeDump = Controls.link("Show the whole dump", this::focusWholeDump);
    private final Background.Latest reading = job("");
    private final Freshness freshness = freshness(this::clear);
    private @Nullable DumpContents contents;

    DumpTextPane(ViewContext context) {
        super(context);
        list.setId("dump-text");
        list.setAccessibleText("Text of the dump");
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setCellFactory(_ -> new LineCell());
        list.setContextMenu(new ContextMenu(Controls.item("Copy", this::copy)));
        list.setOnKeyPressed(event -> {
            if (event.isShortcutDown() && !event.isShiftDown() && event.getCode() == KeyCode.C) {
                copy();
            }
        });
        Button copy = Controls.button(Icon.COPY, "Copy the selected lines, or all", this::copy);
        root().setAccessibleText("Text");
        root().setCenter(list);
        root().setBottom(Controls.styled(Controls.bar(caption, wholeDump, Controls.spacer(), copy), "footer"));
        follow(this::read, selection().focus());
    }

    void show(DumpContents shown) {
        contents = shown;
        read();
    }

    void clear() {
        reading.cancel();
        contents = null;
        setExcerpt(new Excerpt("", List.of(), false));
    }

    @Override
    protected void forget() {
        contents = null;
    }

    private void read() {
        DumpContents shown = contents;
        if (shown != null) {
            Focus focus = selection().focus().get();
            TextOptions options = context().text();
            reading.start(() -> excerpt(shown, focus, options), this::setExcerpt);
        }
    }

    private static Excerpt excerpt(DumpContents shown, Focus focus, TextOptions options) {
        List<ThreadSighting> focused = List.of();
        if (focus instanceof Focus.Dumped dumped && dumped.dump() == shown.dump()) {
            focused = dumped.sightings(shown.recording());
        }
        List<ThreadSighting> threads = focused.isEmpty() ? shown.series().threadsIn(shown.dump()) : focused;
        boolean original = threads.stream().allMatch(sighting -> DumpText.isOriginal(sighting.entry()));
        String caption = Units.count(threads.size(), "thread")
                + (original ? "" : ", written from the stacks: the dump has no text for them");
        return new Excerpt(caption, DumpText.of(shown.recording(), threads, options), !focused.isEmpty());
    }

    private void setExcerpt(Excerpt excerpt) {
        if (!freshness.isOutdated() || !excerpt.lines.equals(list.getItems())) {
            list.getSelectionModel().clearSelection();
            list.setItems(FXCollections.observableList(excerpt.lines));
            list.scrollTo(0);
        }
        freshness.renew();
        caption.setText(excerpt.caption);
        wholeDump.setVisible(excerpt.ofFocus);
    }

    private void focusWholeDump() {
        if (contents != null) {
            context().focus(new Focus.Dumped(contents.dump(), List.of()));
        }
    }

    private void copy() {
        List<String> selected = list.getSelectionModel().getSelectedItems();
        Controls.copy(String.join("\n", selected.isEmpty() ? list.getItems() : selected));
    }

    private final class LineCell extends ListCell<String> {
        @Override
        protected void updateItem(@Nullable String line, boolean empty) {
            super.updateItem(line, empty);
            String searched = contents == null ? "" : contents.series().searched();
            boolean found = line != null && !searched.isEmpty() && Names.contains(line, searched);
            setMnemonicParsing(false);
            setText(line);
            pseudoClassStateChanged(PseudoClass.getPseudoClass("found"), found);
        }
    }
}
