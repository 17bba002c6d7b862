package contrail.model.threads.waits;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Names;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides for each spot whether its threads wait for work or in the middle of it. Known frames settle the clear cases.
 * The rest follows from this: a thread has one wait for work, and that is its shallowest.
 */
final class Idleness {
    /** A wait no more than this many frames below the thread's shallowest may be a second loop. */
    private static final int LOOP_FRAMES = 2;

    /** A thread's own loop is seldom this many frames deep. */
    private static final int DEEP_FRAMES = 12;

    private static final int STEADY_PARTS = 12;
    private static final int FIRST_EPHEMERAL_PORT = 32_768;
    private static final long SHORT_WAIT_NANOS = 5_000_000;
    private static final int MOST_PEER_SPOTS = 8;

    private final Recording recording;
    private final List<WaitSite> spots;

    /** By thread, the depth of its shallowest wait that could be for work, and of the shallowest that is not a sleep. */
    private final int[] shallowestRest;

    private final int[] shallowestFetch;

    /** The longest recorded wait at each place where threads rest. */
    private final Map<WaitPlace, Long> longestRests = new HashMap<>();

    /** The pools of which a thread is known to wait for work. */
    private final Set<String> workerPools = new HashSet<>();

    Idleness(Recording recording, List<WaitSite> spots) {
        this.recording = recording;
        this.spots = spots;
        shallowestRest = new int[recording.threads().size()];
        Arrays.fill(shallowestRest, Integer.MAX_VALUE);
        shallowestFetch = shallowestRest.clone();
    }

    void settle() {
        spots.forEach(this::noteDepth);
        noteSampledSelectors();
        for (WaitSite spot : spots) {
            Cancellation.check();
            spot.settle(verdict(spot));
            if (spot.isIdle() && spot.source().origin() == WaitSource.Origin.EVENTS) {
                longestRests.merge(spot.place(), spot.longestNanos(), Math::max);
            }
        }
        spots.stream().filter(this::isUsualRest).toList().forEach(spot -> spot.settle(WaitSite.Verdict.RESTING));
        spots.stream().filter(this::isFreedByPeers).toList().forEach(spot -> spot.settle(WaitSite.Verdict.STALLED));
    }

    private void noteDepth(WaitSite spot) {
        WaitPlace place = spot.place();
        boolean known = isKnownIdle(spot) && place.context() != WaitPlace.Context.NO_STACK;
        if (!known
                && (place.context() != WaitPlace.Context.UNKNOWN
                        || place.resource().type().habit() != Resource.Habit.WORK_OR_REST)) {
            return;
        }
        int depth = known ? 0 : place.depth();
        spot.threads().stream().forEach(thread -> {
            shallowestRest[thread] = Math.min(shallowestRest[thread], depth);
            if (place.resource().kind() != StallKind.SLEEP) {
                shallowestFetch[thread] = Math.min(shallowestFetch[thread], depth);
            }
            if (known && spot.source().origin() == WaitSource.Origin.DUMPS) {
                workerPools.add(Names.pool(recording.threadName(thread)));
            }
        });
    }

    /** A thread that waits in a selector leaves no event, but samples find it there. */
    private void noteSampledSelectors() {
        CodeOwners owners = CodeOwners.of(recording);
        for (Samples samples : recording.facts().samples(Samples.Kind.NATIVE)) {
            EventTable table = samples.table();
            Map<Integer, Boolean> idleStacks = new HashMap<>();
            for (int row = 0; row < table.size(); row++) {
                if (idleStacks.computeIfAbsent(
                        table.stack(row),
                        stack -> owners.has(KnownFrames.IDLE, table.symbols().frames(stack)))) {
                    shallowestRest[table.thread(row)] = 0;
                    shallowestFetch[table.thread(row)] = 0;
                }
            }
        }
    }

