package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.results.Summary;
import contrail.views.draw.Chart;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.TimeGestures;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.tools.findings.FindingsView;
import java.util.Optional;
import javafx.geometry.VPos;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The first page of a recording. */
public final class OverviewView extends View {
    private static final int LONGEST_FACT = 400;

    private final Label title = Controls.label("", "page-title");
    private final GridPane facts = Controls.styled(new GridPane(), "facts");
    private final ChartPane strip = chartPane("CPU strip");

    public OverviewView(ViewContext context) {
        super(context);
        followBaseline();
        FindingsView findings = embed(FindingsView.ofWholeRecording(context));
        TimeGestures.install(strip, selection(), (_, _) -> {});
        VBox page = new VBox(title, findings.root(), strip, facts);
        root().setCenter(Controls.scrolling(Controls.styled(page, "page")));
        follow(this::describe, context.display());
        follow(this::draw, selection().scope(), selection().view(), selection().dragged());
    }

    @Override
    public Optional<Chart> chart() {
        return strip.chart();
    }

    private void describe() {
        Recording recording = context().recording();
        title.setText(recording.name());
        strip.setMinHeight(OverviewChart.height(recording.facts()));
        strip.setPrefHeight(strip.getMinHeight());
        // One thread dump is an instant, which leaves nothing to draw over time.
        strip.setVisible(recording.span().lengthNanos() > 0);
        strip.setManaged(strip.isVisible());
        facts.getChildren().clear();
        Summary.facts(recording, context().display().getValue().text()).forEach(this::addFact);
    }

    private void addFact(String name, String value) {
        Label key = Controls.label(name, "muted");
        key.setMinWidth(Region.USE_PREF_SIZE);
        GridPane.setValignment(key, VPos.TOP);
        Label text = Controls.wrapped(value.length() > LONGEST_FACT ? value.substring(0, LONGEST_FACT) + "…" : value);
        text.setContextMenu(new ContextMenu(Controls.item("Copy", () -> Controls.copy(value))));
        facts.addRow(facts.getRowCount(), key, text);
    }

    private void draw() {
        strip.show(new OverviewChart(
                selection().marked(), selection().view().get(), context().compared()));
    }
}
