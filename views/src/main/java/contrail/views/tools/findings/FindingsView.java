package contrail.views.tools.findings;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.findings.Finding;
import contrail.model.findings.Findings;
import contrail.model.results.Summary;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The findings of the selection, ranked. A click selects the evidence in its view. */
public final class FindingsView extends View {
    /** The findings of a whole recording, kept because the overview and the tool window both want them. */
    private record Whole(List<Finding> findings) {}

    private final VBox list = Controls.styled(new VBox(Controls.label("Checking…", "muted")), "findings");
    private boolean choosing;

    /** On the overview, the list is part of a page that scrolls. */
    public FindingsView(ViewContext context, boolean scrolls) {
        super(context);
        root().setCenter(scrolls ? Controls.scrolling(list) : list);
        root().setMinHeight(scrolls ? 0 : Region.USE_PREF_SIZE);
        Background.Latest job = job("Checking rules");
        follow(
                () -> {
                    // The list stays while its own click narrows the selection, so that the user can go through it.
                    Scope scope = scrolls ? context.scope() : Scope.of(context.recording());
                    if (!choosing) {
                        job.start(
                                () -> scope.equals(Scope.of(scope.recording()))
                                        ? scope.recording()
                                                .index(Whole.class, _ -> new Whole(Findings.of(scope)))
                                                .findings
                                        : Findings.of(scope),
                                this::show);
                    }
                },
                scrolls ? selection().scope() : new SimpleObjectProperty<>());
    }

    private void show(List<Finding> findings) {
        list.getChildren()
                .setAll(findings.stream()
                        .filter(Finding::recorded)
                        .map(this::card)
                        .toList());
        if (list.getChildren().isEmpty()) {
            list.getChildren().add(Controls.styled(Controls.wrapped(Summary.NO_FINDINGS), "finding"));
        }
        List<Finding> blind =
                findings.stream().filter(finding -> !finding.recorded()).toList();
        if (!blind.isEmpty()) {
            list.getChildren()
                    .add(Controls.link(Units.count(blind.size(), "check") + " could not run: not recorded", () -> {
                        list.getChildren().removeLast();
                        list.getChildren().addAll(blind.stream().map(this::card).toList());
                    }));
        }
    }

    private Node card(Finding finding) {
        Hyperlink title = Controls.styled(Controls.link(finding.title(), () -> choose(finding)), "finding-title");
        VBox text = new VBox(title, Controls.wrapped(finding.detail(), "muted"));
        HBox.setHgrow(text, Priority.ALWAYS);
        HBox card =
                Controls.styled(new HBox(Icon.valueOf(finding.severity().name()).node(), text), "finding");
        card.setOnMouseClicked(_ -> choose(finding));
        return card;
    }

    private void choose(Finding finding) {
        choosing = true;
        selection().select(finding.evidence());
        choosing = false;
        if (!finding.evidence().isWholeTime()) {
            selection().reveal(finding.evidence().recordedRange());
        }
        context().host().showTopic(finding.topic());
    }
}
