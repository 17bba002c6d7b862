package contrail.views.pages.query;

import contrail.icons.Icon;
import contrail.model.export.sql.QueryExamples;
import contrail.views.kit.Controls;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What stands in the place of a result: the invitation at first, and an error. */
final class QueryMessages {
    private QueryMessages() {}

    /** The action is given the query of the example that is clicked. */
    static Node invitation(String runKeys, Consumer<String> run) {
        VBox examples = new VBox(5);
        QueryExamples.all()
                .forEach(example ->
                        examples.getChildren().add(Controls.link(example.title(), () -> run.accept(example.sql()))));
        return page(
                "query-invitation",
                Controls.wrapped("Ask this recording anything in SQL", "headline"),
                Controls.wrapped(
                        "Write a query and press " + runKeys
                                + ", or run an example. A row with a time or a thread selects it in the other views, and a time with numbers is plotted.",
                        "muted"),
                examples);
    }

    /** The place is null for an error that has none. The action runs when its link is clicked. */
    static Node error(String message, @Nullable ErrorPlace place, Runnable showPlace) {
        Node heading = place == null ? Controls.label("The query failed") : Controls.link(place.words(), showPlace);
        Label text = Controls.wrapped(message, "code");
        Controls.offerCopy(text, () -> message);
        return page("query-error", Controls.styled(new HBox(Icon.CRITICAL.node(), heading), "row"), text);
    }

    private static Node page(String id, Node... parts) {
        VBox page = Controls.styled(new VBox(parts), "query-message");
        page.setId(id);
        return Controls.scrolling(page);
    }
}
