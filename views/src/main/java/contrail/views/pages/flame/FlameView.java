package contrail.views.pages.flame;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.MyCode;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.model.topics.stacks.Split;
import contrail.model.topics.stacks.StackQuery;
import contrail.model.topics.stacks.Transform;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Preselection;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The flame graph of the selection, over its methods and its call tree and the panes about one method. */
public final class FlameView extends View {
    private static final double GRAPH_SHARE = 0.56;

    private final StackState state = new StackState();
    private final FlameGraph graph;
    private final FrameMenu menu;
    private final FlowPane trail = Controls.styled(new FlowPane(), "bar", "trail");
    private final ComboBox<Measure> measure = Controls.choice("What to add up", List.of(Measure.values()));
    private final Preselection<Measure> measureWithData = new Preselection<>(measure.getSelectionModel());
    private final CheckBox invert = new CheckBox("Invert");
    private final CheckBox widthsBefore = new CheckBox("Widths before");
    private final TextField search = Controls.search("Search methods");
    private final Background.Latest building = job("Adding up stacks");
    private final Background.Latest refocusing = job("");

    FlameView(ViewContext context) {
        super(context);
        followBaseline();
        menu = new FrameMenu(context, state, sideJob("Finding the method"));
        graph = embed(new FlameGraph(context, "Flame graph"));
        graph.onSelect(state.method()::set);
        graph.offer(menu);
        graph.followBaseline();
        state.search().bind(search.textProperty().map(String::strip));
        suggestMeasure();

        trail.setAccessibleText("Steps that change the stacks");
        trail.managedProperty().bind(trail.visibleProperty());
        root().setTop(new VBox(toolbar(), trail));
        root().setCenter(SplitOrTabs.chartAbove(graph.root(), new SplitPane(treeTabs(), methodTabs()), GRAPH_SHARE));
        follow(this::showTrail, state.steps(), state.split(), context.display());
        follow(
                this::build,
                selection().scope(),
                measure.valueProperty(),
                invert.selectedProperty(),
                state.steps(),
                state.split(),
                context.session().myCode());
        follow(this::draw, state.stacks(), widthsBefore.selectedProperty(), state.search(), state.method());
    }

    /** Shows a method in the stacks as they were recorded, since a transform could hide it. */
    public void search(String text, Measure where) {
        graph.reveal(text);
        measure.setValue(where);
        state.steps().set(List.of());
        search.setText(text);
        state.method().set(text);
        draw();
    }

    @Override
    public Optional<Chart> chart() {
        return graph.chart();
    }

    @Override
    protected void forget() {
        state.stacks().set(null);
        suggestMeasure();
    }

    private Node toolbar() {

        // The search field takes what the others leave, so that their words are the last to be cut.
        search.getStyleClass().add("yielding");
        HBox.setHgrow(search, Priority.ALWAYS);
        invert.setMinWidth(Region.USE_PREF_SIZE);
        widthsBefore.setId("widths-before");
        widthsBefore.setMinWidth(Region.USE_PREF_SIZE);
        widthsBefore.setTooltip(new Tooltip("Draw the baseline's stacks, to see what has vanished"));
        widthsBefore.managedProperty().bind(widthsBefore.visibleProperty());
        Region gap = new Region();
        HBox.setHgrow(gap, Priority.SOMETIMES);
        HBox bar = Controls.bar(
                measure,
                splitButton(),
                search,
                onlyMyCode(),
                embed(new MyCodeButton(context())).root(),
                invert,
                widthsBefore,
                gap,
                graph.showAllButton());
        return Controls.styled(bar, "tight");
    }

    private MenuButton splitButton() {
        MenuButton button = new MenuButton("Split");
        button.setId("split");
        button.setMinWidth(Region.USE_PREF_SIZE);
        ToggleGroup group = new ToggleGroup();
        for (Split split : Split.values()) {
            RadioMenuItem item = new RadioMenuItem(split.toString());
            item.setToggleGroup(group);
            item.setOnAction(_ -> state.split().set(split));
            state.split().subscribe(chosen -> item.setSelected(chosen == split));
            button.getItems().add(item);
        }
        return button;
    }

    private CheckBox onlyMyCode() {
        Transform step = Transform.FOLD_FRAMEWORKS;
        CheckBox box = new CheckBox(step.label());
        box.setId("only-my-code");
        box.setMinWidth(Region.USE_PREF_SIZE);
        box.setTooltip(
                new Tooltip("Fold the frameworks: start at my code, and show only the first frame of what it calls"));
        box.setOnAction(_ -> {
            if (box.isSelected()) {
                state.take(step);
            } else {
                state.undo(step);
            }
        });
        state.steps().subscribe(steps -> box.setSelected(steps.contains(step)));
        return box;
    }

