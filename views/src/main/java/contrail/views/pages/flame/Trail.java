package contrail.views.pages.flame;

import contrail.icons.Icon;
import contrail.model.TextOptions;
import contrail.model.topics.stacks.Split;
import contrail.model.topics.stacks.Transform;
import contrail.views.kit.Controls;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;

/** The steps that have changed the stacks, in order. A click on one undoes it. It takes no room without steps. */
final class Trail extends FlowPane {
    private final StackState state;
    private final ViewContext context;

    Trail(ViewContext context, StackState state) {
        this.context = context;
        this.state = state;
        getStyleClass().addAll("bar", "trail");
        setAccessibleText("Steps that change the stacks");
        managedProperty().bind(visibleProperty());
    }

    void update() {
        List<Node> crumbs = new ArrayList<>();
        crumbs.add(Controls.link("All stacks", this::undoAll));
        if (state.split().get() != Split.NONE) {
            addCrumb(
                    crumbs,
                    state.split().get().toString(),
                    "",
                    () -> state.split().set(Split.NONE));
        }
        for (Transform step : state.steps().get()) {
            addCrumb(crumbs, step.label(), step.subject(), () -> state.undo(step));
        }
        getChildren().setAll(crumbs);
        setVisible(crumbs.size() > 1);
    }

    private void addCrumb(List<Node> crumbs, String label, String subject, Runnable undo) {
        TextOptions options = context.text();
        Button crumb = Controls.styled(new Button(options.shown(label), Icon.CLOSE.node()), "chip");
        crumb.setMnemonicParsing(false);
        crumb.setAccessibleText("Undo: " + crumb.getText());
        crumb.setTooltip(
                new Tooltip(options.shown(subject + "\nClick to undo this step").strip()));
        crumb.setOnAction(_ -> undo.run());
        crumbs.add(Icon.NEXT.node());
        crumbs.add(crumb);
    }

    private void undoAll() {
        state.split().set(Split.NONE);
        state.steps().set(List.of());
    }
}
