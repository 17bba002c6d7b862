package contrail.views.kit;

import contrail.icons.Icon;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.controlsfx.control.textfield.CustomTextField;

/** The small controls that views are put together from, each with an accessible name. */
public final class Controls {
    private Controls() {}

    /** A row of controls, as at the top of a view. */
    public static HBox bar(Node... items) {
        HBox bar = styled(new HBox(items), "bar");
        bar.setMinWidth(0);
        return bar;
    }

    /** Pushes what follows it in a bar to the right. */
    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static <N extends Node> N styled(N node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    /** Text from a recording may hold underscores, which must not become mnemonics. */
    public static Label label(String text, String... classes) {
        Label label = styled(new Label(text), classes);
        label.setMnemonicParsing(false);
        return label;
    }

    public static Label wrapped(String text, String... classes) {
        Label label = label(text, classes);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** A button that shows only its icon. The name is its tooltip. */
    public static Button button(Icon icon, String name, Runnable action) {
        Button button = styled(new Button(null, icon.node()), "tool");
        button.setAccessibleText(name);
        button.setTooltip(new Tooltip(name));
        button.setOnAction(_ -> action.run());
        return button;
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(_ -> action.run());
        return link;
    }

    public static TextField search(String prompt) {
        CustomTextField field = new CustomTextField();
        field.setLeft(Icon.SEARCH.node());
        return prompted(field, prompt);
    }

    public static TextField prompted(TextField field, String prompt) {
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        field.setPrefColumnCount(13);
        return field;
    }

    /** Starts on the first option. */
    public static <T> ComboBox<T> choice(String name, List<T> options) {
        ComboBox<T> box = new ComboBox<>(FXCollections.observableArrayList(options));
        box.getSelectionModel().selectFirst();
        box.setAccessibleText(name);
        box.setMinWidth(Region.USE_PREF_SIZE);
        return box;
    }

    /** A tab for each node, called by its accessible name. */
    public static TabPane tabs(Node... contents) {
        TabPane tabs = styled(new TabPane(), "inner");
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        tabs.setMinSize(0, 120);
        Arrays.stream(contents).forEach(content -> tabs.getTabs().add(new Tab(content.getAccessibleText(), content)));
        return tabs;
    }

    /** A vertical split, in which the top starts with this share of the height. */
    public static SplitPane above(Node top, Node bottom, double share) {
        SplitPane split = new SplitPane(top, bottom);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(share);
        return split;
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return scroll;
    }

    /**
     * Replaces the children so that nothing keeps the old ones. A visible parent holds removed children until it is next
     * painted, which for a view out of sight may be never. An invisible one does not.
     */
    public static void replaceChildren(Pane parent, List<? extends Node> children) {
        boolean visible = parent.isVisible();
        parent.setVisible(false);
        parent.getChildren().setAll(children);
        parent.setVisible(visible);
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> action.run());
        return item;
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    /** Gives the control a menu that copies the text. */
    public static void offerCopy(Control control, Supplier<String> text) {
        control.setContextMenu(new ContextMenu(item("Copy", () -> copy(text.get()))));
    }

    public static void bringToFront(TabPane tabs, Node content) {
        tabs.getTabs().stream()
                .filter(tab -> content.equals(tab.getContent()))
                .forEach(tabs.getSelectionModel()::select);
    }

    /** Puts the node first in the split with this share of the room, unless it is there, or takes it out. */
    public static void includeFirst(SplitPane split, Node node, double share, boolean isIncluded) {
        if (!isIncluded) {
            split.getItems().remove(node);
        } else if (!split.getItems().contains(node)) {
            split.getItems().addFirst(node);
            split.setDividerPositions(share);
        }
    }
}
