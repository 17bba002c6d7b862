package contrail.views.pages.dumps;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The grid of all dumps, and under it one dump in detail: the one with most stalled threads, until the user chooses another. */
final class DumpsView extends View {
    private static final int NO_DUMP = -1;

    private final Label headline = Controls.wrapped("Analysing…", "verdict");
    private final Label title = Controls.label("");
    private final Button previous = Controls.button(Icon.PREVIOUS, "Previous dump (Left)", () -> step(-1));
    private final Button next = Controls.button(Icon.NEXT, "Next dump (Right)", () -> step(1));
    private final TextField search = Controls.search("Search names and frames");
    private final CheckBox showIdle = new CheckBox("Show idle threads");
    private final DumpGrid grid;
    private final DumpTabs tabs;
    private final Background.Latest ranking = job("Reading dumps");
    private final Background.Latest grouping = job("");
    private @Nullable GridRows rows;

    /** The position in the recording of the dump that the user has chosen, and of the one that is shown. */
    private int chosenDump = NO_DUMP;

    private int shownDump = NO_DUMP;

    DumpsView(ViewContext context) {
        super(context);
        grid = embed(new DumpGrid(context));
        tabs = embed(new DumpTabs(context));
        headline.setId("dumps-headline");
        Controls.offerCopy(headline, headline::getText);
        title.setId("dumps-title");
        search.setPrefColumnCount(18);
        root().setTop(new VBox(
                Controls.bar(previous, next, title, Controls.spacer(), search, showIdle),
                Controls.styled(new VBox(headline), "answer", "two-lines")));
        root().setCenter(SplitOrTabs.chartAbove(grid.root(), tabs.root(), 0.52));
        grid.root().setOnKeyPressed(this::keyPressed);
        follow(this::followFocus, selection().focus());
        follow(this::rank, selection().scope(), search.textProperty(), showIdle.selectedProperty());
        follow(this::showDump, context.display());
    }

    @Override
    public Optional<Chart> chart() {
        return tabs.chart().or(grid::chart);
    }

    @Override
    protected void forget() {
        rows = null;
        chosenDump = NO_DUMP;
        shownDump = NO_DUMP;
    }

    private void followFocus() {
        if (selection().focus().get() instanceof Focus.Dumped dumped) {
            chosenDump = dumped.dump();
            if (chosenDump != shownDump) {
                showDump();
            }
        }
    }

    private void rank() {
        Scope scope = context().scope();
        String text = search.getText().strip();
        boolean withIdle = showIdle.isSelected();
        ranking.start(() -> GridRows.of(SelectedDumps.matching(scope, text), withIdle), ranked -> {
            rows = ranked;
            showDump();
        });
    }

    private void showDump() {
        GridRows current = rows;
        if (current == null) {
            return;
        }
        SelectedDumps series = current.series();
        Optional<DumpCensus> census = series.at(chosenDump).or(series::worst);
        shownDump = census.map(DumpCensus::dump).orElse(NO_DUMP);
        TextOptions options = context().text();
        title.setText(
                census.isEmpty() ? "" : DumpSeriesWording.title(series.scope().recording(), shownDump, options));
        previous.setDisable(series.at(shownDump - 1).isEmpty());
        next.setDisable(census.isEmpty() || series.at(shownDump + 1).isEmpty());
        grid.show(current, shownDump);
        boolean withIdle = showIdle.isSelected() || !series.searched().isEmpty();
        grouping.start(() -> census.map(shown -> DumpContents.of(series, shown)), contents -> {
            headline.setText(
                    options.shown(contents.map(DumpContents::headline).orElse("No thread dump in this selection.")));
            tabs.show(current, contents.orElse(null), withIdle);
        });
    }

    private void keyPressed(KeyEvent event) {
        boolean sideways = event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT;
        if (sideways && !event.isAltDown()) {
            step(event.getCode() == KeyCode.LEFT ? -1 : 1);
            event.consume();
        }
    }

    /** The threads in focus stay in focus, so that one can be followed from dump to dump. */
    private void step(int dumps) {
        if (rows != null && rows.series().at(shownDump + dumps).isPresent()) {
            List<Integer> threads =
                    selection().focus().get() instanceof Focus.Dumped dumped ? dumped.threads() : List.of();
            context().focus(new Focus.Dumped(shownDump + dumps, threads));
        }
    }
}
