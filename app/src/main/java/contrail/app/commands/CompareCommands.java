package contrail.app.commands;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import contrail.app.search.Picker;
import contrail.app.search.Pickers;
import contrail.model.Scope;
import contrail.views.kit.BaselineChoices;
import java.util.List;
import javafx.beans.value.ObservableValue;
import org.controlsfx.control.action.Action;

/** The commands that choose, swap and clear the baseline. */
public final class CompareCommands {
    private CompareCommands() {}

    public static List<Action> of(Editors editors, Picker picker) {
        ObservableValue<Boolean> hasNoBaseline =
                editors.activeBaseline().map(_ -> false).orElse(true);
        ObservableValue<Boolean> hasNoTimeBefore = editors.activeScope()
                .map(scope -> BaselineChoices.timeBefore(scope).isEmpty())
                .orElse(true);
        return List.of(
                Command.onRecording("Compare with…", editors, open -> Pickers.baseline(picker, choices(editors, open)))
                        .withKeys("Shortcut+D"),
                choosing("Compare with a File…", BaselineChoices.FILE, editors),
                choosing("Compare with the Time Before the Selection", BaselineChoices.TIME_BEFORE, editors)
                        .disabledWhen(hasNoTimeBefore),
                choosing(BaselineChoices.SELECTION, BaselineChoices.SELECTION, editors)
                        .disabledWhen(editors.activeScope().map(Scope::isWhole).orElse(true)),
                Command.onRecording("Swap Before and After", editors, editors::swapSides)
                        .disabledWhen(hasNoBaseline),
                Command.onRecording(
                                "Stop Comparing",
                                editors,
                                open -> open.session().baseline().set(null))
                        .disabledWhen(hasNoBaseline));
    }

    private static Command choosing(String name, String label, Editors editors) {
        return Command.onRecording(name, editors, open -> BaselineChoices.take(label, choices(editors, open)));
    }

    private static List<BaselineChoices.Option> choices(Editors editors, OpenRecording open) {
        return BaselineChoices.of(editors.views(open).context(), () -> editors.showComparison(open));
    }
}
