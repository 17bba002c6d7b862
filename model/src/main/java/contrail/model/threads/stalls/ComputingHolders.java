package contrail.model.threads.stalls;

import static java.util.Objects.requireNonNull;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.WaitsByEnd;
import contrail.model.threads.waits.WakeTiming;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the method in which holders compute, and so show only in samples. Its runs of samples must end when waiters
 * wake; or it has the stack of a holder and is as full as a resource is; or it is in the waiters' class and runs when
 * they wait, and seldom otherwise.
 */
final class ComputingHolders {
    private static final int MOST_METHODS = 16;
    private static final double LEAST_COVERAGE = 0.15;
    private static final double LEAST_COVERAGE_BY_CLASS = 0.6;
    private static final double MOST_CONTROL_TO_COVERAGE = 0.25;
    private static final int CONTROLS = 200;
    private static final int FEWEST_CONTROLS = 10;

    private record Candidate(Method method, Occupancy occupancy, WakeTiming timing, StackRule.Relation relation) {}

    private final Recording recording;
    private final StalledWaits stall;
    private final StackRule rule;
    private final ActivityLookup sightings;
    private final List<WaitsByEnd> waiters;

    private @Nullable Candidate chosen;
    private Cause.Basis basis = Cause.Basis.TIMING;

    ComputingHolders(
            Recording recording, StalledWaits stall, List<Moment> moments, StackRule rule, ActivityLookup sightings) {
        this.recording = recording;
        this.stall = stall;
        this.rule = rule;
        this.sightings = sightings;
        waiters = stall.recordedByEnd();
        recording.facts().samples(Samples.Kind.CPU).stream()
                .findFirst()
                // Samples cannot tell who ran during waits that add up to less than one sampling period.
                .filter(samples -> stall.dumpedNanos() > 0 || stall.nanos() >= samples.sampleNanos())
                .ifPresent(samples -> choose(candidates(samples, moments)));
    }

    /** The nearest in time come first, and a thread may come more than once. */
    List<HolderAtMoment> at(Moment moment) {
        if (moment.isDumped()) {
            List<Activity> past = others(moment)
                    .filter(seen ->
                            seen.event() == null && rule.relation(seen.stack()).isPastWait())
                    .toList();
            // One dump cannot tell which of several threads beyond a lock still has it.
            if (past.size() == 1 || (!past.isEmpty() && !stall.id().isExclusive())) {
                return List.of(new HolderAtMoment(past.getFirst(), Cause.Basis.STACK));
            }
        }
        Candidate found = chosen;
        if (found == null) {
            return List.of();
        }
        WakeTiming timing = basis == Cause.Basis.TIMING ? found.timing : null;
        return others(moment)
                .filter(seen -> sightings.methodsOutsideJdk(seen.stack()).contains(found.method))
                .filter(seen -> stall.id().isExclusive() || sightings.isRunningAt(seen, moment.nanos()))
                .map(seen -> new HolderAtMoment(seen, Set.of(basis), timing, 1))
                .toList();
    }

    private void choose(List<Candidate> candidates) {
        boolean exclusive = stall.id().isExclusive();
        // Of a method and its callers, the one that ends most holds for its time leaves out the work around them.
        chosen = candidates.stream()
                .filter(candidate -> candidate.timing.confirms(candidates.size())
                        && (!exclusive || candidate.occupancy.isOneAtATime()))
                .max(Comparator.comparingDouble(candidate ->
                        candidate.timing.hits() / candidate.occupancy.mean() * candidate.occupancy.coverage()))
                .orElse(null);
        if (chosen == null) {
            basis = Cause.Basis.STACK;
            chosen = candidates.stream()
                    .filter(candidate -> candidate.relation == StackRule.Relation.HOLDS
                            || (candidate.relation == StackRule.Relation.LATER_CALL
                                    && candidate.occupancy.staysAtCeiling(exclusive)))
                    .min(Comparator.comparingDouble(candidate -> candidate.occupancy.unrest()))
                    .orElse(null);
        }
        if (chosen == null) {
            basis = Cause.Basis.SAMPLES;
            chosen = candidates.stream()
                    .filter(candidate ->
                            candidate.relation == StackRule.Relation.SAME_CLASS && runsOnlyWhileTheyWait(candidate))
                    .findFirst()
                    .orElse(null);
        }
    }

