package contrail.views.pages.modules;

import contrail.model.Names;
import contrail.model.Scope;
import contrail.model.facts.ModuleExports;
import contrail.model.facts.Topic;
import contrail.model.listing.Listing;
import contrail.model.modules.ModuleChanges;
import contrail.model.modules.ModuleFlag;
import contrail.model.modules.ModuleGraph;
import contrail.model.modules.ModuleNode;
import contrail.model.results.ModuleListings;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import contrail.views.kit.Background;
import contrail.views.kit.CameraGestures;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** Three linked pictures of the module graph, over its tables. */
public final class ModulesView extends View {
    private static final String MAP = "Map";
    private static final String MATRIX = "Matrix of qualified exports";
    private static final String NEIGHBOURS = "Neighbours of a module";
    private static final String READS = "Graph of reads";

    private final ChartPane pane = chartPane("Module map");
    private final ScrollBar scroller = Controls.rowScroller(pane, MatrixChart.ROW_HEIGHT);
    private final ObjectProperty<Camera> camera = CameraGestures.install(pane);
    private final ComboBox<String> presentation =
            Controls.choice("Presentation", List.of(MAP, MATRIX, NEIGHBOURS, READS));
    private final TextField search = Controls.search("Module or package");
    private final ObjectProperty<@Nullable String> opened = new SimpleObjectProperty<>();
    private final ListingTable<ModuleExports.Export> exports = table("Exports");
    private final ListingTable<ModuleNode> modules = table("Modules");
    private final ListingTable<ModuleExports.Read> reads = table("Reads");
    private final ListingTable<ModuleFlag> flags = table("JVM arguments");
    private final ListingTable<ModuleListings.Change> changes = table("Changes");
    private final TabPane tabs;
    private final Background.Latest drawing = job("Laying out modules");
    private final Background.Latest listing = job("");
    private final Background.Latest comparing = job("Comparing modules");
    private @Nullable NeighbourChart laidOut;

