package contrail.model.export.catalog;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.spans.ThreadTimes;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each thread was doing when, as the timeline shows it. */
final class StateTables {
    /** A null evidence is that of a gap, or of the events that name no thread. */
    record Stretch(
            int thread,
            long startNanos,
            long nanos,
            ThreadState state,
            boolean idle,
            @Nullable Evidence evidence,
            int row) {}

    private StateTables() {}

    static Table<Stretch> states(Scope scope, StackIds stacks) {
        return Table.derived(
                        "thread_states",
                        "Each thread's life in stretches that do not overlap, cut to the time asked about",
                        () -> rows(scope))
                .with("start", ColumnType.TIMESTAMPTZ, "When it began", Stretch::startNanos)
                .withNumber("duration_nanos", "How long it lasted", Stretch::nanos)
                .withThread(scope.recording(), Stretch::thread)
                .withNumber("stack_id", "The stack of its wait or first sample", row -> stackOf(row, stacks))
                .withText(
                        "state",
                        "running, blocked, waiting, parked, sleeping, io or unknown",
                        row -> Table.word(row.state))
                .withFlag("idle", "Whether the thread was waiting for work", Stretch::idle)
                .withFlag(
                        "stalled",
                        "Whether it was waiting in the middle of its work",
                        row -> row.state.orIdle(row.idle).isStalled())
                .withFlag(
                        "inferred",
                        "Whether the state is deduced, not recorded",
                        row -> row.evidence == null ? null : row.evidence.inferred());
    }

    private static @Nullable Long stackOf(Stretch stretch, StackIds stacks) {
        return switch (stretch.evidence) {
            case Evidence.Wait wait -> stacks.of(new EventRef(wait.waits().table(), stretch.row));
            case Evidence.Sampled sampled ->
                stacks.of(new EventRef(sampled.samples().table(), stretch.row));
            case null, default -> null;
        };
    }

    private static Stream<Stretch> rows(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        return ThreadTimes.of(scope).stream()
                .flatMap(times -> times.thread() == 0
                        ? totals(times)
                        : stretches(times.thread(), lanes.lane(times.thread()), scope.range()));
    }

    /** Events that name no thread may overlap, so they have a sum for each state and no start. */
    private static Stream<Stretch> totals(ThreadTimes times) {
        return ThreadState.ALL.stream()
                .filter(state -> times.nanos(state) > 0)
                .map(state -> new Stretch(0, Column.ABSENT, times.nanos(state), state, false, null, 0));
    }

    private static Stream<Stretch> stretches(int thread, Lane lane, TimeRange range) {
        long at = range.clamp(lane.life().startNanos());
        long end = range.clamp(lane.life().endNanos());
        Spans spans = lane.spans();
        Stream.Builder<Stretch> stretches = Stream.builder();
        for (int span = spans.firstEndingAfter(at); span < spans.size() && spans.start(span) < end; span++) {
            long from = Math.max(at, spans.start(span));
            long to = Math.min(end, spans.end(span));
            if (from > at) {
                stretches.add(gap(thread, at, from));
            }
            if (to > from) {
                boolean idle = lane.shown(span) == ThreadState.IDLE;
                stretches.add(new Stretch(
                        thread, from, to - from, lane.state(span), idle, lane.evidence(span), spans.row(span)));
            }
            at = to;
        }
        if (end > at) {
            stretches.add(gap(thread, at, end));
        }
        return stretches.build();
    }

    private static Stretch gap(int thread, long fromNanos, long toNanos) {
        return new Stretch(thread, fromNanos, toNanos - fromNanos, ThreadState.UNKNOWN, false, null, 0);
    }
}
