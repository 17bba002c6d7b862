package contrail.app.commands;

import static java.util.Objects.requireNonNullElse;

import contrail.app.dialogs.HelpDialogs;
import contrail.app.editors.Editors;
import contrail.app.search.Choice;
import contrail.app.search.Search;
import contrail.icons.Icon;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.TimeGestures;
import contrail.views.kit.ViewContext;
import contrail.views.tools.details.SubjectMenu;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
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
                new ActionGroup(
                        "_Help",
                        new Command("Manual", help::manual).withKeys("Shift+F1"),
                        listShortcuts,
                        new Command("About Contrail", help::about)));
    }

    public MenuBar menuBar() {
        MenuBar bar = ActionUtils.createMenuBar(menus);
        bar.getMenus().forEach(Mnemonics::assign);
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
            boolean isTyping = event.getTarget() instanceof TextInputControl || DoubleShift.isEditor(event.getTarget());
            if (event.getCharacter().equals("?") && !isTyping) {
                listShortcuts.run();
            }
        });
    }

    /** Gives the charts inside the node their menu: the commands of what was pointed at, or else those of the view. */
    public void installContextMenu(Node views, Editors editors) {
        views.setOnContextMenuRequested(event -> {
            if (event.getTarget() instanceof ChartPane pane && editors.current().isPresent()) {
                pointedNanos = TimeGestures.timeAt(pane, event);
                ViewContext context =
                        editors.views(editors.current().orElseThrow()).context();
                Point2D point = pane.sceneToLocal(event.getSceneX(), event.getSceneY());
                Target pointed = event.isKeyboardTrigger()
                        ? context.selection().focus().get()
                        : pane.subjectAt(point.getX(), point.getY());
                SubjectMenu.make(
                        context,
                        requireNonNullElse(pointed, Focus.none()),
                        items -> chartMenu(items)
                                .show(views.getScene().getWindow(), event.getScreenX(), event.getScreenY()));
            }
        });
    }

    private ContextMenu chartMenu(List<MenuItem> ofSubject) {
        ContextMenu menu = new ContextMenu();
        menu.getItems().addAll(ofSubject.isEmpty() ? items(navigate.forCharts()) : ofSubject);
        menu.getItems().add(new SeparatorMenuItem());
        menu.getItems()
                .addAll(items(List.of(navigate.addNoteAt(() -> pointedNanos), export.copyChart(), export.saveChart())));
        return menu;
    }

    private static List<MenuItem> items(List<Command> commands) {
        return commands.stream()
                .map(command -> Controls.item(command.getText(), command::run))
                .toList();
    }

    private Stream<Command> all() {
        return menus.stream().flatMap(Commands::within);
    }

    private static Stream<Command> within(Action action) {
        return switch (action) {
            case ActionGroup group -> group.getActions().stream().flatMap(Commands::within);
            case Command command -> Stream.of(command);
            default -> Stream.empty();
        };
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
