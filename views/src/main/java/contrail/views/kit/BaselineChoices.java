package contrail.views.kit;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.OriginLabels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The ways to choose a baseline, for every place that offers them. A choice may hold a recording, so it is not kept. */
public final class BaselineChoices {
    public static final String FILE = "A File…";
    public static final String TIME_BEFORE = "The Time Before the Selection";
    public static final String SELECTION = "Use the Selection as the Baseline";

    /** One way. The action is null while it cannot be taken. */
    public record Option(String label, @Nullable Runnable action) {}

    private BaselineChoices() {}

    /** The other open recordings come first. The last argument runs when the baseline has been set. */
    public static List<Option> of(ViewContext context, Runnable onChosen) {
        Consumer<Scope> choose = baseline -> {
            context.session().compareWith(baseline);
            onChosen.run();
        };
        List<Option> options = new ArrayList<>();
        List<Recording> others = context.host().others();
        List<String> names =
                OriginLabels.of(others.stream().map(Recording::origin).toList());
        for (int index = 0; index < others.size(); index++) {
            Scope whole = Scope.of(others.get(index));
            options.add(new Option(names.get(index), () -> choose.accept(whole)));
        }
        Scope selected = context.scope();
        Scope earlier = timeBefore(selected).orElse(null);
        options.add(new Option(FILE, () -> context.host().askForBaseline(onChosen)));
        options.add(new Option(TIME_BEFORE, earlier == null ? null : () -> choose.accept(earlier)));
        options.add(new Option(SELECTION, selected.isWhole() ? null : () -> choose.accept(selected)));
        return options;
    }

    /** Takes the option with this label, if there is one that can be taken. */
    public static void take(String label, List<Option> options) {
        options.stream()
                .filter(option -> option.label.equals(label))
                .findFirst()
                .map(Option::action)
                .ifPresent(Runnable::run);
    }

    /** The same length just before the selection, as far as that was recorded. */
    public static Optional<Scope> timeBefore(Scope selected) {
        TimeRange range = selected.recordedRange();
        long start = selected.recording().span().clamp(range.startNanos() - range.lengthNanos());
        if (start == range.startNanos()) {
            return Optional.empty();
        }
        return Optional.of(Scope.of(selected.recording()).with(new TimeRange(start, range.startNanos())));
    }

    /** The choices as the items of a menu, with one to stop while there is a baseline. */
    public static List<MenuItem> items(ViewContext context, Runnable onChosen) {
        List<MenuItem> items = new ArrayList<>();
        for (Option option : of(context, onChosen)) {
            MenuItem item = Controls.item(option.label, requireNonNullElse(option.action, () -> {}));
            item.setDisable(option.action == null);
            items.add(item);
        }
        if (context.session().baseline().get() != null) {
            items.add(new SeparatorMenuItem());
            items.add(Controls.item(
                    "Stop Comparing", () -> context.session().baseline().set(null)));
        }
        return items;
    }

    /** A button that offers the choices. */
    public static MenuButton button(ViewContext context, Runnable onChosen) {
        // A menu without items would not open.
        MenuButton button = new MenuButton("Compare with", null, new MenuItem());
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnShowing(_ -> button.getItems().setAll(items(context, onChosen)));
        button.setOnHidden(_ -> Platform.runLater(() -> button.getItems().setAll(new MenuItem())));
        return button;
    }
}
