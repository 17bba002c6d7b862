package contrail.app.editors;

import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The one tab that the next previewed page replaces. It becomes an ordinary tab once the user works in its page. */
final class PreviewTab {
    private static final String STYLE = "preview-tab";

    private @Nullable Tab tab;

    Optional<Tab> tab() {
        return Optional.ofNullable(tab);
    }

    boolean is(@Nullable Tab other) {
        return tab != null && tab.equals(other);
    }

    void set(Tab next) {
        tab = next;
        next.getStyleClass().add(STYLE);
    }

    /** Does nothing to a tab that is not the preview. */
    void keep(Tab kept) {
        if (is(kept)) {
            kept.getStyleClass().remove(STYLE);
            tab = null;
        }
    }

    /** A click or a key in the page is work. Scrolling through it and the window's shortcuts are not. */
    void watch(TabPane group) {
        group.addEventFilter(MouseEvent.MOUSE_PRESSED, this::keepIfInPage);
        group.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            boolean isShortcut = event.isShortcutDown() || event.isControlDown() || event.isAltDown();
            if (!isShortcut && !event.getCode().isModifierKey()) {
                keepIfInPage(event);
            }
        });
    }

    private void keepIfInPage(InputEvent event) {
        if (tab == null || !(event.getTarget() instanceof Node target)) {
            return;
        }
        for (Node node = target; node != null; node = node.getParent()) {
            if (node.equals(tab.getContent())) {
                keep(tab);
                return;
            }
        }
    }
}