    private TabPane treeTabs() {
        return tabs(
                new MethodsTab(context(), state, menu),
                new CallTreeTab(context(), state, menu),
                new HeatMapTab(context(), state));
    }

    private TabPane methodTabs() {
        StackTab callers = new NeighboursTab("Callers", true, context(), state, menu);
        StackTab callees = new NeighboursTab("Callees", false, context(), state, menu);
        StackTab lines = new LinesTab(context(), state, menu);
        menu.addSection(method -> List.of(
                itemThatShows("Show callers", callers, method),
                itemThatShows("Show callees", callees, method),
                itemThatShows("Show lines", lines, method)));
        return tabs(callers, callees, lines, new SourceTab(context(), state, menu));
    }

    private MenuItem itemThatShows(String text, StackTab tab, String method) {
        return Controls.item(text, () -> {
            state.method().set(method);
            tab.select();
        });
    }

    private TabPane tabs(StackTab... panes) {
        TabPane tabs = Controls.tabs();
        for (StackTab pane : panes) {
            tabs.getTabs().add(embed(pane).tab());
        }
        return tabs;
    }

    private void suggestMeasure() {
        measureWithData.suggest(Measure.firstIn(context().recording().facts()));
    }

    private void build() {
        Scope scope = context().scope();
        Measure chosen = measure.getValue();
        Split split = state.split().get();
        List<Transform> steps = state.steps().get();
        MyCode chosenCode = context().session().myCode().get();
        boolean inverted = invert.isSelected();
        ComparedScopes compared = context().compared();
        widthsBefore.setVisible(compared != null);
        building.start(
                () -> {
                    MyCode myCode = MyCodeGuess.unless(chosenCode, scope.recording());
                    return Stacks.of(scope, new StackQuery(chosen, split, steps, myCode), inverted)
                            .against(compared);
                },
                this::show);
    }

    private void show(Stacks stacks) {
        Stacks before = state.stacks().get();
        state.stacks().set(stacks);
        boolean figuresDiffer = before != null
                && !(before.query().equals(stacks.query()) && before.scope().equals(stacks.scope()));
        if (figuresDiffer && selection().focus().get() instanceof Focus.Code outdated) {
            refocus(outdated, stacks);
        }
    }

    /** The details of a frame hold its figures, so they follow its method into the new stacks. */
    private void refocus(Focus.Code outdated, Stacks stacks) {
        String method = state.method().get();
        refocusing.start(() -> stacks.focusOn(method), focus -> {
            if (outdated.equals(selection().focus().get())) {
                context().focus(focus);
            }
        });
    }

    private void draw() {
        if (state.stacks().get() instanceof Stacks stacks) {
            graph.select(state.method().get());
            // A method that has vanished has a bar only among the baseline's.
            if (stacks.hasLost(graph.wanted())) {
                widthsBefore.setSelected(true);
            }
            FlameDifference difference = stacks.baseline() instanceof Stacks.Baseline baseline
                    ? baseline.difference().withWidths(widthsBefore.isSelected())
                    : null;
            CallTree drawn = difference == null ? stacks.shown() : difference.drawn();
            graph.show(stacks.scope(), drawn, stacks.inverted(), state.search().get(), difference);
        }
    }

    /** The steps that have changed the stacks, in order. A click on one undoes it. It takes no room without steps. */
    private void showTrail() {
        List<Node> crumbs = new ArrayList<>();
        crumbs.add(Controls.link("All stacks", this::undoAll));
        if (state.split().get() != Split.NONE) {
            addCrumb(
                    crumbs,
                    state.split().get().toString(),
                    "",
                    () -> state.split().set(Split.NONE));
        }
        for (Transform step : state.steps().get()) {
            addCrumb(crumbs, step.label(), step.subject(), () -> state.undo(step));
        }
        trail.getChildren().setAll(crumbs);
        trail.setVisible(crumbs.size() > 1);
    }

    private void addCrumb(List<Node> crumbs, String label, String subject, Runnable undo) {
        TextOptions options = context().text();
        Button crumb = Controls.styled(new Button(options.shown(label), Icon.CLOSE.node()), "chip");
        crumb.setMnemonicParsing(false);
        crumb.setAccessibleText("Undo: " + crumb.getText());
        crumb.setTooltip(
                new Tooltip(options.shown(subject + "\nClick to undo this step").strip()));
        crumb.setOnAction(_ -> undo.run());
        crumbs.add(Icon.NEXT.node());
        crumbs.add(crumb);
    }

    private void undoAll() {
        state.split().set(Split.NONE);
        state.steps().set(List.of());
    }
}