    private List<Candidate> candidates(Samples samples, List<Moment> all) {
        Map<Method, MethodSightings> frequent = sightingsOfMethods(all);
        frequent.values().removeIf(seen -> seen.moments() < LEAST_COVERAGE * all.size());
        if (frequent.isEmpty()) {
            return List.of();
        }
        SampleRuns runs = new SampleRuns(samples, Moment.during(all), sightings);
        List<Moment> moments = all.stream()
                .filter(moment -> runs.covered.contains(moment.nanos()))
                .toList();
        List<Candidate> candidates = new ArrayList<>();
        for (Method method : moments.isEmpty() ? List.<Method>of() : distinctInSamples(frequent)) {
            Cancellation.check();
            WaitsByEnd under = runs.under(method);

            WakeTiming timing = WakeTiming.of(waiters, under, runs.covered, PausedTime.of(recording));
            candidates.add(new Candidate(
                    method,
                    Occupancy.of(under, moments, (_, _) -> true),
                    timing,
                    requireNonNull(frequent.get(method)).usualRelation()));
        }
        return candidates;
    }

    /** Stacks are deep and come again, so each is counted first and taken apart once. */
    private Map<Method, MethodSightings> sightingsOfMethods(List<Moment> moments) {
        List<List<Frame>> stacks = new ArrayList<>();
        IdentityHashMap<List<Frame>, MethodSightings> byStack = new IdentityHashMap<>();
        for (int index = 0; index < moments.size(); index++) {
            Cancellation.check();
            for (Activity seen : others(moments.get(index)).toList()) {
                if (!byStack.containsKey(seen.stack())) {
                    stacks.add(seen.stack());
                }
                byStack.computeIfAbsent(seen.stack(), _ -> new MethodSightings())
                        .add(index, rule.relation(seen.stack()));
            }
        }
        Map<Method, MethodSightings> byMethod = new LinkedHashMap<>();
        for (List<Frame> stack : stacks) {
            MethodSightings seen = requireNonNull(byStack.get(stack));
            sightings
                    .methodsOutsideJdk(stack)
                    .forEach(method -> byMethod.computeIfAbsent(method, _ -> new MethodSightings())
                            .addAll(seen));
        }
        return byMethod;
    }

    /** Methods that always come together, as a framework's do, need only one test. */
    private static List<Method> distinctInSamples(Map<Method, MethodSightings> frequent) {
        Map<List<Integer>, Method> byPattern = new LinkedHashMap<>();
        frequent.forEach((method, seen) -> byPattern.putIfAbsent(List.of(seen.moments(), seen.sightings()), method));
        return byPattern.values().stream()
                .sorted(Comparator.comparingInt(
                        method -> -requireNonNull(frequent.get(method)).moments()))
                .limit(MOST_METHODS)
                .toList();
    }

    private boolean runsOnlyWhileTheyWait(Candidate candidate) {
        if (candidate.occupancy.coverage() < LEAST_COVERAGE_BY_CLASS) {
            return false;
        }
        TimeRange span = recording.span();
        long reach = sightings.reachNanos();
        long[] controls = IntStream.range(0, CONTROLS)
                .mapToLong(i -> span.startNanos() + Math.round(span.lengthNanos() * (i + 0.5) / CONTROLS))
                .filter(nanos -> waiters.stream().noneMatch(waits -> waits.overlaps(nanos - reach, nanos + reach)))
                .toArray();
        long running = Arrays.stream(controls)
                .filter(nanos -> sightings.running(nanos).stream()
                        .anyMatch(seen ->
                                sightings.methodsOutsideJdk(seen.stack()).contains(candidate.method)))
                .count();
        return controls.length >= FEWEST_CONTROLS
                && running <= MOST_CONTROL_TO_COVERAGE * candidate.occupancy.coverage() * controls.length;
    }

