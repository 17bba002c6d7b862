package contrail.app.commands;

import contrail.app.dialogs.HelpDialogs;
import contrail.app.search.Choice;
import contrail.app.search.Search;
import contrail.icons.Icon;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.TimeGestures;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionGroup;
import org.controlsfx.control.action.ActionUtils;

/** Offers the commands as menus, buttons, a context menu and keys, and adds the two that list all others. */
public final class Commands {
    private final NavigateMenu navigate;
    private final ExportMenu export;
    private final List<ActionGroup> menus;
    private final Command searchEverywhere;
    private final Command listShortcuts;

    /** The time at which the context menu was last opened. */
    private OptionalLong pointedNanos = OptionalLong.empty();

    public Commands(
            FileMenu file, ViewMenu view, NavigateMenu navigate, ExportMenu export, Search search, HelpDialogs help) {
        this.navigate = navigate;
        this.export = export;
        searchEverywhere = new Command("Search Everywhere…", () -> search.show(enabledChoices()))
                .withKeys("Shortcut+Shift+A", "Shortcut+Shift+P");
        navigate.getActions().addFirst(searchEverywhere);
        listShortcuts = new Command("Keyboard Shortcuts", () -> help.shortcuts(shortcuts())).withKeys("F1");
        menus = List.of(
                file,
                view,
                navigate,
                export,
                new ActionGroup("_Help", listShortcuts, new Command("About Contrail", help::about)));
    }

    public MenuBar menuBar() {
        MenuBar bar = ActionUtils.createMenuBar(menus);
        bar.setUseSystemMenuBar(true);
        bar.setMinWidth(Region.USE_PREF_SIZE);
        return bar;
    }

    public Node toolBar() {
        Button search = Controls.styled(new Button("Search everywhere", Icon.SEARCH.node()), "search-button");
        search.setTooltip(new Tooltip("Press Shift twice"));
        search.setOnAction(searchEverywhere);
        return Controls.styled(
                new HBox(
                        iconButton(export.copyChart(), Icon.COPY, "copy-chart"),
                        iconButton(export.saveChart(), Icon.IMAGE, "save-chart"),
                        search),
                "row");
    }

    /** Adds the keys that no menu item stands for. */
    public void installKeys(Scene scene) {
        all().forEach(command -> command.keys().stream()
                .skip(1)
                .forEach(keys -> scene.getAccelerators().put(keys, command::run)));
        DoubleShift.install(scene, searchEverywhere::run);
        scene.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                navigate.clearSelection().run();
            }
        });
        scene.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            if (event.getCharacter().equals("?") && !(event.getTarget() instanceof TextInputControl)) {
                listShortcuts.run();
            }
        });
    }

    /** Gives the context menu to the charts inside the node. */
    public void installContextMenu(Node views) {
        List<Action> actions = new ArrayList<>(navigate.forCharts());
        actions.add(navigate.addNoteAt(() -> pointedNanos));
        actions.add(export.copyChart());
        actions.add(export.saveChart());
        ContextMenu menu = ActionUtils.createContextMenu(actions);
        views.setOnContextMenuRequested(event -> {
            if (event.getTarget() instanceof ChartPane pane) {
                pointedNanos = TimeGestures.timeAt(pane, event);
                menu.show(views.getScene().getWindow(), event.getScreenX(), event.getScreenY());
            }
        });
    }

    private Stream<Command> all() {
        return menus.stream()
                .flatMap(menu -> menu.getActions().stream())
                .filter(Command.class::isInstance)
                .map(Command.class::cast);
    }

    private List<Choice> enabledChoices() {
        return all().filter(command -> !command.isDisabled())
                .map(command -> new Choice(command.getText(), ("Action   " + command.keysText()).strip(), command::run))
                .toList();
    }

    private List<HelpDialogs.Shortcut> shortcuts() {
        return all().filter(command -> !command.keys().isEmpty())
                .map(command -> new HelpDialogs.Shortcut(command.keysText(), command.getText()))
                .toList();
    }

    private static Button iconButton(Command command, Icon icon, String id) {
        Button button = Controls.styled(ActionUtils.createButton(command, ActionUtils.ActionTextBehavior.HIDE), "tool");
        // ControlsFX passes on an action's graphic only if it is an image or one of its own glyphs.
        button.graphicProperty().unbind();
        button.setGraphic(icon.node());
        button.setAccessibleText(command.getLongText());
        button.setId(id);
        return button;
    }
}
