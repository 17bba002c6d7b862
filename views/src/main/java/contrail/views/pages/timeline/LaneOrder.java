package contrail.views.pages.timeline;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.text.Names;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts the threads of a timeline. */
final class LaneOrder {

    /** What a thread is sorted by. It is worked out once, and not for each comparison. */
    private record Ranked(int thread, long rank, long tieBreak, String name) {}

    private static final Comparator<Ranked> ASCENDING = Comparator.comparingLong(Ranked::rank)
            .thenComparingLong(Ranked::tieBreak)
            .thenComparing(Ranked::name);

    private final Recording recording;
    private final Arrangement.Order order;
    private final Lanes lanes;
    /** By thread, the waiting time of others that it caused. */
    private final long[] causedNanos;

    private LaneOrder(Recording recording, Arrangement.Order order) {
        this.recording = recording;
        this.order = order;
        lanes = Lanes.of(recording);
        causedNanos = new long[recording.threads().size()];
        if (order == Arrangement.Order.STALLED) {
            for (RootCause cause : Blocking.of(Scope.of(recording)).rootCauses()) {
                causedNanos[cause.thread()] = cause.blockedNanos();
            }
            Stalls.of(Scope.of(recording)).all().forEach(this::noteHolders);
        }
    }

    static List<Integer> sorted(Recording recording, IntStream threads, Arrangement.Order order) {
        LaneOrder ranking = new LaneOrder(recording, order);
        return threads.mapToObj(ranking::ranked)
                .sorted(ASCENDING)
                .map(Ranked::thread)
                .toList();
    }

    /** Holders that took turns are not moved up, as no one of them is to blame. */
    private void noteHolders(Stall stall) {
        for (Cause cause : stall.causes()) {
            long nanos = Math.round(cause.share() * stall.stalledNanos());
            causedNanos[cause.thread()] = Math.max(causedNanos[cause.thread()], nanos);
        }
    }

    private Ranked ranked(int thread) {
        Cancellation.check();
        String name = Names.sortKey(recording.threadName(thread));
        return switch (order) {
            case STALLED -> byStalledTime(thread, name);
            case NAME -> new Ranked(thread, 0, 0, name);
            case START -> new Ranked(thread, lanes.lane(thread).life().startNanos(), 0, name);
        };
    }

    /** The threads that held others up stay beside those that were stalled. Virtual threads come next, idle ones last. */
    private Ranked byStalledTime(int thread, String name) {
        Lane lane = lanes.lane(thread);
        long involved = Math.max(causedNanos[thread], lane.stalledNanos(TimeRange.ALWAYS));
        long activity =
                lane.nanos(ThreadState.RUNNING, TimeRange.ALWAYS) + lane.spans().size();
        boolean virtual = recording.threads().get(thread).virtual();
        return new Ranked(thread, -involved, virtual ? Long.MIN_VALUE : -activity, name);
    }
}