    private Stream<Activity> others(Moment moment) {
        return sightings.running(moment.nanos()).stream().filter(seen -> seen.thread() != moment.waiter());
    }

    /** Where one method was seen running while others waited: at which moments, and in stacks of which relation to theirs. */
    private static final class MethodSightings {
        private final BitSet moments = new BitSet();
        private final int[] byRelation = new int[StackRule.Relation.values().length];

        void add(int moment, StackRule.Relation relation) {
            moments.set(moment);
            byRelation[relation.ordinal()]++;
        }

        void addAll(MethodSightings other) {
            moments.or(other.moments);
            Arrays.setAll(byRelation, relation -> byRelation[relation] + other.byRelation[relation]);
        }

        int moments() {
            return moments.cardinality();
        }

        int sightings() {
            return Arrays.stream(byRelation).sum();
        }

        /** The closest relation that nine in ten of the sightings reach. */
        StackRule.Relation usualRelation() {
            int toSkip = sightings() / 10;
            int relation = 0;
            while (toSkip >= byRelation[relation]) {
                toSkip -= byRelation[relation++];
            }
            return StackRule.Relation.values()[relation];
        }
    }

    /** Joins each thread's successive samples under one method into stretches, which can then be tested as waits are. */
    private static final class SampleRuns {
        private static final EventType TYPE = new EventType("run", "Run of samples", List.of(), List.of());

        /** Bounds the work in a long stall, of which the middle then stands for the whole. */
        private static final int MOST_SAMPLES = 40_000;

        private record Sample(int thread, long nanos, Set<Method> methods) {}

        private final List<Sample> samples = new ArrayList<>();
        private final long periodNanos;
        private final long reachNanos;
        private final TimeRange covered;

        SampleRuns(Samples sampled, TimeRange during, ActivityLookup sightings) {
            EventTable table = sampled.table();
            periodNanos = sampled.sampleNanos();
            reachNanos = sightings.reachNanos();
            int first = table.firstStartingAt(during.startNanos() - reachNanos);
            int end = table.firstStartingAt(during.endNanos() + reachNanos);
            int cut = Math.max(0, end - first - MOST_SAMPLES) / 2;
            for (int row = first + cut; row < end - cut; row++) {
                List<Frame> stack = sightings.stack(table.symbols(), table.stack(row));
                samples.add(new Sample(table.thread(row), table.start(row), sightings.methodsOutsideJdk(stack)));
            }
            covered = cut == 0 ? during : new TimeRange(table.start(first + cut), table.start(end - cut - 1));
        }

        /** A run ends at its last sample, and so never after the work does. */
        WaitsByEnd under(Method method) {
            TableBuilder runs = new TableBuilder(TYPE, new Symbols());
            Int2ObjectOpenHashMap<TimeRange> open = new Int2ObjectOpenHashMap<>();
            BiConsumer<Integer, TimeRange> close =
                    (thread, run) -> runs.add(run.startNanos(), run.lengthNanos(), thread, 0);
            for (Sample sample : samples) {
                long nanos = sample.nanos;
                boolean under = sample.methods.contains(method);
                TimeRange run = open.remove(sample.thread());
                boolean goesOn = run != null && under && nanos - run.endNanos() <= reachNanos + periodNanos / 2;
                if (run != null && !goesOn) {
                    close.accept(sample.thread(), run);
                }
                if (under) {
                    open.put(
                            sample.thread(),
                            new TimeRange(run != null && goesOn ? run.startNanos() : nanos - periodNanos, nanos));
                }
            }
            open.int2ObjectEntrySet().forEach(run -> close.accept(run.getIntKey(), run.getValue()));
            return WaitsByEnd.of(runs.build());
        }
    }
}
