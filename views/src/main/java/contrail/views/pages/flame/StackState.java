package contrail.views.pages.flame;

import contrail.model.topics.stacks.Split;
import contrail.model.topics.stacks.Transform;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/**
 * What the panes of the page share. They observe it and never call each other. All but the stacks outlasts a reload.
 *
 * @param stacks null until they have been added up
 * @param method the selected method; empty if there is none
 */
record StackState(
        ObjectProperty<@Nullable Stacks> stacks,
        ObjectProperty<List<Transform>> steps,
        ObjectProperty<Split> split,
        StringProperty method,
        StringProperty search) {
    StackState() {
        this(
                new SimpleObjectProperty<@Nullable Stacks>(),
                new SimpleObjectProperty<>(List.of()),
                new SimpleObjectProperty<>(Split.NONE),
                new SimpleStringProperty(""),
                new SimpleStringProperty(""));
    }

    /** Does nothing if the step has been taken. */
    void take(Transform step) {
        if (!steps.get().contains(step)) {
            steps.set(Stream.concat(steps.get().stream(), Stream.of(step)).toList());
        }
    }

    void undo(Transform step) {
        steps.set(steps.get().stream().filter(other -> !other.equals(step)).toList());
    }
}
