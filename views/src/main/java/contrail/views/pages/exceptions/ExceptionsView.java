package contrail.views.pages.exceptions;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.Topic;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.schema.Listing;
import contrail.model.topics.exceptions.ExceptionListings;
import contrail.model.topics.exceptions.ExceptionWording;
import contrail.model.topics.exceptions.SampledSite;
import contrail.model.topics.exceptions.Thrown;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Preselection;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** How many exceptions there were and when, above what they were. A selected row puts its stack into the details. */
final class ExceptionsView extends View {
    private record Found(
            String headline,
            List<String> notes,
            ExceptionsChart chart,
            Listing<Thrown> exceptions,
            Listing<Thrown> classes,
            Listing<SampledSite> sampled) {
        static Found in(Scope scope, @Nullable ComparedScopes compared, TextOptions options) {
            return new Found(
                    options.shown(ExceptionWording.headline(scope, options)),
                    ExceptionWording.notes(scope.facts()),
                    ExceptionsChart.of(scope).against(compared),
                    ExceptionListings.exceptions(scope),
                    ExceptionListings.classes(scope),
                    ExceptionListings.sampledSites(scope));
        }
    }

    private final Label headline = Controls.wrapped("Analysing…", "verdict");
    private final Label notes = Controls.wrapped("", "muted");
    private final ChartPane pane = timePane("Exceptions chart");
    private final ListingTable<Thrown> exceptions = table("By message and site");
    private final ListingTable<Thrown> classes = table("By class");
    private final ListingTable<SampledSite> sampled = table("Sites in samples (inferred)");
    private final TabPane tabs = Controls.tabs(exceptions, classes, sampled);
    private final Tab sampledTab = tabs.getTabs().getLast();
    private final Preselection<Tab> tabWithData = new Preselection<>(tabs.getSelectionModel());
    private final Background.Latest grouping = job("Grouping exceptions");
    private @Nullable ExceptionsChart chart;

    ExceptionsView(ViewContext context) {
        super(context);
        followBaseline();
        exceptions.comparesBy(ExceptionListings::exceptions);
        classes.comparesBy(ExceptionListings::classes);
        headline.setId("exceptions-headline");
        Controls.offerCopy(headline, headline::getText);
        Controls.offerCopy(notes, notes::getText);
        notes.managedProperty().bind(notes.textProperty().isNotEmpty());
        exceptions.leadsTo("Show one", Thrown::example);
        classes.leadsTo("Show one", Thrown::example);
        sampled.leadsTo("Show the first sample", SampledSite::example);
        root().setTop(Controls.styled(new VBox(headline, notes), "answer"));
        root().setCenter(SplitOrTabs.chartAbove(pane, tabs, 0.52));
        follow(this::group, selection().scope(), context.display());
        follow(this::draw, selection().view(), selection().dragged());
    }

    @Override
    protected void forget() {
        chart = null;
    }

    private void group() {
        Scope scope = context().scope();
        TextOptions options = context().text();
        ComparedScopes compared = context().compared();
        grouping.start(() -> Found.in(scope, compared, options), this::show);
    }

    private void show(Found found) {
        headline.setText(found.headline);
        notes.setText(String.join(" ", found.notes));
        exceptions.show(found.exceptions, Topic.EXCEPTIONS);
        classes.show(found.classes, Topic.EXCEPTIONS);
        sampled.show(found.sampled, "No sample in this selection is inside the constructor of an exception.");
        if (context().recording().facts().coverage(Topic.EXCEPTIONS).recorded()) {
            tabs.getTabs().remove(sampledTab);
        } else if (!tabs.getTabs().contains(sampledTab)) {
            tabs.getTabs().add(sampledTab);
        }
        tabWithData.suggest(found.sampled.rows().isEmpty() ? tabs.getTabs().getFirst() : sampledTab);
        chart = found.chart;
        draw();
    }

    private void draw() {
        if (chart != null) {
            pane.show(chart.showing(selection().marked(), selection().view().get()));
        }
    }
}
