package contrail.views.kit;

import contrail.icons.Icon;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javafx.collections.FXCollections;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.controlsfx.control.textfield.CustomTextField;

/** The small controls that views are put together from, each with an accessible name. */
public final class Controls {
    private Controls() {}

    public static HBox bar(Node... items) {
        HBox bar = styled(new HBox(items), "bar");
        bar.setMinWidth(0);
        return bar;
    }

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

    /** A scroll bar in whole rows, which the wheel over the pane also moves. */
    public static ScrollBar rowScroller(ChartPane pane, double rowHeight) {
        ScrollBar bar = new ScrollBar();
        bar.setOrientation(Orientation.VERTICAL);
        bar.setAccessibleText("Scroll " + pane.getAccessibleText());
        bar.setMax(0);
        bar.opacityProperty().bind(bar.maxProperty().map(max -> max.doubleValue() > 0 ? 1 : 0));
        pane.addEventHandler(ScrollEvent.SCROLL, event -> {
            if (!event.isShortcutDown() && !event.isControlDown()) {
                bar.setValue(Math.clamp(bar.getValue() - event.getDeltaY() / rowHeight * 1.5, 0, bar.getMax()));
            }
        });
        pane.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            double step = switch (event.getCode()) {
                case UP -> -1;
                case DOWN -> 1;
                case PAGE_UP -> -bar.getBlockIncrement();
                case PAGE_DOWN -> bar.getBlockIncrement();
                default -> 0;
            };
            if (step != 0) {
                bar.setValue(Math.clamp(bar.getValue() + step, 0, bar.getMax()));
                event.consume();
            }
        });
        return bar;
    }

    public static void fitScroller(ScrollBar bar, int rows, int visibleRows) {
        bar.setMax(Math.max(0, rows - visibleRows));
        bar.setBlockIncrement(Math.max(1, visibleRows));
        bar.setVisibleAmount(bar.getMax() * visibleRows / Math.max(1, rows));
        bar.setValue(Math.min(bar.getValue(), bar.getMax()));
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
}
