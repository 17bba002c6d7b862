package contrail.views.pages.query;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.export.sql.QueryExamples;
import contrail.model.export.sql.QueryException;
import contrail.views.draw.Chart;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.selection.Carryover;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** An editor above its result, with the schema beside them. The last query runs again when what it was about changes. */
final class QueryView extends View {
    private static final double EDITOR_SHARE = 0.27;
    private static final double CONSOLE_SHARE = 0.72;
    private static final KeyCombination RUN = new KeyCodeCombination(KeyCode.ENTER, KeyCombination.SHORTCUT_DOWN);
    private static final String RUN_KEYS =
            KeyCombination.keyCombination("Shortcut+A").getDisplayText().replaceFirst("A$", "Enter");

    /** One run of a query. */
    private record Request(String query, Scope scope, TextOptions options) {}

    private final QueryEditor editor = new QueryEditor();
    private final CheckBox onlySelection = new CheckBox("Only the selection");
    private final BorderPane output = new BorderPane();
    private final BooleanProperty running = new SimpleBooleanProperty();
    private final Background.Latest asking = sideJob("Running the query");
    /** A field, because the list of running work holds it weakly. */
    private final InvalidationListener workWatcher = _ -> noticeCancellingSoon();

    private final ResultPane results;
    /** The query whose result is shown or awaited. Null before the first, and after an error or a cancel. */
    private @Nullable String query;
    /** What the user has selected, and what a row of the result has. So a click on a row never narrows its query. */
    private Scope chosen;

    private @Nullable Scope ofRow;

    /** Null also after a swap. */
    private @Nullable Request request;
    /** What the result or the error on the screen was made with. */
    private TextOptions shownWith;

    QueryView(ViewContext context) {
        super(context);
        shownWith = context().text();
        chosen = context.scope();
        results = embed(new ResultPane(context, scope -> ofRow = scope));
        SchemaPane schema = embed(new SchemaPane(context, editor));
        output.setMinSize(0, 0);
        output.setCenter(invitation());
        BorderPane console = new BorderPane(Controls.above(editor.root(), output, EDITOR_SHARE));

        console.setMinSize(0, 0);
        SplitPane split = new SplitPane(console, schema.root());
        split.setDividerPositions(CONSOLE_SHARE);
        console.setTop(toolBar(schemaToggle(split, schema.root())));
        root().setCenter(split);
        root().getStyleClass().add("query");
        root().addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        context.background().running().addListener(new WeakInvalidationListener(workWatcher));
        follow(this::keepUp, selection().scope(), onlySelection.selectedProperty(), context.display());
    }

    @Override
    public Optional<Chart> chart() {
        return results.chart();
    }

    @Override
    public void takeKeyboard() {
        // In a new tab the editor is not in the scene until the split panes have their skins.
        root().applyCss();
        editor.takeKeyboard();
    }

    @Override
    protected void carryOver(Carryover carryover) {
        chosen = carryover.scope(chosen);
        ofRow = ofRow == null ? null : carryover.scope(ofRow);
    }

    @Override
    protected void closed() {
        editor.dispose();
    }

    @Override
    protected void forget() {
        request = null;
        running.set(false);
    }

    /** Without the schema, a wide result or a plot has the whole width. */
    private static Node schemaToggle(SplitPane split, Node schema) {
        String name = "Show the tables and columns";
        ToggleButton toggle = Controls.styled(new ToggleButton(null, Icon.EVENTS.node()), "tool");
        toggle.setAccessibleText(name);
        toggle.setTooltip(new Tooltip(name));
        toggle.setSelected(true);
        toggle.selectedProperty().subscribe((_, isShown) -> {
            if (isShown) {
                split.getItems().add(schema);
                split.setDividerPositions(CONSOLE_SHARE);
            } else {
                split.getItems().remove(schema);
            }
        });
        return toggle;
    }

    private Node toolBar(Node schemaToggle) {
        Button run = Controls.button(Icon.RUN, "Run (" + RUN_KEYS + ")", this::run);
        run.setId("query-run");
        run.setText("Run");
        run.setMinWidth(Region.USE_PREF_SIZE);
        run.disableProperty().bind(editor.isBlank());
        Button cancel = Controls.button(Icon.CANCEL, "Cancel (Esc)", this::cancel);
        cancel.setId("query-cancel");
        cancel.disableProperty().bind(running.not());
        onlySelection.setId("query-only-selection");
        onlySelection.setTooltip(new Tooltip("Ask about the selected time and threads, and not the whole recording"));
        return Controls.bar(
                run,
                cancel,
                QueryEditor.examples(this::runExample),
                editor.history(context().host().queryHistory()),
                Controls.spacer(),
                onlySelection,
                schemaToggle);
    }

