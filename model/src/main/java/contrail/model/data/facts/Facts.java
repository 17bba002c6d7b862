package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a recording's events mean, in terms that hold for every format. It is an immutable registry of {@link Fact}s by
 * their {@link FactKey}. The named accessors are conveniences; a new kind of fact is read with {@link #all}.
 */
public final class Facts {
    /** Which thread a monitor wait names as the owner. */
    public enum OwnerRule implements Fact<OwnerRule> {
        /** The last thread to release the monitor before the waiter got it. */
        LAST_RELEASER,
        /** The thread that held the monitor when the wait began. */
        OWNER_AT_START,
        /** Like {@link #LAST_RELEASER}, but the importer deduced it. */
        INFERRED_RELEASER;

        /** The rule comes from the same source as the monitor waits. */
        public static final FactKey<OwnerRule> KEY =
                FactKey.fromOne(OwnerRule.class, base -> base.monitorWaits().isPresent());

        @Override
        public FactKey<OwnerRule> key() {
            return KEY;
        }

        @Override
        public OwnerRule moved(long shiftNanos, int[] threadMap) {
            return this;
        }

        @Override
        public List<EventTable> tables() {
            return List.of();
        }
    }

    private static final Coverage NOT_IN_FORMAT = Coverage.impossible("This kind of file does not hold it.");

    private final Map<FactKey<?>, List<? extends Fact<?>>> byKey;
    private final Map<Topic, Coverage> coverage;

    private Facts(Map<FactKey<?>, List<? extends Fact<?>>> byKey, Map<Topic, Coverage> coverage) {
        this.byKey = byKey;
        this.coverage = coverage;
    }

    /** Returns the facts of one kind, none of them {@linkplain Fact#isEmpty empty}. */
    @SuppressWarnings("unchecked") // The builder files each fact under its own key.
    public <F extends Fact<F>> List<F> all(FactKey<F> key) {
        return (List<F>) byKey.getOrDefault(key, List.of());
    }

    /** For a kind of which a recording has one fact at most. If several were added, the last one stands. */
    public <F extends Fact<F>> F one(FactKey<F> key, F ifAbsent) {
        List<F> facts = all(key);
        return facts.isEmpty() ? ifAbsent : facts.getLast();
    }

    /** Returns every table that any fact holds, each once. */
    public List<EventTable> tables() {
        List<EventTable> tables = new ArrayList<>();
        for (List<? extends Fact<?>> facts : byKey.values()) {
            facts.forEach(fact -> tables.addAll(fact.tables()));
        }
        return tables.stream().distinct().toList();
    }

    public Map<Topic, Coverage> coverage() {
        return coverage;
    }

    public Coverage coverage(Topic topic) {
        return coverage.getOrDefault(topic, NOT_IN_FORMAT);
    }

    /**
     * Adds the facts of a log of the same run, moved onto this recording's clock and thread ids. Each key decides what
     * happens where both hold its facts.
     */
    public Facts with(Facts log, long shiftNanos, int[] threadMap) {
        Set<FactKey<?>> keys = new LinkedHashSet<>(byKey.keySet());
        keys.addAll(log.byKey.keySet());
        Builder both = new Builder();
        for (FactKey<?> key : keys) {
            key.merged(this, log, shiftNanos, threadMap).forEach(both::add);
        }
        log.coverage.forEach(both::cover);
        coverage.forEach((topic, ours) -> {
            if (ours.recorded() || !log.coverage(topic).recorded()) {
                both.cover(topic, ours);
            }
        });
        return both.build();
    }

    public Facts plus(Fact<?> fact) {
        Builder all = new Builder();
        byKey.values().forEach(facts -> facts.forEach(all::add));
        coverage.forEach(all::cover);
        return all.add(fact).build();
    }

    /** At most one is of the kind {@code MONITOR_ENTER}. */
    public List<Waits> waits() {
        return all(Waits.KEY);
    }

    public Optional<Waits> monitorWaits() {
        return waits().stream()
                .filter(waits -> waits.kind() == Waits.Kind.MONITOR_ENTER)
                .findFirst();
    }

    public OwnerRule ownerRule() {
        return one(OwnerRule.KEY, OwnerRule.LAST_RELEASER);
    }

    public List<Samples> samples() {
        return all(Samples.KEY);
    }

    public List<Samples> samples(Samples.Kind kind) {
        return samples().stream().filter(samples -> samples.kind() == kind).toList();
    }

    public List<Activities> activities() {
        return all(Activities.KEY);
    }

    public List<Activities> activities(Activities.Kind kind) {
        return activities().stream()
                .filter(activities -> activities.kind() == kind)
                .toList();
    }

    public List<Pauses> pauses() {
        return all(Pauses.KEY);
    }

    public CpuLoad cpuLoad() {
        return one(CpuLoad.KEY, CpuLoad.NONE);
    }

    public ThreadLoad threadLoad() {
        return one(ThreadLoad.KEY, ThreadLoad.NONE);
    }

    public List<Calls> calls() {
        return all(Calls.KEY);
    }

    public List<AgentCalls> agentCalls() {
        return all(AgentCalls.KEY);
    }

    public List<Handles> handles() {
        return all(Handles.KEY);
    }

    public ModuleExports modules() {
        return one(ModuleExports.KEY, ModuleExports.NONE);
    }

    /** In order of time. */
    public List<ThreadDump> dumps() {
        return all(ThreadDump.KEY);
    }

    public long lostBytes() {
        return one(DataLoss.KEY, DataLoss.NONE).bytes();
    }

    /** Starts with nothing recorded, and drops empty facts. */
    public static final class Builder {
        private final Map<FactKey<?>, List<Fact<?>>> byKey = new LinkedHashMap<>();
        private final Map<Topic, Coverage> coverage = new EnumMap<>(Topic.class);

        public Builder add(Fact<?> fact) {
            if (!fact.isEmpty()) {
                byKey.computeIfAbsent(fact.key(), _ -> new ArrayList<>()).add(fact);
            }
            return this;
        }

        public Builder ownerRule(OwnerRule rule) {
            return add(rule);
        }

        public Builder cpuLoad(CpuLoad load) {
            return add(load);
        }

        public Builder threadLoad(ThreadLoad load) {
            return add(load);
        }

        public Builder modules(ModuleExports graph) {
            return add(graph);
        }

        public Builder lostBytes(long bytes) {
            return add(new DataLoss(bytes));
        }

        public Builder cover(Topic topic, Coverage what) {
            coverage.put(topic, what);
            return this;
        }

        public Facts build() {
            Map<FactKey<?>, List<? extends Fact<?>>> sorted = new LinkedHashMap<>();
            byKey.forEach((key, facts) -> sorted.put(key, key.sorted(facts)));
            return new Facts(sorted, Map.copyOf(coverage));
        }
    }
}
