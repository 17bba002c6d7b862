package contrail.views.pages.timeline;

import contrail.model.Cancellation;
import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.RootCause;
import contrail.model.threads.Lane;
import contrail.model.threads.Lanes;
import contrail.model.threads.ThreadTimes;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts the threads of a timeline. */
final class LaneOrder {
    /** In telling how active a thread is, running counts this many times more than I/O, sleeping or parking. */
    private static final int RUNNING_WEIGHT = 1000;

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
        if (order == Arrangement.Order.BLOCKED) {
            for (RootCause cause : Blocking.of(Scope.of(recording)).rootCauses()) {
                causedNanos[cause.thread()] = cause.blockedNanos();
            }
        }
    }

    static List<Integer> sorted(Recording recording, IntStream threads, Arrangement.Order order) {
        LaneOrder ranking = new LaneOrder(recording, order);
        return threads.mapToObj(ranking::ranked)
                .sorted(ASCENDING)
                .map(Ranked::thread)
                .toList();
    }

    private Ranked ranked(int thread) {
        Cancellation.check();
        String name = Names.sortKey(recording.threadName(thread));
        return switch (order) {
            case BLOCKED -> byBlockedTime(thread, name);
            case NAME -> new Ranked(thread, 0, 0, name);
            case START -> new Ranked(thread, lanes.lane(thread).life().startNanos(), 0, name);
        };
    }

    /** The threads that held others up stay beside those that were blocked. Virtual threads come next, idle ones last. */
    private Ranked byBlockedTime(int thread, String name) {
        Lane lane = lanes.lane(thread);
        ThreadTimes times = new ThreadTimes(thread, lane.stateNanos(TimeRange.ALWAYS));
        long involved = Math.max(causedNanos[thread], times.nanos(ThreadState.BLOCKED));
        long resting =
                times.nanos(ThreadState.IO) + times.nanos(ThreadState.SLEEPING) + times.nanos(ThreadState.PARKED);
        long activity = times.nanos(ThreadState.RUNNING)
                + resting / RUNNING_WEIGHT
                + lane.spans().size();
        boolean virtual = recording.threads().get(thread).virtual();
        return new Ranked(thread, -involved, virtual ? Long.MIN_VALUE : -activity, name);
    }
}
