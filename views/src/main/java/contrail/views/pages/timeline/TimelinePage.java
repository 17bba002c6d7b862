package contrail.views.pages.timeline;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.Bookmark;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Topic;
import contrail.model.rules.Finding;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.topics.waiting.ThreadListings;
import contrail.views.focus.Focus;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import contrail.views.time.TimeAxis;
import java.util.List;
import java.util.Set;

/** What each thread did over time. */
public final class TimelinePage implements Page.Reporting {
    public static final Page PAGE = Page.of(
                    Page.TIMELINE,
                    "Threads",
                    Page.Group.WAITING,
                    Icon.THREADS,
                    context -> new TimelineView(context),
                    Topic.MONITOR_WAITS,
                    Topic.SLEEPS,
                    Topic.PAUSES,
                    Topic.PINNING)
            .withCommand("threads", "The time that each thread spent in each state.", ThreadListings::result)
            .withChart((scope, _) -> TimelineChart.of(scope))
            .withReport(new TimelinePage())
            .about(_ -> Focus.none());

    private static final long LEAST_CONTEXT_NANOS = 1_000_000_000;
    private static final int MOST_EVIDENCE_ROWS = 14;

    private TimelinePage() {}

    @Override
    public List<Block> section(Scope scope, TextOptions options, MyCode myCode) {
        return List.of(new Block.Figure(TimelineChart.of(scope), 560), new Block.Table(ThreadListings.states(scope)));
    }

    /** Shows the finding's threads, with its time marked and half as much again on each side. */
    @Override
    public List<Block> evidence(Scope scope, Finding finding, List<Bookmark> bookmarks, TextOptions options) {
        Scope evidence = finding.evidence();
        Recording recording = scope.recording();
        TimeRange window = evidence.recordedRange();
        long margin = Math.max(window.lengthNanos() / 2, LEAST_CONTEXT_NANOS);
        TimeRange view = scope.with(new TimeRange(window.startNanos() - margin, window.endNanos() + margin))
                .recordedRange();
        LaneRows lanes = new LaneRows(
                recording, evidence.threads(), Arrangement.DEFAULT.pinningOrUnpinning(holders(scope, finding)));
        TimelineChart chart = new TimelineChart(
                evidence.with(ThreadFilter.ALL), view, lanes, 0, Focus.none(), Set.of(), bookmarks, TimeAxis.GUTTER);
        int rows = Math.clamp(lanes.rows().size(), 3, MOST_EVIDENCE_ROWS);
        int height = (int) TimelineChart.headerHeight(recording) + rows * TimelineChart.ROW_HEIGHT;
        return List.of(new Block.Figure(chart, Block.CAPTION_HEIGHT + height));
    }

    /** The threads that held the others up alone. They are pinned, so that a large pool cannot push them out of the picture. */
    private static List<Integer> holders(Scope scope, Finding finding) {
        Stalls stalls = Stalls.of(scope);
        List<Stall> chain = stalls.find(finding.stall()).map(stalls::chain).orElse(List.of());
        return chain.stream()
                .flatMap(link -> link.mainCause().stream())
                .map(Cause::thread)
                .filter(thread -> thread != 0)
                .distinct()
                .toList();
    }
}
