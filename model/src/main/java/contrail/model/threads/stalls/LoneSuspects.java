package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.Resource;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Infers holders from a thread dump, where nothing can be timed. It names threads only if no others in the dump could be
 * what the waiters wait for.
 */
record LoneSuspects(
        Recording recording, StallId stall, ActivityLookup sightings, Map<Long, List<HolderAtMoment>> byDump) {
    private static final int FEWEST_WORKERS = 2;
    private static final int MOST_AWAITING = 3;

    List<HolderAtMoment> at(Moment moment) {
        if (!moment.isDumped()) {
            return List.of();
        }
        return byDump.computeIfAbsent(
                moment.nanos(),
                nanos -> suspects(moment).stream()
                        .map(entry -> new HolderAtMoment(sightings.of(entry.thread(), nanos), Cause.Basis.NO_OTHER))
                        .toList());
    }

    private List<ThreadDump.Entry> suspects(Moment moment) {
        ThreadDump dump = recording.facts().dumps().stream()
                .filter(candidate -> candidate.timeNanos() == moment.nanos())
                .findFirst()
                .orElse(null);
        // A dump that lists the owners of locks would have named this one's.
        if (dump == null || (dump.listsLockOwners() && stall.resource().type() == Resource.Type.LOCK)) {
            return List.of();
        }
        List<ThreadDump.Entry> entries = dump.entries();
        long awaitedLock = entries.stream()
                .filter(entry -> entry.thread() == moment.waiter())
                .mapToLong(ThreadDump.Entry::lockId)
                .findFirst()
                .orElse(0);
        CodeOwners owners = CodeOwners.of(recording);
        List<Frame> waiter = sightings.stack(moment.spot(), moment.row());
        Stream<ThreadDump.Entry> inOtherPools =
                entries.stream().filter(entry -> !pool(entry.thread()).equals(pool(moment.waiter())));
        return switch (stall.resource().type()) {
            case FUTURE -> {
                List<ThreadDump.Entry> others = inOtherPools.toList();
                List<ThreadDump.Entry> workers = fullExecutor(others.stream(), moment);
                yield workers.isEmpty() ? awaitingResults(related(others.stream(), moment), moment) : workers;
            }
            case QUEUE_SPACE, LATCH -> onePool(related(inOtherPools, moment));
            case LOCK, READ_LOCK, WRITE_LOCK ->
                oneThread(related(entries.stream(), moment)
                        .filter(entry -> entry.lockId() == 0 || entry.lockId() != awaitedLock)
                        // A thread that is blocked behind a waiter has not come to the lock yet.
                        .filter(entry -> entry.owner() == 0
                                || !stall.equals(sightings
                                        .of(entry.owner(), moment.nanos())
                                        .stall())));
            case CACHE_LOAD ->
                oneThread(related(entries.stream(), moment)
                        .filter(entry ->
                                owners.own(waiter).stream().limit(1).allMatch(owners.own(entry.stack())::contains)));
            default -> List.of();
        };
    }

    /** The few threads that wait for a result themselves. */
    private List<ThreadDump.Entry> awaitingResults(Stream<ThreadDump.Entry> entries, Moment moment) {
        List<ThreadDump.Entry> all = entries.filter(
                        entry -> sightings.of(entry.thread(), moment.nanos()).stall() instanceof StallId theirs
                                && theirs.resource().type() == Resource.Type.FUTURE)
                .toList();
        return all.size() <= MOST_AWAITING ? all : List.of();
    }

    /** The workers of the only executor that has none free. */
    private List<ThreadDump.Entry> fullExecutor(Stream<ThreadDump.Entry> entries, Moment moment) {
        Map<String, List<ThreadDump.Entry>> pools =
                entries.filter(LoneSuspects::isWorker).collect(Collectors.groupingBy(entry -> pool(entry.thread())));
        return onePool(pools.values().stream()
                .filter(workers -> workers.size() >= FEWEST_WORKERS
                        && workers.stream().allMatch(worker -> isAtWork(worker, moment) && runsAFuture(worker)))
                .flatMap(List::stream));
    }

    /** The threads at work in the class where the others wait, or in one that is named after it. */
    private Stream<ThreadDump.Entry> related(Stream<ThreadDump.Entry> entries, Moment moment) {
        String site = moment.spot().place().site() instanceof Method method ? method.className() : "";
        String outerClass = site.replaceFirst("\\$.*", "");
        return entries.filter(entry -> !outerClass.isEmpty()
                && entry.stack().stream()
                        .anyMatch(frame -> frame.method().className().startsWith(outerClass))
                && entry.stack().stream().noneMatch(frame -> isMain(frame.method(), outerClass))
                && isAtWork(entry, moment));
    }

    private boolean isAtWork(ThreadDump.Entry entry, Moment moment) {
        Activity seen = sightings.of(entry.thread(), moment.nanos());
        return seen.doing() != null && !stall.equals(seen.stall());
    }

    private List<ThreadDump.Entry> onePool(Stream<ThreadDump.Entry> entries) {
        List<ThreadDump.Entry> all = entries.toList();
        long pools = all.stream().map(entry -> pool(entry.thread())).distinct().count();
        return pools == 1 ? all : List.of();
    }

    private static List<ThreadDump.Entry> oneThread(Stream<ThreadDump.Entry> entries) {
        List<ThreadDump.Entry> all = entries.limit(2).toList();
        return all.size() == 1 ? all : List.of();
    }

    /** The main thread is in the main class whatever it does. */
    private static boolean isMain(Method method, String className) {
        return method.name().equals("main") && method.className().equals(className);
    }

    private static boolean isWorker(ThreadDump.Entry entry) {
        return entry.stack().stream().anyMatch(frame -> frame.method().name().equals("runWorker"));
    }

    private static boolean runsAFuture(ThreadDump.Entry entry) {
        return entry.stack().stream()
                .anyMatch(frame -> frame.method().className().contains("Future"));
    }

    private String pool(int thread) {
        return Names.pool(recording.threadName(thread));
    }
}
