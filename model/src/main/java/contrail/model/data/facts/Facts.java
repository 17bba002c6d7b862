package contrail.model.data.facts;

import contrail.model.data.table.EventTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a recording's events mean, in terms that hold for every format. It is an immutable registry of {@link Fact}s by their classes. The named accessors are conveniences; a new kind of fact is read with {@link #all}.
 */
public final class Facts {
    /** Which thread a monitor wait names as the owner. */
    public enum OwnerRule implements Fact.Timeless {
        /** The last thread to release the monitor before the waiter got it. */
        LAST_RELEASER,
        /** The thread that held the monitor when the wait began. */
        OWNER_AT_START,
        /** Like {@link #LAST_RELEASER}, but the importer deduced it. */
        INFERRED_RELEASER;

        /** The rule comes from the same source as the monitor waits. */
        @Override
        public boolean yieldsTo(Facts base) {
            return base.monitorWaits().isPresent();
        }
    }

    private static final Coverage NOT_IN_FORMAT = Coverage.impossible("This kind of file does not hold it.");

    private final Map<Class<?>, List<Fact>> byKind;
    private final Map<Topic, Coverage> coverage;

    private Facts(Map<Class<?>, List<Fact>> byKind, Map<Topic, Coverage> coverage) {
        this.byKind = byKind;
        this.coverage = coverage;
    }

    /** Returns the facts of one kind, none of them {@linkplain Fact#isEmpty empty}. */
    @SuppressWarnings("unchecked") // The builder files each fact under its own class.
    public <F extends Fact> List<F> all(Class<F> kind) {
        return (List<F>) byKind.getOrDefault(kind, List.of());
    }

    /** For a kind of which a recording has one fact at most. If several were added, the last one stands. */
    public <F extends Fact> F one(Class<F> kind, F ifAbsent) {
        List<F> facts = all(kind);
        return facts.isEmpty() ? ifAbsent : facts.getLast();
    }

    /** Returns every table that any fact holds, each once. */
    public List<EventTable> tables() {
        return each().flatMap(fact -> fact.tables().stream()).distinct().toList();
    }

    public Map<Topic, Coverage> coverage() {
        return coverage;
    }

    public Coverage coverage(Topic topic) {
        return coverage.getOrDefault(topic, NOT_IN_FORMAT);
    }

    /**
     * Adds the facts of a log of the same run, moved onto this recording's clock and thread ids. Each fact decides what
     * happens where both hold its kind.
     */
    public Facts with(Facts log, long shiftNanos, int[] threadMap) {
        Builder both = new Builder();
        each().forEach(both::add);
        log.each().filter(fact -> !fact.yieldsTo(this)).forEach(fact -> both.add(fact.moved(shiftNanos, threadMap)));
        log.coverage.forEach(both::cover);
        coverage.forEach((topic, ours) -> {
            if (ours.recorded() || !log.coverage(topic).recorded()) {
                both.cover(topic, ours);
            }
        });
        return both.build();
    }

    /** The same facts at another time, and on the thread ids of another recording. */
    public Facts moved(long shiftNanos, int[] threadMap) {
        Builder all = new Builder();
        each().forEach(fact -> all.add(fact.moved(shiftNanos, threadMap)));
        coverage.forEach(all::cover);
        return all.build();
    }

    public Facts plus(Fact fact) {
        Builder all = new Builder();
        each().forEach(all::add);
        coverage.forEach(all::cover);
        return all.add(fact).build();
    }

    public Facts without(Class<? extends Fact> kind) {
        Map<Class<?>, List<Fact>> rest = new LinkedHashMap<>(byKind);
        rest.remove(kind);
        return new Facts(rest, coverage);
    }

    private Stream<Fact> each() {
        return byKind.values().stream().flatMap(List::stream);
    }

    /** At most one is of the kind {@code MONITOR_ENTER}. */
    public List<Waits> waits() {
        return all(Waits.class);
    }

    public Optional<Waits> monitorWaits() {
        return waits().stream()
                .filter(waits -> waits.kind() == Waits.Kind.MONITOR_ENTER)
                .findFirst();
    }

    public OwnerRule ownerRule() {
        return one(OwnerRule.class, OwnerRule.LAST_RELEASER);
    }

    public List<Samples> samples() {
        return all(Samples.class);
    }

    public List<Samples> samples(Samples.Kind kind) {
        return samples().stream().filter(samples -> samples.kind() == kind).toList();
    }

    public List<Activities> activities() {
        return all(Activities.class);
    }

    public List<Activities> activities(Activities.Kind kind) {
        return activities().stream()
                .filter(activities -> activities.kind() == kind)
                .toList();
    }

    public List<Pauses> pauses() {
        return all(Pauses.class);
    }

    public CpuLoad cpuLoad() {
        return one(CpuLoad.class, CpuLoad.NONE);
    }

    public ThreadLoad threadLoad() {
        return one(ThreadLoad.class, ThreadLoad.NONE);
    }

    public List<Calls> calls() {
        return all(Calls.class);
    }

    public List<AgentCalls> agentCalls() {
        return all(AgentCalls.class);
    }

    public List<Handles> handles() {
        return all(Handles.class);
    }

    public ModuleExports modules() {
        return one(ModuleExports.class, ModuleExports.NONE);
    }

    /** In order of time. */
    public List<ThreadDump> dumps() {
        return all(ThreadDump.class);
    }

    public long lostBytes() {
        return one(DataLoss.class, DataLoss.NONE).bytes();
    }

    /** Starts with nothing recorded, and drops empty facts. */
    public static final class Builder {
        private final Map<Class<?>, List<Fact>> byKind = new LinkedHashMap<>();
        private final Map<Topic, Coverage> coverage = new EnumMap<>(Topic.class);

        public Builder add(Fact fact) {
            if (!fact.isEmpty()) {
                byKind.computeIfAbsent(fact.getClass(), _ -> new ArrayList<>()).add(fact);
            }
            return this;
        }

        public Builder cover(Topic topic, Coverage what) {
            coverage.put(topic, what);
            return this;
        }

        public Facts build() {
            Comparator<Fact> byTime =
                    Comparator.comparingLong(fact -> fact instanceof Fact.AtInstant timed ? timed.timeNanos() : 0);
            Map<Class<?>, List<Fact>> sorted = new LinkedHashMap<>();
            byKind.forEach((kind, facts) ->
                    sorted.put(kind, facts.stream().sorted(byTime).toList()));
            return new Facts(sorted, Map.copyOf(coverage));
        }
    }
}
