package contrail.views.tools.findings;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.Units;
import contrail.model.blocking.Deadlock;
import contrail.model.findings.Finding;
import contrail.model.findings.Findings;
import contrail.model.results.Summary;
import contrail.model.stalls.StallId;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The findings of the selection, ranked. A click selects the evidence in its view. */
public final class FindingsView extends View {

    private final VBox list = Controls.styled(new VBox(checking()), "findings");
    private final Background.Latest checking = job("Checking rules");
    private final Background.Latest focusing = job("Finding the deadlock");
    /** True while a click on a finding changes the selection. */
    private boolean choosing;

    /** If it does not follow the selection, it is about the whole recording and leaves scrolling to the page around it. */
    public FindingsView(ViewContext context, boolean followsSelection) {
        super(context);
        if (followsSelection) {
            root().setCenter(Controls.scrolling(list));
            follow(this::checkSelection, selection().scope(), context.display());
        } else {
            root().setCenter(list);
            root().setMinHeight(Region.USE_PREF_SIZE);
            follow(() -> check(Scope.of(context.recording())), context.display());
        }
    }

    public static FindingsView ofWholeRecording(ViewContext context) {
        return new FindingsView(context, false);
    }

    @Override
    protected void forget() {
        Controls.replaceChildren(list, List.of(checking()));
    }

    private static Node checking() {
        return Controls.label("Checking…", "muted");
    }

    /** The list stays while its own click narrows the selection, so that the user can go through it. */
    private void checkSelection() {
        if (!choosing) {
            check(context().scope());
        }
    }

    private void check(Scope scope) {
        TextOptions options = context().display().getValue().text();
        checking.start(() -> Findings.of(scope, options), this::show);
    }

    private void show(List<Finding> findings) {
        List<Finding> found = findings.stream().filter(Finding::recorded).toList();
        List<Finding> unchecked =
                findings.stream().filter(finding -> !finding.recorded()).toList();
        Controls.replaceChildren(list, cards(found));
        if (found.isEmpty()) {
            list.getChildren().add(Controls.styled(Controls.wrapped(Summary.NO_FINDINGS), "finding"));
        }
        if (!unchecked.isEmpty()) {
            String text = Units.count(unchecked.size(), "check") + " could not run: not recorded";
            list.getChildren().add(Controls.link(text, () -> replaceLinkBy(unchecked)));
        }
    }

    private void replaceLinkBy(List<Finding> unchecked) {
        List<Node> nodes = new ArrayList<>(list.getChildren());
        nodes.removeLast();
        nodes.addAll(cards(unchecked));
        Controls.replaceChildren(list, nodes);
    }

    private List<Node> cards(List<Finding> findings) {
        return findings.stream().map(this::card).toList();
    }

    private Node card(Finding finding) {
        Hyperlink title = Controls.styled(Controls.link(finding.title(), () -> choose(finding)), "finding-title");
        title.setWrapText(true);
        title.setMinHeight(Region.USE_PREF_SIZE);
        title.setContextMenu(
                new ContextMenu(Controls.item("Copy", () -> Controls.copy(finding.title() + "\n" + finding.detail()))));
        VBox text = new VBox(3, title, Controls.wrapped(finding.detail(), "muted"));
        HBox.setHgrow(text, Priority.ALWAYS);
        HBox card =
                Controls.styled(new HBox(Icon.valueOf(finding.severity().name()).node(), text), "finding");
        card.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                choose(finding);
            }
        });
        return card;
    }

    private void choose(Finding finding) {
        choosing = true;
        selection().select(finding.evidence());
        choosing = false;
        if (!finding.evidence().isWholeTime()) {
            selection().reveal(finding.evidence().recordedRange());
        }
        if (finding.stall() instanceof StallId stall) {
            context().host().show(Page.BLOCKING);
            context().focus(new Focus.Stall(stall));
        } else {
            context().host().showTopic(finding.topic());
        }
        if (finding.rule().equals("deadlock")) {
            focusDeadlock(finding.evidence());
        }
    }

    /** Puts the members' stacks into Details, unless the user has moved on by then. */
    private void focusDeadlock(Scope evidence) {
        focusing.start(() -> Deadlock.of(evidence), deadlocks -> {
            if (!deadlocks.isEmpty() && context().scope().equals(evidence)) {
                context().focus(new Focus.Ring(deadlocks.getFirst()));
            }
        });
    }
}
