package contrail.model.topics.waiting;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.wording.StallSummary;
import contrail.model.threads.wording.StallWording;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A pool that falls silent until the end. A wait leaves no event until it ends, so without a dump this is all that a hang shows. */
public final class SilenceRules {
    public static final List<Rule> ALL = List.of(Rule.of(
            "silent-threads",
            "Waits for tasks and queues",
            "A pool gives no sign at the end, and no dump shows it. It warns if the pool started threads that never came back.",
            SilenceRules::check,
            Topic.PARKS));

    @Threshold(rule = "silent-threads", meaning = "How long a pool must be silent at the end")
    private static final long SHORTEST_NANOS = 3_000_000_000L;

    @Threshold(
            rule = "silent-threads",
            meaning = "The waits for work that must have ended there in as long a time before")
    private static final int FEWEST_TASKS = 10;

    @Threshold(rule = "silent-threads", meaning = "The threads that the pool must start meanwhile for a warning")
    private static final int FEWEST_NEW = 3;

    record Silence(int threads, int newThreads, long nanos) {}

    private SilenceRules() {}

    private static void check(Scope scope, Rule.Report report) {
        Recording recording = scope.recording();
        scope
                .threadIds()
                .boxed()
                .filter(thread -> !recording.threads().get(thread).virtual()
                        && recording.threads().get(thread).endNanos() == Column.ABSENT)
                .collect(Collectors.groupingBy(recording::poolName, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(pool -> pool.size() > 1)
                .forEach(pool -> judge(scope.with(ThreadFilter.of(pool.stream().mapToInt(Integer::intValue))), report));
    }

    private static void judge(Scope pool, Rule.Report report) {
        Recording recording = pool.recording();
        List<Lane> lanes = pool.threadIds()
                .mapToObj(Lanes.of(recording)::lane)
                .filter(lane -> lane.spans().size() > 0)
                .toList();
        long lastSign = lanes.stream()
                .mapToLong(lane -> lane.spans().end(lane.spans().size() - 1))
                .max()
                .orElse(Long.MAX_VALUE);
        long end = recording.watched().endNanos();
        if (lastSign > end - SHORTEST_NANOS || !pool.range().contains(end)) {
            return;
        }
        Scope silence = pool.with(new TimeRange(lastSign, end));
        if (tasks(lanes, new TimeRange(lastSign - SHORTEST_NANOS, lastSign)) < FEWEST_TASKS || isSeen(silence)) {
            return;
        }
        // A pool with an idle thread would have given it the task, and the end of that wait would be a sign.
        int born = (int) pool.threadIds()
                .filter(thread -> recording.threads().get(thread).startNanos() > lastSign - SHORTEST_NANOS
                        && Lanes.of(recording).lane(thread).nanos(ThreadState.IDLE, TimeRange.ALWAYS) == 0)
                .count();
        boolean hangs = born >= FEWEST_NEW;
        if (!hangs && !StallRules.warnings(Scope.of(recording)).isEmpty()) {
            // The stall that is told explains why no work came.
            return;
        }
        String title = report.options().when(silence.range()) + ", "
                + new StallWording(Stalls.of(Scope.of(recording)), report.options()).threads(pool.threads())
                + (hangs
                        ? " hung (inferred): the pool started " + Units.count(born, "thread")
                                + " for new work, and none came back."
                        : " gave no sign. Either their work stopped coming, or they hang.");
        String detail = "A wait is recorded only when it ends, so what they wait for is not known. Run "
                + StallSummary.dumpCommand(pool) + " to see it.";
        long lost = hangs ? born * silence.range().lengthNanos() : 0;
        report.about(new Silence(
                        (int) pool.threadIds().count(), born, silence.range().lengthNanos()))
                .add(
                        hangs ? Finding.Severity.WARNING : Finding.Severity.INFO,
                        title,
                        detail,
                        silence,
                        Rule.Loss.of(lost, List.of()));
    }

    private static long tasks(List<Lane> lanes, TimeRange range) {
        return lanes.stream()
                .mapToLong(lane -> IntStream.range(
                                lane.spans().firstEndingAfter(range.startNanos()),
                                lane.spans().size())
                        .filter(span -> lane.shown(span) == ThreadState.IDLE)
                        .count())
                .sum();
    }

    /** A dump or a sample in native code says where the threads are. */
    private static boolean isSeen(Scope silence) {
        return ThreadDump.lastIn(silence).isPresent()
                || silence.facts().samples(Samples.Kind.NATIVE).stream()
                        .anyMatch(samples -> silence.events(samples.table()).size() > 1);
    }
}
