package contrail.views.pages.compare;

import contrail.views.kit.BaselineChoices;
import contrail.views.kit.Controls;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;

/** What the page shows until there are two things to compare: the ways to choose a baseline. */
final class BaselinePrompt {
    private final ViewContext context;
    private final VBox root = Controls.styled(new VBox(), "page");

    BaselinePrompt(ViewContext context) {
        this.context = context;
    }

    Node root() {
        return root;
    }

    void update() {
        List<Node> lines = new ArrayList<>();
        lines.add(Controls.label("Compare with…", "page-title"));
        lines.add(Controls.wrapped(
                "Choose a baseline. This page then says what got worse or better, and the flame graph, the tables and the charts show both sides.",
                "muted"));
        for (BaselineChoices.Option option : options()) {
            // A link goes by its label, because the option itself would keep a closed recording alive.
            String label = option.label();
            Hyperlink link = Controls.link(label, () -> BaselineChoices.take(label, options()));
            link.setDisable(option.action() == null);
            lines.add(link);
        }
        if (context.scope().isWholeTime()) {
            lines.add(Controls.wrapped(
                    "To compare two parts of this recording, first drag over one of them below.", "muted"));
        }
        root.getChildren().setAll(lines);
    }

    private List<BaselineChoices.Option> options() {
        return BaselineChoices.of(context, () -> {});
    }
}
