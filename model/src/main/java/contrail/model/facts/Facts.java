package contrail.model.facts;

import contrail.model.table.EventTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a recording's events mean, in terms that hold for every format. Tables in these lists are never empty.
 *
 * @param waits at most one of kind {@code MONITOR_ENTER}
 * @param dumps in order of time
 * @param lostBytes how much the VM reported dropping before it reached the file
 */
public record Facts(
        List<Waits> waits,
        OwnerRule ownerRule,
        List<Samples> samples,
        List<Activities> activities,
        List<Pauses> pauses,
        CpuLoad cpuLoad,
        ThreadLoad threadLoad,
        List<Calls> calls,
        List<AgentCalls> agentCalls,
        List<Handles> handles,
        ModuleExports modules,
        List<ThreadDump> dumps,
        long lostBytes,
        Map<Topic, Coverage> coverage) {

    /** Which thread a monitor wait names as the owner. */
    public enum OwnerRule {
        /** The last thread to release the monitor before the waiter got it. */
        LAST_RELEASER,
        /** The thread that held the monitor when the wait began. */
        OWNER_AT_START,
        /** Like {@link #LAST_RELEASER}, but the importer deduced it. */
        INFERRED_RELEASER
    }

    public Coverage coverage(Topic topic) {
        return coverage.getOrDefault(topic, Coverage.missing("This kind of file does not hold it."));
    }

    public Optional<Waits> monitorWaits() {
        return waits.stream()
                .filter(some -> some.kind() == Waits.Kind.MONITOR_ENTER)
                .findFirst();
    }

    public List<Samples> samples(Samples.Kind kind) {
        return samples.stream().filter(some -> some.kind() == kind).toList();
    }

    /** Returns every table that any fact holds, each once. */
    public List<EventTable> tables() {
        List<EventTable> tables = new ArrayList<>();
        waits.forEach(fact -> tables.add(fact.table()));
        samples.forEach(fact -> tables.add(fact.table()));
        activities.forEach(fact -> tables.add(fact.table()));
        pauses.forEach(fact -> tables.add(fact.table()));
        tables.add(threadLoad.table());
        calls.forEach(fact -> tables.add(fact.table()));
        agentCalls.forEach(fact -> tables.add(fact.table()));
        handles.forEach(fact -> tables.addAll(List.of(fact.table(), fact.failedOpens(), fact.unmatchedCloses())));
        return tables.stream().distinct().toList();
    }

    /**
     * Adds the facts of a log of the same run, moved onto this recording's clock and thread ids. What both hold is
     * taken from this one alone, so that nothing counts twice.
     */
    public Facts with(Facts log, long shiftNanos, int[] threadMap) {
        Builder both = new Builder()
                .samples(samples)
                .cpuLoad(cpuLoad)
                .threadLoad(threadLoad)
                .lostBytes(lostBytes);
        both.ownerRule(monitorWaits().isPresent() ? ownerRule : log.ownerRule);
        both.modules(modules.modules().isEmpty() ? log.modules : modules);
        waits.forEach(both::add);
        log.waits.stream()
                .filter(theirs -> waits.stream().noneMatch(ours -> ours.kind() == theirs.kind()))
                .forEach(theirs -> both.add(theirs.moved(shiftNanos, threadMap)));
        (pauses.isEmpty() ? log.pauses.stream().map(some -> some.moved(shiftNanos, threadMap)) : pauses.stream())
                .forEach(both::add);
        activities.forEach(both::add);
        log.activities.forEach(some -> both.add(some.moved(shiftNanos, threadMap)));
        calls.forEach(both::add);
        log.calls.forEach(some -> both.add(Calls.of(some.table().moved(shiftNanos, threadMap))));
        agentCalls.forEach(both::add);
        log.agentCalls.forEach(some -> both.add(new AgentCalls(some.table().moved(shiftNanos, threadMap))));
        handles.forEach(both::add);
        log.handles.forEach(some -> both.add(some.moved(shiftNanos, threadMap)));
        dumps.forEach(both::add);
        log.dumps.forEach(dump -> both.add(dump.moved(shiftNanos, threadMap)));
        log.coverage.forEach(both::cover);
        coverage.forEach((topic, ours) -> {
            if (ours.recorded() || !log.coverage(topic).recorded()) {
                both.cover(topic, ours);
            }
        });
        return both.build();
    }

    /** Starts with nothing recorded, and drops empty tables. */
    public static final class Builder {
        private final List<Waits> waits = new ArrayList<>();
        private final List<Samples> samples = new ArrayList<>();
        private final List<Activities> activities = new ArrayList<>();
        private final List<Pauses> pauses = new ArrayList<>();
        private final List<Calls> calls = new ArrayList<>();
        private final List<AgentCalls> agentCalls = new ArrayList<>();
        private final List<Handles> handles = new ArrayList<>();
        private final List<ThreadDump> dumps = new ArrayList<>();
        private final Map<Topic, Coverage> coverage = new EnumMap<>(Topic.class);
        private OwnerRule ownerRule = OwnerRule.LAST_RELEASER;
        private CpuLoad cpuLoad = CpuLoad.NONE;
        private ThreadLoad threadLoad = ThreadLoad.NONE;
        private ModuleExports modules = ModuleExports.NONE;
        private long lostBytes;

        public Builder add(Waits some) {
            return add(waits, some, some.table().size());
        }

        public Builder add(Samples some) {
            return add(samples, some, some.table().size());
        }

        public Builder add(Activities some) {
            return add(activities, some, some.table().size());
        }

        public Builder add(Pauses some) {
            return add(pauses, some, some.table().size());
        }

        public Builder add(Calls some) {
            return add(calls, some, some.table().size());
        }

        public Builder add(AgentCalls some) {
            return add(agentCalls, some, some.table().size());
        }

        public Builder add(Handles some) {
            return add(
                    handles,
                    some,
                    some.table().size()
                            + some.failedOpens().size()
                            + some.unmatchedCloses().size());
        }

        public Builder add(ThreadDump dump) {
            return add(dumps, dump, dump.entries().size());
        }

        private <T> Builder add(List<T> list, T item, int size) {
            if (size > 0) {
                list.add(item);
            }
            return this;
        }

        private Builder samples(List<Samples> all) {
            samples.addAll(all);
            return this;
        }

        public Builder ownerRule(OwnerRule rule) {
            ownerRule = rule;
            return this;
        }

        public Builder cpuLoad(CpuLoad load) {
            cpuLoad = load;
            return this;
        }

        public Builder threadLoad(ThreadLoad load) {
            threadLoad = load;
            return this;
        }

        public Builder modules(ModuleExports graph) {
            modules = graph;
            return this;
        }

        public Builder lostBytes(long bytes) {
            lostBytes = bytes;
            return this;
        }

        public Builder cover(Topic topic, Coverage what) {
            coverage.put(topic, what);
            return this;
        }

        public Facts build() {
            dumps.sort(Comparator.comparingLong(ThreadDump::timeNanos));
            return new Facts(
                    List.copyOf(waits),
                    ownerRule,
                    List.copyOf(samples),
                    List.copyOf(activities),
                    List.copyOf(pauses),
                    cpuLoad,
                    threadLoad,
                    List.copyOf(calls),
                    List.copyOf(agentCalls),
                    List.copyOf(handles),
                    modules,
                    List.copyOf(dumps),
                    lostBytes,
                    Map.copyOf(coverage));
        }
    }
}