    private static boolean isKnownIdle(WaitSite spot) {
        Resource resource = spot.place().resource();
        if (resource.type() == Resource.Type.FREE_HEAP) {
            return false;
        }
        boolean ofRecorder = resource.name() != null && resource.name().startsWith("jdk.jfr.");
        return switch (spot.place().context()) {
            case IDLE -> true;
            case ONLY_JDK, NO_STACK -> ofRecorder || resource.type().habit() == Resource.Habit.WORK_OR_REST;
            case REQUEST, EVENT_LOOP, QUERY, UNKNOWN -> false;
        };
    }

    private WaitSite.Verdict verdict(WaitSite spot) {
        WaitPlace place = spot.place();
        if (isKnownIdle(spot)) {
            return place.context() == WaitPlace.Context.NO_STACK ? WaitSite.Verdict.RESTING : WaitSite.Verdict.IDLE;
        } else if (place.context() != WaitPlace.Context.UNKNOWN
                || place.resource().type().habit() != Resource.Habit.WORK_OR_REST) {
            return WaitSite.Verdict.STALLED;
        }
        return isMidWork(spot) ? WaitSite.Verdict.STALLED : WaitSite.Verdict.RESTING;
    }

    private boolean isMidWork(WaitSite spot) {
        Resource.Type type = spot.place().resource().type();
        int depth = spot.place().depth();
        int threads = spot.threads().cardinality();
        boolean isHandOver =
                type == Resource.Type.PERMIT || type == Resource.Type.FUTURE || type == Resource.Type.LATCH;
        if (type == Resource.Type.SOCKET_READ && readsFromClients(spot)) {
            return false;
        } else if (isCallThatMustReturn(spot)) {
            return true;
        } else if (isHandOver && threads > 1 && !mayBeLoopOnLatch(spot)) {
            return true;
        }
        if (type == Resource.Type.TRACED_PARK && threads > 1 && isOnlyWaitOfShortThreads(spot)) {
            return true;
        }
        boolean mayBeLoop = type == Resource.Type.QUEUE_ITEM || type == Resource.Type.SIGNAL;
        int deeperThan = depth - (mayBeLoop ? LOOP_FRAMES : 0);
        if (spot.threads().stream().anyMatch(thread -> shallowestFetch[thread] < deeperThan)) {
            return !isOneThreadsLoop(spot);
        } else if (spot.source().origin() == WaitSource.Origin.DUMPS) {
            // A dump shows one wait of each thread, so its fellows and its depth must tell.
            boolean isDeep = threads > 1 && depth >= DEEP_FRAMES;
            return isDeep || (depth > LOOP_FRAMES && spot.threads().stream().anyMatch(this::isInWorkerPool));
        }
        // No thread here fetches its work elsewhere, so this is work only if it comes and goes.
        boolean belowRest = spot.threads().stream().anyMatch(thread -> shallowestRest[thread] < deeperThan);
        boolean inTask = sleepsInATask(spot) || spot.threads().stream().allMatch(this::livesForOneTask);
        return (belowRest || depth >= DEEP_FRAMES || inTask) && !isSteady(spot);
    }

    /** A thread that starts, waits here once and ends has no loop in which it could wait for work. */
    private boolean isOnlyWaitOfShortThreads(WaitSite spot) {
        return spot.size() == spot.threads().cardinality()
                && spot.threads().stream()
                        .mapToObj(recording.threads()::get)
                        .allMatch(thread -> thread.startNanos() != Column.ABSENT && thread.endNanos() != Column.ABSENT);
    }

    /** A thread of its own often rests on a latch between rounds of work, and a dump cannot show it come and go. */
    private static boolean mayBeLoopOnLatch(WaitSite spot) {
        return spot.source().origin() == WaitSource.Origin.DUMPS
                && spot.place().resource().type() == Resource.Type.LATCH
                && !isInATask(spot);
    }

    private static boolean isInATask(WaitSite spot) {
        return spot.stack().stream().anyMatch(frame -> frame.method().name().equals("runWorker"));
    }

    private static boolean sleepsInATask(WaitSite spot) {
        return spot.place().resource().kind() == StallKind.SLEEP
                && spot.source().origin() == WaitSource.Origin.EVENTS
                && isInATask(spot);
    }

