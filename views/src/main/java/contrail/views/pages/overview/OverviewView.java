package contrail.views.pages.overview;

import contrail.model.results.Summary;
import contrail.views.draw.Chart;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.TimeGestures;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.pages.cpu.CpuChart;
import contrail.views.tools.findings.FindingsView;
import java.util.List;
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

    private final ChartPane strip = chartPane("CPU strip");
    private final FindingsView findings;

    public OverviewView(ViewContext context) {
        super(context);
        findings = new FindingsView(context, false);
        GridPane facts = Controls.styled(new GridPane(), "facts");
        boolean hasLoad = context.recording().facts().cpuLoad().size() > 0;
        strip.setMinHeight(hasLoad ? 170 : 90);
        strip.setPrefHeight(strip.getMinHeight());
        TimeGestures.install(strip, selection(), (_, _) -> {});
        root().setCenter(Controls.scrolling(Controls.styled(
                new VBox(
                        Controls.label(context.recording().name(), "page-title"),
                        facts,
                        strip,
                        Controls.label("Findings", "section"),
                        findings.root()),
                "page")));
        follow(() -> list(facts), context.display());
        follow(() -> findings.setShowing(true));
        follow(
                () -> strip.show(
                        new CpuChart(selection().marked(), selection().view().get(), List.of(), false)),
                selection().scope(),
                selection().view(),
                selection().dragged());
    }

    @Override
    public Optional<Chart> chart() {
        return strip.chart();
    }

    private void list(GridPane grid) {
        grid.getChildren().clear();
        Summary.facts(context().recording(), context().display().getValue().text())
                .forEach((name, value) -> {
                    Label key = Controls.label(name, "muted");
                    key.setMinWidth(Region.USE_PREF_SIZE);
                    GridPane.setValignment(key, VPos.TOP);
                    Label text = Controls.wrapped(
                            value.length() > LONGEST_FACT ? value.substring(0, LONGEST_FACT) + "…" : value);
                    text.setContextMenu(new ContextMenu(Controls.item("Copy", () -> Controls.copy(value))));
                    grid.addRow(grid.getRowCount(), key, text);
                });
    }
}
