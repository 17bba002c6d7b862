package contrail.views.pages.timeline;

import contrail.icons.Icon;
import contrail.model.Bookmark;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.facts.Topic;
import contrail.model.findings.Finding;
import contrail.model.results.ThreadListings;
import contrail.model.stalls.Cause;
import contrail.model.stalls.Stall;
import contrail.model.stalls.Stalls;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** What each thread did over time. */
public final class TimelinePage implements Page {
    private static final long LEAST_CONTEXT_NANOS = 1_000_000_000;
    private static final int MOST_EVIDENCE_ROWS = 14;

    @Override
    public String id() {
        return TIMELINE;
    }

    @Override
    public String title() {
        return "Threads";
    }

    @Override
    public Group group() {
        return Group.WAITING;
    }

    @Override
    public Icon icon() {
        return Icon.THREADS;
    }

    @Override
    public View view(ViewContext context) {
        return new TimelineView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.MONITOR_WAITS, Topic.SLEEPS, Topic.PAUSES, Topic.PINNING);
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(
                new Page.Command("threads", "The time that each thread spent in each state.", ThreadListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> TimelineChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        return List.of(
                new ReportPart.Figure(TimelineChart.of(scope), 560),
                new ReportPart.Table(ThreadListings.states(scope)));
    }

    /** Shows the finding's threads, with its time marked and half as much again on each side. */
    @Override
    public List<ReportPart> reportEvidence(
            Scope scope, Finding finding, List<Bookmark> bookmarks, TextOptions options) {
        Scope evidence = finding.evidence();
        Recording recording = scope.recording();
        TimeRange window = evidence.recordedRange();
        long margin = Math.max(window.lengthNanos() / 2, LEAST_CONTEXT_NANOS);
        TimeRange view = scope.with(new TimeRange(window.startNanos() - margin, window.endNanos() + margin))
                .recordedRange();
        LaneRows lanes = new LaneRows(
                recording, evidence.threads(), Arrangement.DEFAULT.pinningOrUnpinning(holders(scope, finding)));
        TimelineChart chart = new TimelineChart(
                evidence.with(ThreadFilter.ALL),
                view,
                lanes,
                0,
                Focus.none(),
                Set.of(),
                bookmarks,
                TimelineChart.of(evidence).nameWidth());
        int rows = Math.clamp(lanes.rows().size(), 3, MOST_EVIDENCE_ROWS);
        int height = (int) TimelineChart.headerHeight(recording) + rows * TimelineChart.ROW_HEIGHT;
        return List.of(new ReportPart.Figure(chart, ReportPart.CAPTION_HEIGHT + height));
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
