package contrail.views.pages.dumps;

import contrail.model.Recording;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.StackGroup;
import contrail.model.threads.dumps.StuckThread;
import contrail.model.threads.dumps.WaitNode;
import contrail.model.threads.wording.DumpSeriesWording;
import java.util.List;

/** What the page and the report say about one dump of a series. */
record DumpContents(
        SelectedDumps series,
        DumpCensus census,
        List<StackGroup> groups,
        List<StuckThread> stuck,
        List<WaitNode> tree,
        String headline) {
    static DumpContents of(SelectedDumps series, DumpCensus census) {
        List<StuckThread> stuck = StuckThread.at(series, census.dump());
        List<WaitNode> tree = WaitNode.in(series, census.dump());
        String headline = DumpSeriesWording.headline(series, census, tree, stuck);
        return new DumpContents(series, census, StackGroup.in(series, census.dump()), stuck, tree, headline);
    }

    int dump() {
        return census.dump();
    }

    Recording recording() {
        return series.scope().recording();
    }
}
