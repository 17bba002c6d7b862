package contrail.model.topics.requests;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.Origin;
import contrail.model.data.table.Column;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.threads.spans.Lanes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the lanes of workers into requests. A request is the stretch between two waits for work. A short wait for work has no event on HotSpot,
 * so a stretch is also cut where its code shows that another request has begun.
 */
final class InferredRequests {
    private static final int FEWEST_WORKERS = 3;
    private static final int SIGNS_TO_LEARN_FROM = 1000;
    private static final int THREADS_TO_LEARN_FROM = 200;
    private static final int MOST_SAMPLED_SPANS = 20_000;

    /** A worker whose timed wait runs out is back in it sooner than this. */
    private static final long SHORTEST_UNNAMED_NANOS = 200_000;

    /** A thread that can rest without an event may have done so in a longer gap. */
    private static final long LONGEST_GAP_NANOS = 100_000_000;

    private record Pool(List<Integer> threads, EntryPoints entries, boolean isServing, int workers) {}

    private final TableBuilder rows;
    private final Pool pool;
    private final int thread;
    private final boolean restsUnseen;
    private final Lanes lanes;
    private final Map<Method, Integer> names = new HashMap<>();

    /** Where the current request began; absent between two requests, unless a wait for work has just ended. */
    private long start = Column.ABSENT;

    private boolean isStartSeen;
    private long lastSignEnd = Column.ABSENT;
    private @Nullable Method endpoint;
    private int firstLongStack;

    private InferredRequests(TableBuilder rows, Recording recording, Pool pool, int thread, boolean restsUnseen) {
        this.rows = rows;
        this.pool = pool;
        this.thread = thread;
        this.restsUnseen = restsUnseen;
        lanes = Lanes.of(recording);
    }

    /** Says whether the pools are known to serve requests. If none is, every pool that runs the user's code counts. */
    static boolean addTo(TableBuilder rows, Recording recording) {
        if (recording.origin().kind() != Origin.Kind.FLIGHT_RECORDING) {
            return false;
        }
        int mostSampled = MOST_SAMPLED_SPANS / recording.threads().size() + 1;
        List<Pool> pools =
                Scope.of(recording)
                        .threadIds()
                        .boxed()
                        .collect(Collectors.groupingBy(recording::poolName))
                        .values()
                        .stream()
                        .filter(threads -> threads.size() >= FEWEST_WORKERS)
                        .map(threads -> learn(recording, threads, mostSampled))
                        .toList();
        boolean areServed = pools.stream().anyMatch(Pool::isServing);
        for (Pool pool : pools) {
            boolean takesRequests = areServed ? pool.isServing : pool.workers >= FEWEST_WORKERS;
            if (!takesRequests) {
                continue;
            }
            for (int thread : pool.threads) {
                Cancellation.check();
                List<Sign> signs = Sign.of(recording, thread, Integer.MAX_VALUE, mostSampled);
                boolean restsUnseen = !recording.threads().get(thread).virtual()
                        && signs.stream().noneMatch(sign -> sign.kind() == Sign.Kind.REST);
                InferredRequests cutter = new InferredRequests(rows, recording, pool, thread, restsUnseen);
                signs.forEach(cutter::take);
                cutter.endAtLastSign();
            }
        }
        return areServed;
    }

    private static Pool learn(Recording recording, List<Integer> threads, int mostSampled) {
        EntryPoints entries = new EntryPoints();
        boolean isServing = false;
        int workers = 0;
        for (int i = 0; i < threads.size(); i += 1 + threads.size() / THREADS_TO_LEARN_FROM) {
            Cancellation.check();
            List<Sign> signs = Sign.of(recording, threads.get(i), SIGNS_TO_LEARN_FROM, mostSampled);
            entries.learn(signs);
            isServing |= signs.stream().anyMatch(Sign::isServing);
            boolean rests = recording.threads().get(threads.get(i)).virtual()
                    || signs.stream().anyMatch(sign -> sign.kind() != Sign.Kind.WORK);
            workers += rests
                            && signs.stream()
                                    .anyMatch(sign -> sign.kind() == Sign.Kind.WORK
                                            && !sign.own().isEmpty())
                    ? 1
                    : 0;
        }
        return new Pool(threads, entries, isServing, workers);
    }

    private void take(Sign sign) {
        switch (sign.kind()) {
            case REST -> {
                end(sign.start(), true);
                start = sign.end();
                isStartSeen = true;
            }
            case SAMPLED_REST -> endAtLastSign();
            case WORK -> work(sign);
        }
    }

    private void work(Sign sign) {
        Method named = pool.entries.of(sign.own());
        boolean isLong = sign.stack() != 0 && sign.nanos() >= LONGEST_GAP_NANOS;
        boolean isOther = named != null && endpoint != null && !named.equals(endpoint);
        boolean beginsAgain = isLong && sign.stack() == firstLongStack && hasBacklog(sign.start());
        if (isOther
                || beginsAgain
                || (restsUnseen && lastSignEnd != Column.ABSENT && sign.start() - lastSignEnd > LONGEST_GAP_NANOS)) {
            endAtLastSign();
        }
        start = start == Column.ABSENT ? sign.start() : start;
        endpoint = named == null ? endpoint : named;
        firstLongStack = firstLongStack == 0 && isLong ? sign.stack() : firstLongStack;
        lastSignEnd = Math.max(lastSignEnd, sign.end());
    }

    /** While its fellows wait for work, a thread that comes to the same wait again is still in one request, as in a retry. */
    private boolean hasBacklog(long nanos) {
        return pool.threads.stream()
                .limit(THREADS_TO_LEARN_FROM)
                .map(lanes::lane)
                .noneMatch(lane -> lane.spans().near(nanos, 0) >= 0
                        && lane.shown(lane.spans().near(nanos, 0)) == ThreadState.IDLE);
    }

    private void endAtLastSign() {
        end(lastSignEnd, false);
    }

    private void end(long nanos, boolean isEndSeen) {
        boolean isWhole = isStartSeen && isEndSeen;
        if (start != Column.ABSENT
                && nanos > start
                && (endpoint != null
                        || (isWhole && nanos - start >= SHORTEST_UNNAMED_NANOS && nanos - start < LONGEST_GAP_NANOS))) {
            int name = endpoint == null
                    ? rows.symbols().intern(Requests.UNNAMED)
                    : names.computeIfAbsent(endpoint, this::nameOf);
            rows.add(start, nanos - start, thread, 0, new long[] {name, isWhole ? 0 : 1, 0, 0});
        }
        start = Column.ABSENT;
        isStartSeen = false;
        lastSignEnd = Column.ABSENT;
        endpoint = null;
        firstLongStack = 0;
    }

    private int nameOf(Method method) {
        return rows.symbols().intern(method.sourceName());
    }
}