    private void keyPressed(KeyEvent event) {
        if (RUN.match(event)) {
            run();
            event.consume();
        } else if (event.getCode() == KeyCode.ESCAPE && running.get()) {
            cancel();
            event.consume();
        }
    }

    private void runExample(String example) {
        editor.replace(example);
        run();
    }

    private void run() {
        String text = editor.text();
        if (text.isBlank()) {
            return;
        }
        context().host().queryHistory().add(text);
        if (!text.equals(query)) {
            results.expectNewQuery();
        }
        results.clear("Running…");
        output.setCenter(results.root());
        ask(new Request(text, scope(), context().text()), true);
    }

    /** Follows a new snapshot, the selection if it is asked about, and the showing of secrets. */
    private void keepUp() {
        Scope scope = scope();
        TextOptions options = context().text();
        if (!options.equals(shownWith)) {
            // A result or an error may hold a secret in a form that no mask would recognise, so it goes at once.
            shownWith = options;
            results.clear("Running…");
            if (query == null) {
                output.setCenter(invitation());
            }
        }
        if (query != null) {
            Request wanted = new Request(query, scope, options);
            if (!wanted.equals(request)) {
                ask(wanted, false);
            }
        }
    }

    private void ask(Request asked, boolean isByUser) {
        query = asked.query;
        request = asked;
        asking.start(() -> outcomeOf(asked, isByUser), show -> {
            running.set(false);
            show.run();
        });
        running.set(true);
    }

    /** Runs in the background, and gives what is left to do on the FX thread. */
    private Runnable outcomeOf(Request asked, boolean isByUser) {
        try {
            QueryResult result = QueryResult.of(asked.query, asked.scope, asked.options);
            return () -> results.show(result);
        } catch (QueryException e) {
            return () -> fail(asked, e, isByUser);
        }
    }

    private void fail(Request asked, QueryException error, boolean isByUser) {
        stop("");
        String failed = asked.query;
        ErrorPlace place = error.position().isPresent()
                ? ErrorPlace.of(failed, error.position().getAsInt())
                : null;
        Runnable showPlace = () -> {
            if (place != null && editor.text().equals(failed)) {
                editor.select(place);
            }
        };
        output.setCenter(error(asked.options.shown(error.getMessage()), place, showPlace));
        if (isByUser) {
            showPlace.run();
        }
    }

    private void cancel() {
        stop("The query was cancelled.");
    }

    private void stop(String reason) {
        running.set(false);
        asking.cancel();
        query = null;
        request = null;
        results.clear(reason);
    }

    /** The status bar can cancel the work too. Work also leaves the list just before its outcome arrives, hence the delay. */
    private void noticeCancellingSoon() {
        if (running.get()) {
            Platform.runLater(() -> {
                if (running.get() && !asking.isRunning()) {
                    stop("The query was stopped.");
                }
            });
        }
    }

    private Scope scope() {
        if (!context().scope().equals(ofRow)) {
            chosen = context().scope();
            ofRow = null;
        }
        return onlySelection.isSelected() ? chosen : Scope.of(context().recording());
    }

    /** What stands in the place of a result at first. */
    private Node invitation() {
        VBox examples = new VBox(5);
        QueryExamples.all()
                .forEach(example ->
                        examples.getChildren().add(Controls.link(example.title(), () -> runExample(example.sql()))));
        return page(
                "query-invitation",
                Controls.wrapped("Ask this recording anything in SQL", "headline"),
                Controls.wrapped(
                        "Write a query and press " + RUN_KEYS
                                + ", or run an example. A row with a time or a thread selects it in the other views, and a time with numbers is plotted.",
                        "muted"),
                examples);
    }

    /** The place is null for an error that has none. The action runs when its link is clicked. */
    private static Node error(String message, @Nullable ErrorPlace place, Runnable showPlace) {
        Node heading = place == null ? Controls.label("The query failed") : Controls.link(place.words(), showPlace);
        Label text = Controls.wrapped(message, "code");
        Controls.offerCopy(text, () -> message);
        return page("query-error", Controls.styled(new HBox(Icon.CRITICAL.node(), heading), "row"), text);
    }

    private static Node page(String id, Node... parts) {
        VBox page = Controls.styled(new VBox(parts), "query-message");
        page.setId(id);
        return Controls.scrolling(page);
    }
}
