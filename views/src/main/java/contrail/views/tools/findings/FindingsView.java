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
import contrail.model.wording.PartialWording;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Freshness;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The findings of the selection, ranked. A click selects the evidence in its view. */
public final class FindingsView extends View {

    private final VBox list = Controls.styled(new VBox(checking()), "findings");
    private final Background.Latest checking = job("Checking rules");
    private final Background.Latest focusing = job("Finding the deadlock");
    private final Freshness freshness = freshness(this::clear);
    private final List<FindingCard> cards = new ArrayList<>();

    /** What the cards show, in their order. */
    private List<Finding> listed = List.of();

    private boolean listsUnchecked;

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

    private void clear() {
        listed = List.of();
        cards.clear();
        Controls.replaceChildren(list, List.of(checking()));
    }

    private static Node provisional(String text) {
        return Controls.styled(new HBox(Icon.INFO.node(), Controls.wrapped(text)), "finding");
    }

    private static Node checking() {
        return Controls.label("Checking…", "muted");
    }

    /** The list stays while its own click narrows the selection, so that the user can go through it. */
    private void checkSelection() {
        if (!isRepeat()) {
            listsUnchecked &= choosing;
        }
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
        listed = listsUnchecked
                ? Stream.concat(found.stream(), unchecked.stream()).toList()
                : found;
        List<Node> nodes = new ArrayList<>();
        for (int position = 0; position < listed.size(); position++) {
            nodes.add(card(position));
        }
        if (found.isEmpty()) {
            nodes.addFirst(Controls.styled(Controls.wrapped(Summary.NO_FINDINGS), "finding"));
        }
        if (!unchecked.isEmpty() && !listsUnchecked) {
            String text = Units.count(unchecked.size(), "check") + " could not run: not recorded";
            nodes.add(Controls.link(text, () -> listUnchecked(findings)));
        }
        PartialWording.provisional(context().recording()).ifPresent(text -> nodes.addFirst(provisional(text)));
        Controls.replaceChildren(list, nodes);
        freshness.renew();
    }

    private void listUnchecked(List<Finding> findings) {
        listsUnchecked = true;
        if (!freshness.isOutdated()) {
            show(findings);
        }
    }

    private void chooseAt(int position) {
        Finding clicked = listed.get(position);
        if (freshness.isOutdated()) {
            freshness.whenCurrent(() -> listed.stream()
                    .filter(finding -> finding.subject().equals(clicked.subject()))
                    .findFirst()
                    .ifPresent(this::choose));
        } else {
            choose(clicked);
        }
    }

    private Node card(int position) {
        if (position == cards.size()) {
            cards.add(new FindingCard(() -> chooseAt(position)));
        }
        FindingCard card = cards.get(position);
        card.show(listed.get(position));
        return card.root();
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
