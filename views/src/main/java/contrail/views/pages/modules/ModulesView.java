package contrail.views.pages.modules;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.graph.Camera;
import contrail.views.kit.Background;
import contrail.views.kit.BaselineChoices;
import contrail.views.kit.CameraGestures;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.Preselection;
import contrail.views.kit.RowScroller;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** A picture of the module graph, over its tables. */
final class ModulesView extends View {
    private final ChartPane pane = chartPane("Module map");
    private final RowScroller scroller = new RowScroller(pane, MatrixChart.ROW_HEIGHT);
    private final ObjectProperty<Camera> camera = CameraGestures.install(pane);
    private final ComboBox<Presentation> presentation = Controls.choice("Presentation", List.of(Presentation.values()));
    private final Preselection<Presentation> presentationWithData =
            new Preselection<>(presentation.getSelectionModel());
    private final TextField search = Controls.search("Module or package");
    private final ObjectProperty<@Nullable String> opened = new SimpleObjectProperty<>();
    private final Background.Latest preparing = job("Laying out modules");
    private @Nullable ModuleChart prepared;
    /** The title of the picture that the camera was moved on. It outlives a swap, so that the camera does too. */
    private String cameraTitle = "";

    ModulesView(ViewContext context) {
        super(context);
        presentationWithData.suggest(Presentation.suitedTo(context.recording()));
        ModuleTables tables = embed(new ModuleTables(context, search.textProperty()));
        Hyperlink up = Controls.link("All modules", () -> opened.set(null));
        up.visibleProperty()
                .bind(opened.isNotNull().and(presentation.valueProperty().isEqualTo(Presentation.MAP)));
        scroller.visibleProperty().bind(presentation.valueProperty().isEqualTo(Presentation.MATRIX));
        scroller.managedProperty().bind(scroller.visibleProperty());
        MenuButton compare = BaselineChoices.button(context, tables::selectChanges);
        root().setTop(Controls.bar(presentation, search, up, Controls.spacer(), compare));
        root().setCenter(Controls.above(new BorderPane(pane, null, scroller, null, null), tables.root(), 0.66));
        pane.onClick((subject, event) -> {
            if (event.getClickCount() == 2 && presentation.getValue() == Presentation.MAP) {
                openOrClose(subject);
            }
        });
        pane.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                openOrClose(selection().focus().get());
            }
        });
        follow(this::prepare, presentation.valueProperty(), search.textProperty());
        follow(this::recentre, selection().focus());
        follow(this::draw, selection().focus(), opened, camera, scroller.valueProperty(), pane.heightProperty());
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart();
    }

    @Override
    protected void forget() {
        prepared = null;
        Recording recording = context().recording();
        presentationWithData.suggest(Presentation.suitedTo(recording));
        boolean openedRemains = recording.facts().modules().modules().stream()
                .anyMatch(module -> module.name().equals(opened.get()));
        if (!openedRemains) {
            opened.set(null);
        }
    }

    private void openOrClose(Target subject) {
        if (opened.get() == null && subject instanceof Focus.Module(String name)) {
            opened.set(name);
        } else {
            opened.set(null);
        }
    }

    private void recentre() {
        if (presentation.getValue() == Presentation.NEIGHBOURS) {
            prepare();
        }
    }

    private void prepare() {
        Scope scope = Scope.of(context().recording());
        Presentation chosen = presentation.getValue();
        String query = search.getText().strip();
        Focus focus = selection().focus().get();
        preparing.start(() -> chosen.prepare(scope, query, focus), chart -> {
            prepared = chart;
            if (!chart.title().equals(cameraTitle)) {
                cameraTitle = chart.title();
                camera.set(Camera.FIT);
            }
            draw();
        });
    }

    private void draw() {
        ModuleChart chart = prepared;
        if (chart == null) {
            return;
        }
        int rows = chart instanceof MatrixChart matrixChart
                ? matrixChart.matrix().rows().size()
                : 0;
        scroller.fit(rows, MatrixChart.visibleRows(pane.box().height()));
        int firstRow = (int) Math.round(scroller.getValue());
        Focus focus = selection().focus().get();
        pane.show(chart.seenFrom(new ModuleChart.Viewpoint(focus, opened.get(), firstRow, camera.get())));
    }
}
