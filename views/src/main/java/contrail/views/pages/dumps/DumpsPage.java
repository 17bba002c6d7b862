package contrail.views.pages.dumps;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.dumps.SelectedDumps;
import contrail.model.dumps.StackGroup;
import contrail.model.results.DumpListings;
import contrail.model.wording.DumpSeriesWording;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The thread dumps of a recording, side by side. */
public final class DumpsPage implements Page {
    private static final int MOST_REPORTED_ROWS = 24;

    /** The room for the caption of a figure. */
    private static final int CAPTION_HEIGHT = 60;

    @Override
    public String id() {
        return "dumps";
    }

    @Override
    public String title() {
        return "Dumps";
    }

    @Override
    public Group group() {
        return Group.WAITING;
    }

    @Override
    public Icon icon() {
        return Icon.DUMPS;
    }

    @Override
    public View view(ViewContext context) {
        return new DumpsView(context);
    }

    @Override
    public boolean isUseful(Recording recording) {
        return !recording.facts().dumps().isEmpty();
    }

    @Override
    public String whyEmpty() {
        return "No thread dumps were recorded.";
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(new Page.Command(
                "dumps",
                "Thread dumps: equal stacks, threads that do not move, and who blocks whom.",
                DumpListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> DumpGridChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        SelectedDumps series = SelectedDumps.of(scope);
        return series.last()
                .map(last -> report(DumpContents.of(series, last), options))
                .orElse(List.of());
    }

    private static List<ReportPart> report(DumpContents last, TextOptions options) {
        Recording recording = last.recording();
        DumpGridChart chart = DumpGridChart.of(last.series().scope());
        int rows = Math.min(MOST_REPORTED_ROWS, chart.rows().threads().size());
        return List.of(
                new ReportPart.Figure(
                        chart, Math.max(ReportPart.EMPTY_HEIGHT, CAPTION_HEIGHT + DumpGridChart.heightFor(rows))),
                new ReportPart.Note(DumpSeriesWording.title(recording, last.dump(), options) + ". " + last.headline()),
                new ReportPart.Table(DumpListings.tree(recording, last.tree())),
                new ReportPart.Table(DumpListings.stuck(recording, last.stuck())),
                new ReportPart.Table(DumpListings.groups(recording, StackGroup.withIdleFolded(last.groups()))));
    }
}
