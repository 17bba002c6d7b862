package contrail.app.commands;

import contrail.app.workbench.Workbench;
import contrail.icons.Icon;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** Offers the commands as menus, buttons, a context menu and keys. */
public final class Commands {
    private static final long DOUBLE_PRESS_NANOS = 400_000_000;

    private final Workbench workbench;
    private final CommandList list;
    private long shiftPressedAt;
    private boolean shiftIsDown;

    public Commands(Workbench workbench) {
        this.workbench = workbench;
        list = new CommandList(workbench);
    }

    public MenuBar menuBar() {
        MenuBar bar = new MenuBar();
        bar.setUseSystemMenuBar(true);
        bar.setMinWidth(Region.USE_PREF_SIZE);
        list.all().stream().map(Command::menu).distinct().forEach(name -> {
            Menu menu = new Menu("_" + name);
            for (Command command : list.all()) {
                if (command.menu().equals(name)) {
                    if (list.startsGroup(command)) {
                        menu.getItems().add(new SeparatorMenuItem());
                    }
                    menu.getItems().add(item(command));
                }
            }
            menu.setOnShowing(_ -> refresh(menu.getItems()));
            // A disabled item would also switch off its shortcut until the menu is next opened.
            menu.setOnHidden(_ -> menu.getItems().forEach(item -> item.setDisable(false)));
            bar.getMenus().add(menu);
        });
        return bar;
    }

    public Node toolBar() {
        Button copy = Controls.button(
                Icon.COPY,
                "Copy the chart (" + list.named("Copy Chart").shortcut() + ")",
                list.named("Copy Chart")::run);
        Button save = Controls.button(
                Icon.IMAGE,
                "Save the chart as an image ("
                        + list.named("Save Chart as Image…").shortcut() + ")",
                list.named("Save Chart as Image…")::run);
        copy.setId("copy-chart");
        save.setId("save-chart");
        List.of(copy, save)
                .forEach(button -> button.disableProperty()
                        .bind(workbench.editors().active().isNull()));
        Button search = Controls.styled(new Button("Search everywhere", Icon.SEARCH.node()), "search-button");
        search.setTooltip(new Tooltip("Press Shift twice"));
        search.setOnAction(_ -> list.named("Search Everywhere…").run());
        return Controls.styled(new HBox(copy, save, search), "row");
    }

    /** Charts inside the given node get the context menu. */
    public void install(Scene scene, Node views) {
        list.all()
                .forEach(command -> command.keys().stream()
                        .skip(1)
                        .forEach(keys -> scene.getAccelerators().put(keys, command::run)));
        scene.addEventFilter(KeyEvent.KEY_PRESSED, this::watchForDoubleShift);
        scene.addEventFilter(KeyEvent.KEY_RELEASED, _ -> shiftIsDown = false);
        scene.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> shiftPressedAt = 0);
        scene.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                list.named("Clear the Selection").run();
            }
        });
        scene.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            if (event.getCharacter().equals("?") && !(event.getTarget() instanceof TextInputControl)) {
                list.named("Keyboard Shortcuts").run();
            }
        });
        ContextMenu menu = new ContextMenu();
        Stream.of(
                        "Fit the Selection",
                        "Show All Time",
                        "Clear the Selection",
                        "Go to Time…",
                        "Back",
                        "Copy Chart",
                        "Save Chart as Image…")
                .map(list::named)
                .forEach(command -> menu.getItems().add(Controls.item(command.name(), command::run)));
        views.setOnContextMenuRequested(event -> {
            if (event.getTarget() instanceof ChartPane) {
                menu.show(scene.getWindow(), event.getScreenX(), event.getScreenY());
            }
        });
    }

    private void watchForDoubleShift(KeyEvent event) {
        long now = System.nanoTime();
        boolean shift = event.getCode() == KeyCode.SHIFT && !event.isShortcutDown() && !event.isAltDown();
        if (shift && shiftIsDown) {
            return;
        }
        shiftIsDown = shift;
        boolean twice = shift && shiftPressedAt != 0 && now - shiftPressedAt < DOUBLE_PRESS_NANOS;
        shiftPressedAt = shift && !twice ? now : 0;
        if (twice) {
            list.named("Search Everywhere…").run();
        }
    }

    private static MenuItem item(Command command) {
        MenuItem item = command.checked() == null ? new MenuItem(command.name()) : new CheckMenuItem(command.name());
        item.setUserData(command);
        item.setOnAction(_ -> command.run());
        command.keys().stream().findFirst().ifPresent(item::setAccelerator);
        return item;
    }

    private static void refresh(List<MenuItem> items) {
        for (MenuItem item : items) {
            if (item.getUserData() instanceof Command command) {
                item.setDisable(!command.enabled().getAsBoolean());
                if (item instanceof CheckMenuItem check && command.checked() instanceof BooleanSupplier checked) {
                    check.setSelected(checked.getAsBoolean());
                }
            }
        }
    }
}
