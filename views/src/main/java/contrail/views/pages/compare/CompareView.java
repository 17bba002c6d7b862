package contrail.views.pages.compare;

import contrail.model.TextOptions;
import contrail.model.data.Key;
import contrail.model.diagnosis.compare.Change;
import contrail.model.diagnosis.compare.CompareListings;
import contrail.model.diagnosis.compare.CompareWording;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Comparison;
import contrail.model.diagnosis.compare.Per;
import contrail.views.draw.Chart;
import contrail.views.focus.Target;
import contrail.views.kit.Background;
import contrail.views.kit.BaselineChoices;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.pages.overview.OverviewChart;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The sentence, the warnings and the ranked changes. Until there are two things to compare, the means to choose them. */
final class CompareView extends View {
    private static final double CHART_SHARE = 0.45;
    private static final double WIDEST_UNIT = 240;

    private record Found(ComparedScopes compared, Comparison comparison, List<Per> units) {
        static Found in(ComparedScopes compared) {
            return new Found(compared, compared.comparison(), Per.candidates(compared.before(), compared.after()));
        }
    }

    private final Label headline = Controls.wrapped("", "headline");
    private final Label warnings = Controls.wrapped("", "muted");
    private final ComboBox<Per> unit = Controls.choice("Unit", List.of(Per.SECOND));
    private final CheckBox hideNoise = new CheckBox("Hide noise");
    private final ChartPane pane = chartPane("Changes chart");
    private final ChartPane timePane = timePane("Time to compare");
    private final ListingTable<Change> changes = table("Changes");
    private final SplitPane results = Controls.above(pane, changes, CHART_SHARE);
    private final VBox header;
    private final VBox prompt = Controls.styled(new VBox(), "page");
    private final Background.Latest comparing = job("Comparing");
    private @Nullable Found found;
    /** True while the list of units is replaced, which is not the user's choice of one. */
    private boolean offeringUnits;

    CompareView(ViewContext context) {
        super(context);
        followBaseline();

        headline.setId("compare-headline");
        Controls.offerCopy(headline, headline::getText);
        warnings.managedProperty().bind(warnings.textProperty().isNotEmpty());
        unit.setPrefWidth(WIDEST_UNIT);
        unit.valueProperty().subscribe((_, chosen) -> chooseUnit(chosen));
        header = new VBox(
                Controls.bar(unit, hideNoise, Controls.spacer(), BaselineChoices.button(context, () -> {})),
                Controls.styled(new VBox(headline, warnings), "answer"));
        ChangeEvidence evidence = new ChangeEvidence(context, job(""));
        changes.opens("Show the evidence", evidence::show)
                .quietIf(change -> !change.isReal() && change.setting() == null);
        pane.onClick((subject, _) -> changeAt(subject).ifPresent(evidence::show));
        follow(this::compare, selection().scope());
        follow(this::show, hideNoise.selectedProperty(), context.display());
        follow(
                this::drawTime,
                selection().scope(),
                selection().view(),
                selection().dragged());
    }

    @Override
    public Optional<Chart> chart() {
        return results.equals(root().getCenter()) ? pane.chart() : timePane.chart();
    }

    @Override
    protected void forget() {
        found = null;
    }

    /** Other recordings may have been opened or closed meanwhile. */
    @Override
    protected void cameIntoView() {
        offerBaselines();
    }

    private void compare() {
        ComparedScopes compared = context().compared();
        comparing.cancel();
        found = null;
        warnings.setText("");
        if (compared == null) {
            offerBaselines();
            arrange(prompt, timePane);
        } else if (compared.isSame()) {
            headline.setText(
                    "The baseline is set. Now drag over the time to compare with it, here or on any other page.");
            arrange(header, timePane);
        } else {
            headline.setText("Comparing…");
            arrange(header, results);
            comparing.start(() -> Found.in(compared), result -> {
                found = result;
                offerUnits(result.units);
                show();
            });
        }
    }

    private void arrange(Node top, Node centre) {
        root().setTop(top);
        root().setCenter(centre);
    }

    /** The session's unit stays on offer even if this selection has no such event. */
    private void offerUnits(List<Per> units) {
        Per current = context().session().per().get();
        offeringUnits = true;
        unit.getItems()
                .setAll(Stream.concat(units.stream(), Stream.of(current))
                        .distinct()
                        .toList());
        unit.setValue(current);
        offeringUnits = false;
    }

    private void chooseUnit(@Nullable Per chosen) {
        if (!offeringUnits && chosen != null) {
            context().session().per().set(chosen);
        }
    }

    private void show() {
        if (found == null) {
            return;
        }
        Comparison comparison = found.comparison;
        TextOptions options = context().text();
        headline.setText(options.shown(CompareWording.lead(comparison)));
        warnings.setText(options.shown(String.join(" ", comparison.warnings())));
        List<Change> shown = comparison.changes().stream()
                .filter(change -> !hideNoise.isSelected() || change.isReal() || change.setting() != null)
                .toList();
        pane.show(ChangesChart.of(found.compared, shown));
        changes.show(
                CompareListings.changes(comparison).withRows(shown),
                comparison.changes().isEmpty() ? "Nothing could be compared." : "Every change is noise.");
    }

    private Optional<Change> changeAt(Target subject) {
        if (found != null && subject instanceof Target.Row(Key key)) {
            return found.comparison.changes().stream()
                    .filter(change -> change.key().equals(key))
                    .findFirst();
        }
        return Optional.empty();
    }

    private void drawTime() {
        timePane.show(new OverviewChart(selection().marked(), selection().view().get()));
    }

    /** Until there are two things to compare, the page offers the ways to choose a baseline. */
    private void offerBaselines() {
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
        if (context().scope().isWholeTime()) {
            lines.add(Controls.wrapped(
                    "To compare two parts of this recording, first drag over one of them below.", "muted"));
        }
        prompt.getChildren().setAll(lines);
    }

    private List<BaselineChoices.Option> options() {
        return BaselineChoices.of(context(), () -> {});
    }
}