    public ModulesView(ViewContext context) {
        super(context);
        ModuleExports recorded = context.recording().facts().modules();
        presentation.setValue(recorded.exports().isEmpty() && !recorded.reads().isEmpty() ? READS : MAP);
        Hyperlink up = Controls.link("All modules", () -> opened.set(null));
        up.visibleProperty()
                .bind(opened.isNotNull().and(presentation.valueProperty().isEqualTo(MAP)));
        MenuButton compare = new MenuButton("Compare with");
        compare.setOnShowing(_ -> offerBaselines(compare));
        offerBaselines(compare);
        scroller.visibleProperty().bind(presentation.valueProperty().isEqualTo(MATRIX));
        scroller.managedProperty().bind(scroller.visibleProperty());
        tabs = Controls.tabs(exports, new AccessPane(context.recording(), job("")), modules, reads, flags, changes);
        root().setTop(Controls.bar(presentation, search, up, Controls.spacer(), compare));
        root().setCenter(Controls.above(new BorderPane(pane, null, scroller, null, null), tabs, 0.66));
        pane.onClick((subject, event) -> {
            if (event.getClickCount() == 2 && presentation.getValue().equals(MAP)) {
                opened.set(opened.get() == null && subject instanceof Focus.Module(String name) ? name : null);
            }
        });
        pane.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                opened.set(
                        opened.get() == null && selection().focus().get() instanceof Focus.Module(String name)
                                ? name
                                : null);
            }
        });
        modules.onSelect(node -> context.focus(new Focus.Module(node.name())));
        exports.onSelect(export -> context.focus(new Focus.Module(export.module())));
        reads.onSelect(read -> context.focus(new Focus.Module(read.source())));
        changes.show(Listing.empty(), "Open a second recording, and choose it under Compare with.");
        follow(this::list, search.textProperty());
        follow(
                this::draw,
                presentation.valueProperty(),
                search.textProperty(),
                opened,
                selection().focus(),
                scroller.valueProperty(),
                pane.heightProperty());
        follow(this::display, camera);
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart();
    }

    private void list() {
        String query = search.getText().strip();
        listing.start(() -> ModuleGraph.of(context().recording()), graph -> {
            exports.show(
                    ModuleListings.exports(graph)
                            .withRows(graph.recorded().exports().stream()
                                    .filter(export -> Names.contains(export.module(), query)
                                            || Names.contains(export.packageName(), query))
                                    .toList()),
                    Topic.MODULE_EXPORTS);
            modules.show(ModuleListings.modules(graph), Topic.MODULE_READS);
            reads.show(ModuleListings.reads(graph), Topic.MODULE_READS);
            flags.show(
                    ModuleListings.flags(graph),
                    context().recording().origin().jvmArguments() == null
                            ? "The JVM's arguments are not recorded."
                            : "The JVM's arguments add no exports, opens or reads.");
        });
    }

    private void draw() {
        Scope scope = Scope.of(context().recording());
        String shown = presentation.getValue();
        String query = search.getText().strip();
        String open = opened.get();
        Focus focus = selection().focus().get();
        int firstRow = (int) Math.round(scroller.getValue());
        drawing.start(
                () -> {
                    ModuleGraph graph = ModuleGraph.of(scope.recording());
                    Chart chart = switch (shown) {
                        case MAP -> new MapChart(scope, graph, query, open, focus);
                        case MATRIX -> new MatrixChart(scope, graph, query, firstRow, focus);
                        default ->
                            shown.equals(READS) || graph.nodes().isEmpty()
                                    ? NeighbourChart.ofReads(scope, graph)
                                    : NeighbourChart.of(scope, graph, centre(graph, query, focus));
                    };
                    return Map.entry(
                            chart,
                            chart instanceof MatrixChart matrix ? matrix.cells().size() : 0);
                },
                result -> {
                    Controls.fitScroller(scroller, result.getValue(), (int)
                            ((pane.box().height() - Drawing.LEGEND_HEIGHT - MatrixChart.HEADER_HEIGHT)
                                    / MatrixChart.ROW_HEIGHT));
                    String before = laidOut == null ? "" : laidOut.title();
                    laidOut = result.getKey() instanceof NeighbourChart graph ? graph : null;
                    if (laidOut == null) {
                        pane.show(result.getKey());
                    } else if (!laidOut.title().equals(before)) {
                        camera.set(Camera.FIT);
                    }
                    display();
                });
    }

    private void display() {
        if (laidOut != null) {
            pane.show(laidOut.seenThrough(camera.get(), selection().focus().get()));
        }
    }

    /** The focused module if the search allows it; otherwise the best match, an application's before the JDK's. */
    private static ModuleNode centre(ModuleGraph graph, String query, Focus focus) {
        return graph.nodes().values().stream()
                .min(Comparator.<ModuleNode, Boolean>comparing(node -> !node.matches(query))
                        .thenComparing(node -> !focus.equals(new Focus.Module(node.name())))
                        .thenComparing(node -> !node.name().equals(query))
                        .thenComparing(node -> node.kind() != ModuleNode.Kind.APPLICATION)
                        .thenComparingInt(node -> -node.readBy().size()))
                .orElseThrow();
    }

    private void offerBaselines(MenuButton menu) {
        MenuItem none = new MenuItem("Open another recording first");
        none.setDisable(true);
        List<MenuItem> items = context().host().others().stream()
                .map(other -> Controls.item(
                        other.name(),
                        () -> comparing.start(
                                () -> ModuleChanges.between(other, context().recording()), found -> {
                                    changes.show(
                                            ModuleListings.changes(found),
                                            "No difference from " + other.name() + ". "
                                                    + String.join(" ", found.notes()));
                                    tabs.getTabs()
                                            .getLast()
                                            .setText("Changes since " + other.name()
                                                    + (found.notes().isEmpty() ? "" : " (partly compared)"));
                                    tabs.getTabs()
                                            .getLast()
                                            .setTooltip(
                                                    found.notes().isEmpty()
                                                            ? null
                                                            : new Tooltip(String.join("\n", found.notes())));
                                    tabs.getSelectionModel().selectLast();
                                })))
                .toList();
        menu.getItems().setAll(items.isEmpty() ? List.of(none) : items);
        // The items hold the other recordings, which must be free to go when they are closed.
        menu.setOnHidden(_ -> Platform.runLater(() -> menu.getItems().setAll(none)));
    }
}
