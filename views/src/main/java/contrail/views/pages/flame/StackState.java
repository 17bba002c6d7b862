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

/** What the panes of the page share. They observe it and never call each other. All but the stacks outlasts a reload. */
final class StackState {
    private final ObjectProperty<@Nullable Stacks> stacks = new SimpleObjectProperty<>();
    private final ObjectProperty<List<Transform>> steps = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Split> split = new SimpleObjectProperty<>(Split.NONE);
    private final StringProperty method = new SimpleStringProperty("");
    private final StringProperty search = new SimpleStringProperty("");

    /** Null until they have been added up. */
    ObjectProperty<@Nullable Stacks> stacks() {
        return stacks;
    }

    ObjectProperty<List<Transform>> steps() {
        return steps;
    }

    ObjectProperty<Split> split() {
        return split;
    }

    /** The selected method; empty if there is none. */
    StringProperty method() {
        return method;
    }

    StringProperty search() {
        return search;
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
