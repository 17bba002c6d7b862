package contrail.model.topics.waiting;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.Key;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.StackGroup;
import contrail.model.threads.dumps.StuckThread;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.model.threads.dumps.WaitNode;
import contrail.model.threads.wording.DumpSeriesWording;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a series of thread dumps. */
public final class DumpListings {
    private DumpListings() {}

    public static Listing<DumpCensus> dumps(SelectedDumps series) {
        return Listing.of("dumps", "Dumps", series.dumps(), row -> new Key.OfTime(row.timeNanos()))
                .with("time", "Time", ValueType.TIME, DumpCensus::timeNanos)
                .with("threads", "Threads", ValueType.COUNT, DumpCensus::threads)
                .with("running", "Running", ValueType.COUNT, row -> row.count(ThreadState.RUNNING))
                .with("stalled", "Stalled", ValueType.COUNT, DumpCensus::stalled)
                .with("idle", "Idle", ValueType.COUNT, row -> row.count(ThreadState.IDLE));
    }

    public static Listing<StackGroup> groups(Recording recording, List<StackGroup> groups) {
        return Listing.of(
                        "groups",
                        "Threads with the same stack",
                        groups,
                        row -> Key.thread(recording, row.first().thread()))
                .withData("state", ValueType.TEXT, row -> state(row.first()))
                .withData("idle", ValueType.TEXT, StackGroup::isIdle)
                .withData("threads", ValueType.TEXT, row -> names(recording, row.threads()))
                .withData("stack", ValueType.TEXT, row -> stack(row.first()))
                .with("count", "Threads", ValueType.COUNT, row -> row.threads().size())
                .with("doing", "Doing", ValueType.TEXT, row -> DumpSeriesWording.activity(row, recording))
                .withDisplay("Names", ValueType.TEXT, row -> DumpSeriesWording.names(row.threads(), recording));
    }

    public static Listing<StuckThread> stuck(Recording recording, List<StuckThread> stuck) {
        return Listing.of("stuck", "Threads that do not move", stuck, row -> Key.thread(recording, row.thread()))
                .with("thread", "Thread", ValueType.TEXT, row -> recording.threadName(row.thread()))
                .with("dumps", "In dumps", ValueType.COUNT, StuckThread::dumps)
                .withData("stack", ValueType.TEXT, row -> stack(row.last()))
                .withData("state", ValueType.TEXT, row -> state(row.last()))
                .withData("from", ValueType.TIME, row -> row.first().timeNanos())
                .withData("to", ValueType.TIME, row -> row.last().timeNanos())
                .withDisplay("For", ValueType.DURATION, StuckThread::lengthNanos)
                .with("cpuNanos", "CPU", ValueType.DURATION, StuckThread::cpuNanos)
                .withData("progress", ValueType.TEXT, row -> row.progress().toString())
                .withDisplay("Between the dumps", ValueType.TEXT, DumpSeriesWording::progress)
                .with("doing", "Doing", ValueType.TEXT, row -> DumpSeriesWording.activity(row.last(), recording));
    }

    public static Listing<WaitNode> tree(Recording recording, List<WaitNode> tree) {
        return Listing.of(
                        "tree",
                        "Who blocks whom",
                        tree,
                        row -> Key.named(
                                row.kind().name(),
                                recording.threadName(row.first().thread())))
                .withData(
                        "kind",
                        ValueType.TEXT,
                        row -> row.kind().name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .withData("depth", ValueType.COUNT, WaitNode::depth)
                .withData("thread", ValueType.TEXT, row -> thread(recording, row))
                .withData("holder", ValueType.TEXT, row -> holder(recording, row))
                .withData(
                        "inferred",
                        ValueType.TEXT,
                        row -> row.kind() == WaitNode.Kind.THREAD
                                && row.first().entry().extras().ownerInferred())
                .withData("deadlocked", ValueType.TEXT, WaitNode::deadlocked)
                .withDisplay(
                        "Thread",
                        ValueType.TEXT,
                        row -> indent(row.depth()) + DumpSeriesWording.subject(row, recording))
                .with("behind", "Behind it", ValueType.COUNT, WaitNode::behind)
                .with("doing", "Doing", ValueType.TEXT, row -> DumpSeriesWording.detail(row, recording));
    }

    public static Result result(Query query) {
        Recording recording = query.scope().recording();
        SelectedDumps series = SelectedDumps.of(query.scope());
        Optional<DumpCensus> last = series.last();
        List<StackGroup> groups =
                last.map(census -> StackGroup.in(series, census.dump())).orElse(List.of());
        List<StuckThread> stuck =
                last.map(census -> StuckThread.at(series, census.dump())).orElse(List.of());
        List<WaitNode> tree =
                last.map(census -> WaitNode.in(series, census.dump())).orElse(List.of());
        String headline = last.map(census -> DumpSeriesWording.title(recording, census.dump(), query.text()) + ". "
                        + DumpSeriesWording.headline(series, census, tree, stuck))
                .orElse("There is no thread dump" + (query.scope().isWholeTime() ? "." : " in this range."));
        List<String> notes = Stream.concat(
                        query.missing(Topic.THREAD_DUMPS).stream(), DumpSeriesWording.limits(series).stream())
                .toList();
        return query.told(
                headline,
                notes,
                Map.of(),
                List.of(dumps(series), tree(recording, tree), stuck(recording, stuck), groups(recording, groups)));
    }

    /** The indent is visible, since HTML drops spaces. */
    private static String indent(int depth) {
        return depth == 0 ? "" : ". ".repeat(Math.min(depth, WaitNode.DEEPEST_INDENT));
    }

    private static @Nullable String thread(Recording recording, WaitNode node) {
        boolean isThread = node.kind() == WaitNode.Kind.THREAD || node.kind() == WaitNode.Kind.UNLISTED_HOLDER;
        return isThread ? DumpSeriesWording.subject(node, recording) : null;
    }

    private static @Nullable String holder(Recording recording, WaitNode node) {
        int owner = node.first().entry().owner();
        return node.kind() == WaitNode.Kind.THREAD && owner != 0 ? recording.threadName(owner) : null;
    }

    private static String state(ThreadSighting sighting) {
        return sighting.entry().state().name().toLowerCase(Locale.ROOT);
    }

    private static List<String> stack(ThreadSighting sighting) {
        return Frame.texts(sighting.entry().stack());
    }

    private static List<String> names(Recording recording, List<ThreadSighting> threads) {
        return threads.stream()
                .map(sighting -> recording.threadName(sighting.thread()))
                .toList();
    }
}
