package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.diagnosis.Summary;
import contrail.model.diagnosis.TimeSpent;
import contrail.model.rules.Finding;
import contrail.views.draw.Chart;
import contrail.views.focus.Target;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.geometry.VPos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** The first page of a recording: the findings over the dashboard, which together fill the window, and then the facts. */
public final class OverviewView extends View {
    private static final int LONGEST_FACT = 400;

    /** From this height of the page on, the verdict comes with its evidence. */
    private static final double ROOMY_HEIGHT = 820;

    /** The page's padding and gaps. */
    private static final double MARGINS = 26;

    private static final double SIDE_PADDING = 8;

    private final Label title = Controls.label("", "tool-title");
    private final Hyperlink showAll =
            Controls.link("Show the whole recording", () -> selection().showAll());
    private final HBox heading = Controls.styled(new HBox(title, Controls.spacer(), showAll), "overview-heading");
    private final GridPane facts = Controls.styled(new GridPane(), "facts");
    private final Label timeSpent = Controls.wrapped("", "muted", "time-spent");
    private final Background.Latest addingUp = job("");
    private final ChartPane pane = timePane("Dashboard");
    private final Background.Latest preparing = job("");
    private final Background.Latest marking = job("");
    private final FindingsView findings;
    private List<IncidentMark> marks = List.of();

    /** Only the very first picture is an outline. After a swap the old picture stays until the new one is whole. */
    private OverviewChart.Stage stage = OverviewChart.Stage.OUTLINE;

    private double leastHeight;
    private double greatestHeight;

    public OverviewView(ViewContext context) {
        super(context);
        followBaseline();
        pane.onClick(this::click);
        follow(this::describe, context.display());
        follow(this::draw, selection().scope(), selection().view(), selection().dragged());
        follow(this::prepare);
        findings = embed(new FindingsView(context, this::mark));
        // Until its next frame is ready, a pane that has shrunk would still cover what follows it.
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(pane.widthProperty());
        clip.heightProperty().bind(pane.heightProperty());
        pane.setClip(clip);
        showAll.setMinWidth(Region.USE_PREF_SIZE);
        Controls.offerCopy(timeSpent, timeSpent::getText);
        timeSpent.managedProperty().bind(timeSpent.textProperty().isNotEmpty());
        timeSpent.heightProperty().subscribe(this::fit);
        // The chart takes the whole width, so that its axis lines up with those of other pages.
        VBox.setMargin(pane, new Insets(0, -SIDE_PADDING, 0, -SIDE_PADDING));
        VBox page = new VBox(findings.root(), timeSpent, pane, heading, facts);
        root().setCenter(Controls.scrolling(Controls.styled(page, "overview")));
        root().heightProperty().subscribe(this::fit);
        findings.root().heightProperty().subscribe(this::fit);
        heading.heightProperty().subscribe(this::fit);
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart().map(chart -> ((OverviewChart) chart).at(OverviewChart.Stage.EXPLAINED));
    }

    private void describe() {
        Recording recording = context().recording();
        title.setText(recording.name());
        leastHeight = OverviewChart.leastHeight(recording);
        greatestHeight = Math.max(leastHeight, OverviewChart.greatestHeight(recording));
        fit();
        facts.getChildren().clear();
        Summary.facts(recording, context().text()).forEach(this::addFact);
    }

    /** Gives the chart the height that the findings leave, so that the page ends with the heading of the facts. */
    private void fit() {
        double scale = context().display().getValue().scale();
        findings.setRoomy(root().getHeight() >= ROOMY_HEIGHT * scale);
        double left = root().getHeight()
                - findings.root().getHeight()
                - timeSpent.getHeight()
                - heading.getHeight()
                - MARGINS;
        double height = Math.floor(Math.clamp(left, leastHeight * scale, greatestHeight * scale));
        pane.setMinHeight(height);
        pane.setPrefHeight(height);
    }

    private void addFact(String name, String value) {
        Label key = Controls.label(name, "muted");
        key.setMinWidth(Region.USE_PREF_SIZE);
        GridPane.setValignment(key, VPos.TOP);
        Label text = Controls.wrapped(value.length() > LONGEST_FACT ? value.substring(0, LONGEST_FACT) + "…" : value);
        Controls.offerCopy(text, () -> value);
        facts.addRow(facts.getRowCount(), key, text);
    }

    private void prepare() {
        if (stage == OverviewChart.Stage.OUTLINE) {
            Recording recording = context().recording();
            preparing.start(
                    () -> {
                        OverviewChart.prepare(recording);
                        return OverviewChart.Stage.TRACKS;
                    },
                    reached -> {
                        stage = reached;
                        draw();
                    });
        }
    }

    private void mark(List<Finding> found) {
        Scope whole = Scope.of(context().recording());
        TextOptions options = context().text();
        addingUp.start(() -> options.shown(String.join(" ", TimeSpent.of(whole))), timeSpent::setText);
        marking.start(() -> IncidentMark.of(found), made -> {
            marks = made;
            draw();
        });
    }

    private void draw() {
        TimeRange view = selection().view().get();
        showAll.setVisible(!view.equals(context().recording().extent()));
        pane.show(new OverviewChart(selection().marked(), view, context().compared(), marks, stage));
    }

    private void click(Target subject, MouseEvent event) {
        switch (subject) {
            case Target.Finding(int position) when event.getClickCount() > 1 -> findings.open(position);
            case Target.Finding(int position) -> findings.select(position);
            case Target.PageLink(String id) -> context().host().show(id);
            default -> {}
        }
    }
}
