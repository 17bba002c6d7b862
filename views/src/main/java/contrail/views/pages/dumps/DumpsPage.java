package contrail.views.pages.dumps;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.StackGroup;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.model.topics.waiting.DumpListings;
import contrail.views.focus.Subjects;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** The thread dumps of a recording, side by side. */
public final class DumpsPage {
    public static final Page PAGE = Page.of(
                    "dumps", "Dumps", Page.Group.WAITING, Icon.DUMPS, context -> new DumpsView(context))
            .needing(recording -> !recording.facts().dumps().isEmpty(), "No thread dumps were recorded.")
            .withCommand(
                    "dumps",
                    "Thread dumps: equal stacks, threads that do not move, and who blocks whom.",
                    DumpListings::result)
            .withChart((scope, _) -> DumpGridChart.of(scope))
            .withReport((scope, options, _) -> section(scope, options))
            .about(Subjects::worstDump);

    private static final int MOST_REPORTED_ROWS = 24;

    private DumpsPage() {}

    private static List<Block> section(Scope scope, TextOptions options) {
        SelectedDumps series = SelectedDumps.of(scope);
        return series.last()
                .map(last -> report(DumpContents.of(series, last), options))
                .orElse(List.of());
    }

    private static List<Block> report(DumpContents last, TextOptions options) {
        Recording recording = last.recording();
        DumpGridChart chart = DumpGridChart.of(last.series().scope());
        int rows = Math.min(MOST_REPORTED_ROWS, chart.rows().threads().size());
        return List.of(
                new Block.Figure(
                        chart, Math.max(Block.EMPTY_HEIGHT, Block.CAPTION_HEIGHT + DumpGridChart.heightFor(rows))),
                Block.note(DumpSeriesWording.title(recording, last.dump(), options) + ". " + last.headline()),
                new Block.Table(DumpListings.tree(recording, last.tree())),
                new Block.Table(DumpListings.stuck(recording, last.stuck())),
                new Block.Table(DumpListings.groups(recording, StackGroup.withIdleFolded(last.groups()))));
    }
}
