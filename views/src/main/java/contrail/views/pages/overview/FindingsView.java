package contrail.views.pages.overview;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.PartialWording;
import contrail.model.rules.Finding;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.StallId;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Freshness;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The findings of the recording, ranked, with the lesser ones folded. A click selects the evidence in its view. */
public final class FindingsView extends View {

    private final VBox list = Controls.styled(new VBox(checking()), "findings");
    private final Background.Latest checking = job("Checking rules");
    private final Background.Latest focusing = sideJob("Finding the deadlock");
    private final Freshness freshness = freshness(this::clear);
    private final List<FindingCard> cards = new ArrayList<>();
    private final Consumer<List<Finding>> onChecked;

    private final Folding folding = new Folding();

    /** What the cards show, in their order. */
    private List<Finding> listed = List.of();

    private boolean listsUnchecked;
    private String withoutFinding = "";

    /** The last findings, with the checks that could not run; null while there are none to show. */
    private @Nullable List<Finding> checked;

    /** The position of the finding whose evidence is the selection, or -1. */
    private int selected = -1;

    /** The action is told the findings whenever they arrive. Scrolling is left to the page around the list. */
    public FindingsView(ViewContext context, Consumer<List<Finding>> onChecked) {
        super(context);
        this.onChecked = onChecked;
        root().setCenter(list);
        root().setMinHeight(Region.USE_PREF_SIZE);
        follow(() -> check(Scope.of(context.recording())), context.display());
        follow(this::markSelected, selection().scope());
    }

    /** With much room, less is folded. */
    public void setRoomy(boolean isRoomy) {
        if (folding.setRoomy(isRoomy)) {
            arrange();
        }
    }

    /** Selects the time and threads of the finding at this place in the ranking, and stays on the page. */
    public void select(int position) {
        withCurrent(position, finding -> {
            selectEvidence(finding);
            focusOn(finding);
        });
    }

    /** Selects them, and goes to the page that shows them. */
    public void open(int position) {
        withCurrent(position, this::choose);
    }

    private void clear() {
        listed = List.of();
        checked = null;
        cards.clear();
        Controls.replaceChildren(list, List.of(checking()));
    }

    private static Node provisional(String text) {
        return Controls.styled(new HBox(Icon.INFO.node(), Controls.wrapped(text)), "finding");
    }

    private static Node checking() {
        return Controls.label("Checking…", "muted");
    }

    private void check(Scope scope) {
        TextOptions options = context().text();
        checking.start(() -> Findings.of(scope, options), findings -> {
            withoutFinding = Findings.withoutFinding(scope);
            show(findings);
            onChecked.accept(findings);
        });
    }

    private void show(List<Finding> findings) {
        checked = findings;
        list(findings);
        freshness.renew();
    }

    private void markSelected() {
        if (checked != null && !freshness.isOutdated()) {
            list(checked);
        }
    }

    private void list(List<Finding> findings) {
        listed = Stream.concat(
                        findings.stream().filter(Finding::recorded),
                        findings.stream().filter(finding -> listsUnchecked && !finding.recorded()))
                .toList();
        if (!isEvidence(selected)) {
            selected = IntStream.range(0, listed.size())
                    .filter(this::isEvidence)
                    .findFirst()
                    .orElse(-1);
        }
        arrange();
    }

    private boolean isEvidence(int position) {
        Scope scope = context().scope();
        return position >= 0
                && position < listed.size()
                && !scope.isWhole()
                && listed.get(position).evidence().equals(scope);
    }

    private void arrange() {
        if (checked == null) {
            return;
        }
        int fewest = folding.fewest(listed.size());
        boolean listsAll = folding.listsAll();
        List<Node> nodes = new ArrayList<>();
        for (int position = 0; position < listed.size(); position++) {
            if (listsAll || position < fewest || position == selected) {
                nodes.add(card(position));
            }
        }
        int hidden = listed.size() - nodes.size();
        if (checked.stream().noneMatch(Finding::recorded)) {
            nodes.addFirst(Controls.styled(Controls.wrapped(withoutFinding), "finding"));
        }
        List<Node> links = new ArrayList<>();
        if (hidden > 0 || (listsAll && fewest < listed.size())) {
            links.add(Controls.link(
                    listsAll ? "Show fewer" : "Show " + Units.count(hidden, "more finding"), this::toggleList));
        }
        int unchecked = checked.size() - listed.size();
        if (unchecked > 0) {
            links.add(Controls.link(
                    Units.count(unchecked, "check") + " could not run: not recorded", this::listUnchecked));
        }
        if (!links.isEmpty()) {
            nodes.add(Controls.styled(new HBox(links.toArray(Node[]::new)), "finding-links"));
        }
        PartialWording.provisional(context().recording()).ifPresent(text -> nodes.addFirst(provisional(text)));
        Controls.replaceChildren(list, nodes);
    }

    private void toggleList() {
        folding.toggleList();
        arrange();
    }

    private void toggleCard(int position) {
        folding.toggle(position, leads(position));
        arrange();
    }

    private boolean leads(int position) {
        return position == Math.max(0, selected) && listed.get(position).recorded();
    }

    private void listUnchecked() {
        listsUnchecked = true;
        if (!folding.listsAll()) {
            folding.toggleList();
        }
        markSelected();
    }

    /** After a swap, the action waits for the same finding of the new snapshot. */
    private void withCurrent(int position, Consumer<Finding> action) {
        if (position >= listed.size()) {
            return;
        }
        Finding clicked = listed.get(position);
        if (freshness.isOutdated()) {
            freshness.whenCurrent(() -> sameAs(clicked).ifPresent(action));
        } else {
            action.accept(clicked);
        }
    }

    private Optional<Finding> sameAs(Finding old) {
        return listed.stream()
                .filter(finding -> finding.subject().equals(old.subject()))
                .findFirst();
    }

    private Node card(int position) {
        while (cards.size() <= position) {
            int next = cards.size();
            cards.add(new FindingCard(() -> open(next), () -> toggleCard(next)));
        }
        FindingCard card = cards.get(position);
        card.show(listed.get(position), position, folding.extent(position, leads(position)), position == selected);
        return card.root();
    }

    private void choose(Finding finding) {
        selectEvidence(finding);
        if (!finding.evidence().isWholeTime()) {
            selection().reveal(finding.evidence().recordedRange());
        }
        if (finding.stall() == null) {
            context().host().showEvidence(finding);
        } else {
            context().host().show(Page.BLOCKING);
        }
        focusOn(finding);
    }

    private void selectEvidence(Finding finding) {
        // Several findings can have the same evidence.
        selected = listed.indexOf(finding);

        selection().select(finding.evidence());

        markSelected();
    }

    private void focusOn(Finding finding) {
        if (finding.stall() instanceof StallId stall) {
            context().focus(new Focus.Stall(stall));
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