    /** An executor's thread may have been given a task that is itself a loop. */
    private boolean isOneThreadsLoop(WaitSite spot) {
        return spot.threads().cardinality() == 1
                && spot.totalNanos() >= 0.8 * recording.span().lengthNanos();
    }

    private boolean isInWorkerPool(int thread) {
        String pool = Names.pool(recording.threadName(thread));
        return !pool.equals("Thread-*") && workerPools.contains(pool);
    }

    private boolean livesForOneTask(int thread) {
        return recording.threads().get(thread).virtual();
    }

    /** A server's clients each have a port of their own, while all connections to one server share its port. */
    private static boolean readsFromClients(WaitSite spot) {
        List<String> peers = spot.subjects();
        long clients = peers.stream()
                .map(peer -> peer.substring(peer.lastIndexOf(':') + 1))
                .filter(port -> port.matches("\\d{5}") && Integer.parseInt(port) >= FIRST_EPHEMERAL_PORT)
                .distinct()
                .count();
        return clients >= 2 && clients * 2 > spot.threads().cardinality() && clients * 2 > peers.size();
    }

    /** Whether about as many threads wait here at any time, through most of the recording. */
    private boolean isSteady(WaitSite spot) {
        TimeRange span = recording.span();
        TimeRange extent = span.clamp(spot.extent());
        if (extent.lengthNanos() < 0.6 * span.lengthNanos()) {
            return false;
        }
        Levels levels = new Levels(extent, STEADY_PARTS);
        EventTable table = spot.source().table();
        for (int i = 0; i < spot.size(); i++) {
            levels.add(table.start(spot.row(i)), table.end(spot.row(i)));
        }
        return levels.usual() >= 0.4 * levels.mean();
    }

    /** Threads that take turns at a home-made pool look like consumers of a queue, but wake when a peer is done. */
    private boolean isFreedByPeers(WaitSite spot) {
        Resource.Type type = spot.place().resource().type();
        boolean mayBePool = type == Resource.Type.QUEUE_ITEM || type == Resource.Type.SIGNAL;
        if (!mayBePool
                || spot.verdict() != WaitSite.Verdict.RESTING
                || spot.threads().cardinality() < 2
                || spot.totalNanos() < SHORT_WAIT_NANOS * spot.size()) {
            return false;
        }
        List<WaitSite> peers = spots.stream()
                .filter(other -> !other.equals(spot)
                        && other.verdict() != WaitSite.Verdict.IDLE
                        && other.threads().intersects(spot.threads()))
                .filter(other -> other.source().origin() == WaitSource.Origin.EVENTS
                        && !other.place().resource().kind().hasHolder())
                .sorted(Comparator.comparingLong(WaitSite::totalNanos).reversed())
                .limit(MOST_PEER_SPOTS)
                .toList();
        PausedTime pauses = PausedTime.of(recording);
        return peers.stream()
                .map(peer -> WakeTiming.of(List.of(spot.byEnd()), peer.byEnd(), spot.extent(), pauses))
                .anyMatch(timing -> timing.trials() >= 4 && timing.confirms(peers.size()));
    }

    /** A scheduled job is meant to end, and so is a child process that a task or the main thread waits for. */
    private boolean isCallThatMustReturn(WaitSite spot) {
        if (spot.source().origin() == WaitSource.Origin.EVENTS
                || spot.place().resource().kind() != StallKind.IO
                || spot.place().caller() == null) {
            return false;
        }
        boolean isScheduled = spot.stack().stream()
                .anyMatch(frame -> frame.method().className().endsWith("$ScheduledFutureTask"));
        boolean isAwaited = isInATask(spot)
                || spot.threads().stream()
                        .anyMatch(thread -> recording.threadName(thread).equals("main"));
        return isScheduled || (isAwaited && spot.place().resource().type() == Resource.Type.CHILD_PROCESS);
    }

    /** Whether an unfinished wait is one more of those in which events show its threads resting, as in long polling. */
    private boolean isUsualRest(WaitSite spot) {
        return spot.source().origin() != WaitSource.Origin.EVENTS
                && !spot.isIdle()
                && longestRests.getOrDefault(spot.place(), 0L) * 2 >= spot.longestNanos();
    }
}
