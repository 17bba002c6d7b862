package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Limits what the known holders of a moment answer for. A pool or an executor has several holders at once, and those
 * that are seen must not take the blame for those that are not.
 */
final class HolderShares {
    /** Bounds the threads that are looked up for each moment. */
    private static final int MOST_WORKERS = 64;

    private HolderShares() {}

    /** There is a list of witnesses for each moment. */
    static List<List<HolderAtMoment>> limited(
            StallId stall, List<Moment> moments, List<List<HolderAtMoment>> found, ActivityLookup sightings) {
        int[] workers = stall.resource().type() == Resource.Type.FUTURE ? workers(moments, found) : new int[0];
        int poolSize = stall.resource().kind() == StallKind.POOL ? poolSize(found) : 0;
        List<List<HolderAtMoment>> limited = new ArrayList<>();
        for (int i = 0; i < moments.size(); i++) {
            Cancellation.check();
            List<HolderAtMoment> witnesses = found.get(i);
            int holders = Math.max(
                    poolSize, witnesses.size() + otherBusyWorkers(workers, witnesses, moments.get(i), sightings));
            limited.add(
                    witnesses.stream().map(witness -> witness.asOneOf(holders)).toList());
        }
        return limited;
    }

    /** A pool is as large as the most holders that are seen at once. */
    private static int poolSize(List<List<HolderAtMoment>> found) {
        return new Occupancy(found.stream().mapToInt(List::size).toArray()).ceiling();
    }

    /** The threads that run the tasks. There are none if the waiters run them for each other. */
    private static int[] workers(List<Moment> moments, List<List<HolderAtMoment>> found) {
        Set<Integer> waiters = moments.stream().map(Moment::waiter).collect(Collectors.toSet());
        int[] workers = found.stream()
                .flatMap(List::stream)
                .mapToInt(witness -> witness.seen().thread())
                .distinct()
                .toArray();
        boolean separate = Arrays.stream(workers).noneMatch(waiters::contains);
        return separate && workers.length <= MOST_WORKERS ? workers : new int[0];
    }

    private static int otherBusyWorkers(
            int[] workers, List<HolderAtMoment> witnesses, Moment moment, ActivityLookup sightings) {
        if (witnesses.isEmpty()) {
            return 0;
        }
        return (int) Arrays.stream(workers)
                .filter(thread ->
                        witnesses.stream().noneMatch(witness -> witness.seen().thread() == thread))
                .filter(thread -> sightings.isBetweenWaits(thread, moment.nanos()))
                .count();
    }
}
