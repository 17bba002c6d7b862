package contrail.app.commands;

import static org.controlsfx.control.action.ActionUtils.ACTION_SEPARATOR;

import contrail.app.editors.Editors;
import contrail.app.search.Choice;
import contrail.app.search.Picker;
import contrail.app.shell.Appearance;
import contrail.app.shell.OperatingSystem;
import contrail.app.tools.Tool;
import contrail.app.tools.ToolWindows;
import contrail.views.draw.DisplayOptions;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import org.controlsfx.control.action.ActionCheck;
import org.controlsfx.control.action.ActionGroup;

/** The commands that change the layout and the appearance. */
public final class ViewMenu extends ActionGroup {
    public ViewMenu(ToolWindows tools, Editors editors, Appearance appearance, Picker picker) {
        super("_View");
        addLayout(tools, editors);
        getActions().add(ACTION_SEPARATOR);
        addAppearance(appearance, picker);
    }

    private void addLayout(ToolWindows tools, Editors editors) {
        String modifier = OperatingSystem.isMac() ? "Meta+" : "Alt+";
        for (Tool tool : Tool.values()) {
            getActions().add(new Command(tool.label(), () -> tools.toggle(tool)).withKeys(modifier + tool.digit()));
        }
        Runnable resetLayout = () -> {
            tools.reset();
            editors.unsplit();
        };
        getActions()
                .addAll(
                        ACTION_SEPARATOR,
                        Command.onRecording(
                                        "Move Tab to the Other Side",
                                        editors,
                                        _ -> editors.moveActiveAcross(Orientation.HORIZONTAL))
                                .withKeys("Shortcut+Back Slash"),
                        Command.onRecording(
                                        "Move Tab Below or Above",
                                        editors,
                                        _ -> editors.moveActiveAcross(Orientation.VERTICAL))
                                .withKeys("Shortcut+Shift+Back Slash"),
                        new Command("Maximise or Restore the View", tools::toggleMaximised)
                                .withKeys("Shortcut+Shift+F12"),
                        new Command("Reset Layout", resetLayout).withKeys("Shift+F12"));
    }

    private void addAppearance(Appearance appearance, Picker picker) {
        ObservableValue<DisplayOptions> display = appearance.display();
        getActions()
                .addAll(
                        theme("System Theme", Appearance.Theme.SYSTEM, appearance),
                        theme("Light Theme", Appearance.Theme.LIGHT, appearance),
                        theme("Dark Theme", Appearance.Theme.DARK, appearance),
                        ACTION_SEPARATOR,
                        new Command("Larger Text", () -> appearance.changeFontSize(1)).withKeys("Shortcut+Equals"),
                        new Command("Smaller Text", () -> appearance.changeFontSize(-1)).withKeys("Shortcut+Minus"),
                        new Command("Usual Text Size", appearance::resetFontSize).withKeys("Shortcut+0"),
                        ACTION_SEPARATOR,
                        new CheckCommand(
                                "Clock Time on Rulers",
                                display.map(DisplayOptions::clockTime),
                                appearance::toggleClockTime),
                        new Command("Time Zone…", () -> pickZone(picker, appearance)),
                        new CheckCommand(
                                "Reveal Secrets",
                                display.map(DisplayOptions::revealSecrets),
                                appearance::toggleSecrets));
    }

    private static void pickZone(Picker picker, Appearance appearance) {
        List<Choice> zones = new ArrayList<>();
        zones.add(new Choice("Follow the system", ZoneId.systemDefault().getId(), () -> appearance.setZone("")));
        Stream.concat(Stream.of("UTC"), ZoneId.getAvailableZoneIds().stream().sorted())
                .distinct()
                .forEach(id -> zones.add(new Choice(id, "", () -> appearance.setZone(id))));
        picker.show("Time zone", zones);
    }

    private static Command theme(String name, Appearance.Theme theme, Appearance appearance) {
        return new CheckCommand(name, appearance.theme().isEqualTo(theme), () -> appearance.setTheme(theme));
    }

    /** A command with a tick in the menu, which follows a setting. */
    @ActionCheck
    private static final class CheckCommand extends Command {
        private final ObservableValue<Boolean> ticked;

        CheckCommand(String name, ObservableValue<Boolean> ticked, Runnable action) {
            super(name, action);
            this.ticked = ticked;
            ticked.subscribe(_ -> showTick());
            // A click flips the tick by itself, which is wrong when the theme in use is chosen again.
            setEventHandler(_ -> {
                action.run();
                showTick();
            });
        }

        private void showTick() {
            selectedProperty().set(ticked.getValue());
        }
    }
}
