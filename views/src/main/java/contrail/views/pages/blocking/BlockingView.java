package contrail.views.pages.blocking;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.wording.StallSummary;
import contrail.views.draw.Chart;
import contrail.views.graph.Camera;
import contrail.views.kit.Background;
import contrail.views.kit.CameraGestures;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The answer in a sentence, the graph behind it, and the tables. */
final class BlockingView extends View {
    private static final double LOWEST_WITH_LIMITS = 420;

    private record Answer(BlockingChart chart, String limits) {}

    private final Label headline = Controls.wrapped("Analysing…", "verdict");
    private final Label limits = Controls.wrapped("", "muted", "small");
    private final CheckBox atInstant = new CheckBox("One instant");
    private final Slider instant = new Slider(0, 1, 0.5);
    private final Label instantTime = Controls.label("", "muted");
    private final ChartPane pane = chartPane("Blocking graph");
    private final ObjectProperty<Camera> camera = CameraGestures.install(pane);
    private final BlockingTables tables;
    private final Background.Latest graphing = job("Following waits");
    private @Nullable BlockingChart graph;

    BlockingView(ViewContext context) {
        super(context);
        tables = embed(new BlockingTables(context));
        headline.setId("blocking-headline");
        Controls.offerCopy(headline, headline::getText);
        // In a low pane the graph needs the room.
        limits.visibleProperty().bind(root().heightProperty().greaterThan(LOWEST_WITH_LIMITS));
        limits.managedProperty().bind(limits.visibleProperty());
        instant.setAccessibleText("Instant to show");
        instant.setBlockIncrement(0.01);
        instant.visibleProperty().bind(atInstant.selectedProperty());
        HBox.setHgrow(instant, Priority.ALWAYS);
        Button fit = Controls.button(Icon.FIT, "Fit the graph (Home)", () -> camera.set(Camera.FIT));
        root().setTop(new VBox(
                Controls.styled(new VBox(headline, limits), "answer"),
                Controls.bar(atInstant, instant, instantTime, fit)));
        root().setCenter(SplitOrTabs.chartAbove(pane, tables.root(), 0.55));
        follow(
                this::analyse,
                selection().scope(),
                atInstant.selectedProperty(),
                instant.valueProperty(),
                context.display());
        follow(this::draw, camera, selection().focus());
    }

    @Override
    public Optional<Chart> chart() {
        return tables.chart().or(() -> Optional.ofNullable(graph).map(shown -> shown.forExport(camera.get())));
    }

    @Override
    protected void forget() {
        graph = null;
    }

    private void analyse() {
        Scope scope = context().scope();
        TextOptions options = context().text();
        // A thread dump is one instant already.
        atInstant.setDisable(scope.recording().span().lengthNanos() <= WaitSource.INSTANT_NANOS);
        boolean once = atInstant.isSelected() && !atInstant.isDisable();
        long nanos = scope.recordedRange().startNanos()
                + Math.round(scope.recordedRange().lengthNanos() * instant.getValue());
        instantTime.setText(once ? options.time(nanos) : "");
        boolean keepsCamera = isRepeat();
        graphing.start(
                () -> new Answer(
                        once ? BlockingChart.atInstant(scope, nanos, options) : BlockingChart.of(scope, options),
                        String.join(" ", StallSummary.limits(scope))),
                answer -> {
                    graph = answer.chart;
                    headline.setText(options.shown(answer.chart.headline()));
                    limits.setText(answer.limits);
                    if (!keepsCamera) {
                        camera.set(Camera.FIT);
                    }
                    draw();
                });
    }

    private void draw() {
        if (graph != null) {
            pane.show(graph.onScreen(camera.get(), selection().focus().get()));
        }
    }
}
