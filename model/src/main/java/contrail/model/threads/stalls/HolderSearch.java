package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitsByEnd;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Asks of each moment of a stall who held the waiter up. What is recorded comes first, then the inferences.
 *
 * @param found for each moment, its witnesses; empty while the holder is not known
 */
record HolderSearch(
        Recording recording,
        StalledWaits stall,
        List<Moment> moments,
        ActivityLookup sightings,
        List<List<HolderAtMoment>> found) {
    /** A guess that explains less of the stalled time than this is more likely a coincidence. */
    static final double LEAST_INFERRED_SHARE = 0.25;

    /** Bounds the threads that are looked up for each moment. */
    private static final int MOST_WORKERS = 64;

    /** The rules are learnt from the lessons and applied to the moments. The waiters' stacks come most frequent first. Inferences that explain less than the given share are dropped. */
    static List<List<HolderAtMoment>> witnesses(
            Recording recording,
            StalledWaits stall,
            List<Moment> moments,
            List<Moment> lessons,
            List<List<Frame>> waiterStacks,
            ActivityLookup sightings,
            double leastShare) {
        HolderSearch search = new HolderSearch(recording, stall, moments, sightings, new ArrayList<>());
        moments.forEach(moment -> search.found.add(search.recorded(moment)));
        long open = search.found.stream().filter(List::isEmpty).count();
        if (open > 0 && open >= leastShare * moments.size()) {
            search.infer(
                    new StackRule(stall.id().resource().type(), waiterStacks, CodeOwners.of(recording)),
                    lessons,
                    leastShare);
        }
        return search.found;
    }

    /** No dump names the thread that initialises a class or holds a read lock. Its stack gives it away. */
    static Cause.Basis basisOfOwner(EventTable dumped, int row) {
        return DumpedWaits.isHolderInferred(dumped, row) ? Cause.Basis.STACK : Cause.Basis.RECORDED;
    }

    private List<HolderAtMoment> recorded(Moment moment) {
        if (moment.isDumped()) {
            int owner = moment.spot().source().waits().other().getInt(moment.row());

            return owner == 0
                    ? List.of()
                    : List.of(new HolderAtMoment(
                            sightings.of(owner, moment.nanos()),
                            basisOfOwner(moment.spot().source().table(), moment.row())));
        }
        return stall.id().resource().kind() == StallKind.MONITOR ? monitorHolder(moment) : List.of();
    }

    /** A holder that waits for another monitor of the same class is in this stall too, so the walk goes on from it. */
    private List<HolderAtMoment> monitorHolder(Moment moment) {
        Ownership ownership = Ownership.recorded(recording);
        int row = moment.row();
        boolean inferred = false;
        // Only wrongly deduced holders lead back to a wait that was passed.
        IntSet passed = new IntOpenHashSet();
        while (passed.add(row)) {
            Cancellation.check();
            Holders holders = ownership.holders(ownership.monitorOf(row).id());
            int stretch = holders.stretchAt(moment.nanos());
            if (holders.thread(stretch) == 0) {
                return List.of();
            }
            inferred |= holders.isInferred(stretch);
            Activity seen = sightings.of(holders.thread(stretch), moment.nanos());
            EventRef event = seen.event();
            if (!stall.id().equals(seen.stall())
                    || event == null
                    || !event.table().equals(ownership.table())) {
                return List.of(new HolderAtMoment(seen, inferred ? Cause.Basis.HAND_OVERS : Cause.Basis.RECORDED));
            }
            row = event.row();
        }
        return List.of();
    }

    private void infer(StackRule rule, List<Moment> lessons, double leastShare) {
        List<List<HolderAtMoment>> recorded = List.copyOf(found);
        HoldingWaits holding = new HoldingWaits(recording, stall, lessons, rule, sightings);
        fill(holding::at);
        fill(new LoneSuspects(recording, stall.id(), sightings, new HashMap<>())::at);
        fill(this::notifier);
        fill(holding::nextReleaser);
        limitShares();
        if (explainedShare() <= 1 - LEAST_INFERRED_SHARE) {
            ComputingHolders computing = new ComputingHolders(recording, stall, lessons, rule, sightings);
            if (explainedShare() < leastShare) {
                Collections.copy(found, recorded);
            }
            addComputing(computing);
            limitShares();
        }
        if (explainedShare() < leastShare) {
            Collections.copy(found, recorded);
        }
    }

    /**
     * Limits what the known holders of a moment answer for. A pool or an executor has several holders at once, and
     * those that are seen must not take the blame for those that are not.
     */
    private void limitShares() {
        int[] workers = stall.id().resource().type() == Resource.Type.FUTURE ? workers() : new int[0];
        // A pool is as large as the most holders that are seen at once.
        Occupancy seen = new Occupancy(found.stream().mapToInt(List::size).toArray());
        int poolSize = stall.id().resource().kind() == StallKind.POOL ? seen.ceiling() : 0;
        for (int i = 0; i < moments.size(); i++) {
            Cancellation.check();
            List<HolderAtMoment> witnesses = found.get(i);
            if (!witnesses.isEmpty()) {
                int holders =
                        Math.max(poolSize, witnesses.size() + otherBusyWorkers(workers, witnesses, moments.get(i)));
                found.set(
                        i,
                        witnesses.stream()
                                .map(witness -> witness.asOneOf(holders))
                                .toList());
            }
        }
    }

    /** The threads that run the tasks. There are none if the waiters run them for each other. */
    private int[] workers() {
        Set<Integer> waiters = moments.stream().map(Moment::waiter).collect(Collectors.toSet());
        int[] workers = found.stream()
                .flatMap(List::stream)
                .mapToInt(witness -> witness.seen().thread())
                .distinct()
                .toArray();
        boolean separate = Arrays.stream(workers).noneMatch(waiters::contains);
        return separate && workers.length <= MOST_WORKERS ? workers : new int[0];
    }

    private int otherBusyWorkers(int[] workers, List<HolderAtMoment> witnesses, Moment moment) {
        return (int) Arrays.stream(workers)
                .filter(thread ->
                        witnesses.stream().noneMatch(witness -> witness.seen().thread() == thread))
                .filter(thread -> sightings.isBetweenWaits(thread, moment.nanos()))
                .count();
    }

    /** Where a resource has several holders, some may compute while others wait. */
    private void addComputing(ComputingHolders computing) {
        boolean hasOneHolder = stall.id().isExclusive();
        for (int i = 0; i < moments.size(); i++) {
            Cancellation.check();
            Map<Integer, HolderAtMoment> byThread = new LinkedHashMap<>();
            found.get(i).forEach(witness -> byThread.put(witness.seen().thread(), witness));
            for (HolderAtMoment witness : computing.at(moments.get(i))) {
                if (byThread.isEmpty() || !hasOneHolder) {
                    byThread.putIfAbsent(witness.seen().thread(), witness);
                }
            }
            found.set(i, List.copyOf(byThread.values()));
        }
    }

    private double explainedShare() {
        return found.stream()
                .mapToDouble(witnesses -> witnesses.stream()
                        .mapToDouble(witness -> witness.shareAmong(witnesses.size()))
                        .sum())
                .average()
                .orElse(0);
    }

    /** The thread that ended the next {@code Object.wait} here, if it was at work at the moment. */
    private List<HolderAtMoment> notifier(Moment moment) {
        Waits waits = moment.spot().source().waits();
        if (waits.kind() != Waits.Kind.MONITOR_WAIT || moment.isDumped()) {
            return List.of();
        }
        WaitsByEnd byEnd = moment.spot().byEnd();
        int thread = waits.other().getInt(byEnd.row(byEnd.firstEndingAt(moment.nanos())));
        Activity seen = thread == 0 ? Activity.unseen(0) : sightings.of(thread, moment.nanos());
        boolean atWork = seen.doing() != null && !stall.id().equals(seen.stall());
        return atWork ? List.of(new HolderAtMoment(seen, Cause.Basis.NOTIFIER)) : List.of();
    }

    private void fill(Function<Moment, List<HolderAtMoment>> method) {
        for (int i = 0; i < moments.size(); i++) {
            Cancellation.check();
            if (found.get(i).isEmpty()) {
                found.set(i, method.apply(moments.get(i)));
            }
        }
    }
}
