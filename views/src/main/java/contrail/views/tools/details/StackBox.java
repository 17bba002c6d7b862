package contrail.views.tools.details;

import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.CodeKind;
import contrail.model.topics.stacks.FoldedStack;
import contrail.model.topics.stacks.StackExcerpt;
import contrail.views.kit.Block;
import contrail.views.kit.Controls;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;

/** The rows of a stack. The user's frames are marked, a fold opens on a click, and each frame has a menu. */
record StackBox(ViewContext context, Block.Stack stack, MyCode myCode, VBox rows) {
    private static final int MOST_ROWS = 300;

    static VBox of(ViewContext context, Block.Stack stack, MyCode myCode) {
        StackBox box = new StackBox(context, stack, myCode, Controls.styled(new VBox(), "stack"));
        List<Supplier<Node>> makers = new ArrayList<>();
        for (FoldedStack.Run run : FoldedStack.of(Frame.withoutLambdaClasses(stack.frames()), myCode)) {
            if (run.isFolded()) {
                makers.add(() -> box.fold(run.frames()));
            } else {
                run.frames().forEach(frame -> makers.add(() -> box.row(frame)));
            }
        }
        box.rows.getChildren().setAll(limited(makers.stream().map(Supplier::get), makers.size()));
        return box.rows;
    }

    private static List<Node> limited(Stream<Node> nodes, int count) {
        List<Node> shown = new ArrayList<>(nodes.limit(MOST_ROWS).toList());
        if (count > MOST_ROWS) {
            shown.add(Controls.label("… copy for all", "code", "frame", "muted"));
        }
        return shown;
    }

    private Node fold(List<Frame> frames) {
        Hyperlink link =
                Controls.styled(new Hyperlink("… " + Units.count(frames.size(), "frame")), "code", "frame", "fold");
        link.setTooltip(new Tooltip("Show these frames"));
        link.setOnAction(_ -> {
            int position = rows.getChildren().indexOf(link);
            rows.getChildren().remove(position);
            rows.getChildren().addAll(position, limited(frames.stream().map(this::row), frames.size()));
        });
        return link;
    }

    private Node row(Frame frame) {
        Label label = Controls.label(context.text().shown(StackExcerpt.label(frame)), "code", "frame");
        if (CodeKind.of(frame.method().qualifiedName(), myCode) == CodeKind.MINE) {
            label.getStyleClass().add("mine");
            label.setAccessibleText(label.getText() + ", my code");
        }
        label.setMaxWidth(Double.MAX_VALUE);
        label.setOnContextMenuRequested(event -> {
            menu(frame).show(label.getScene().getWindow(), event.getScreenX(), event.getScreenY());
            event.consume();
        });
        return label;
    }

    private ContextMenu menu(Frame frame) {
        ContextMenu menu = new ContextMenu();
        menu.getItems().addAll(context.sourceItems(frame, context.host().sources()::openInIde));
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        Controls.item(
                                "Copy frame", () -> Controls.copy(context.text().shown(frame.toString()))),
                        Controls.item("Copy stack", () -> Controls.copy(stack.copied())));
        return menu;
    }
}
