package contrail.views.pages.flame;

import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Tab;

/** A pane under the flame graph. It works only while its tab is the selected one. */
abstract class StackTab extends View {
    private static final String NO_METHOD = "Select a method in the graph, the call tree or the list.";
    static final String NO_STACKS = "No stack is left in this selection.";

    private final StackState state;
    private final Tab tab;
    private boolean outdated;

    StackTab(String title, ViewContext context, StackState state) {
        super(context);
        this.state = state;
        tab = new Tab(title, root());
        // The stacks hold those of the baseline too.
        followBaseline();
    }

    final Tab tab() {
        return tab;
    }

    final StackState state() {
        return state;
    }

    /** Brings the tab to the front. */
    final void select() {
        tab.getTabPane().getSelectionModel().select(tab);
    }

    /** Runs the update after the stacks or one of the values have changed, as soon as the tab is in front. */
    final void followStacks(Consumer<Stacks> update, ObservableValue<?>... values) {
        Runnable catchUp = () -> {
            if (outdated && tab.isSelected() && state.stacks().get() instanceof Stacks stacks) {
                outdated = false;
                update.accept(stacks);
            }
        };
        follow(catchUp, tab.selectedProperty());
        follow(
                () -> {
                    outdated = true;
                    catchUp.run();
                },
                Stream.concat(Stream.of(state.stacks()), Stream.of(values)).toArray(ObservableValue<?>[]::new));
    }

    /** Why a pane about the method has no rows. */
    static String whyEmpty(String method) {
        return method.isEmpty() ? NO_METHOD : "These stacks do not have the selected method.";
    }
}
