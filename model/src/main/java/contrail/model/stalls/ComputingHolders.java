package contrail.model.stalls;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.table.Frame;
import contrail.model.table.Method;
import contrail.model.waits.CodeOwners;
import contrail.model.waits.WaitsByEnd;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds holders that compute, and so show only in samples. Such a holder is in the acquiring method, or else in a method
 * that samples find whenever threads wait, and seldom when nobody does.
 */
final class ComputingHolders {
    private static final double LEAST_COVERAGE = 0.5;
    private static final double MOST_CONTROL_TO_COVERAGE = 0.35;
    private static final int CONTROLS = 200;
    private static final int FEWEST_CONTROLS = 10;

    /** Unrelated code must come and go with the waiting this many times before it counts. */
    private static final int FEWEST_EPISODES = 3;

    private final StackRule rule;
    private final Sightings sightings;
    private final CodeOwners owners;
    private final List<WaitsByEnd> waiters;
    private final boolean inAcquiringMethod;
    private final Set<Method> suspects = new HashSet<>();

    /** The moments are those that nothing else explains. */
    ComputingHolders(
            Recording recording, StalledWaits stall, List<Moment> moments, StackRule rule, Sightings sightings) {
        this.rule = rule;
        this.sightings = sightings;
        owners = CodeOwners.of(recording);
        waiters = stall.recordedByEnd();
        inAcquiringMethod = moments.stream()
                        .filter(moment -> others(moment).anyMatch(this::holdsByStack))
                        .count()
                >= LEAST_COVERAGE * moments.size();
        if (!inAcquiringMethod && moments.stream().noneMatch(Moment::isDumped)) {
            findSuspects(recording.span(), moments);
        }
    }

    Optional<Witness> at(Moment moment) {
        if (inAcquiringMethod) {
            return others(moment)
                    .filter(this::holdsByStack)
                    .findFirst()
                    .map(seen -> new Witness(seen, Cause.Basis.STACK));
        }
        return others(moment)
                .filter(seen -> methods(seen).anyMatch(suspects::contains))
                .findFirst()
                .map(seen -> new Witness(seen, Cause.Basis.SAMPLES));
    }

    private boolean holdsByStack(Sighting seen) {
        return rule.relation(seen.stack()).compareTo(StackRule.Relation.LATER_CALL) >= 0;
    }

    private Stream<Sighting> others(Moment moment) {
        return sightings.running(moment.nanos()).stream().filter(seen -> seen.thread() != moment.waiter());
    }

    private Stream<Method> methods(Sighting seen) {
        return owners.outsideJdk(seen.stack()).stream().map(Frame::method);
    }

    private void findSuspects(TimeRange span, List<Moment> moments) {
        Map<Method, Integer> whileWaiting = new HashMap<>();
        Set<Method> related = new HashSet<>();
        for (Moment moment : moments) {
            others(moment)
                    .flatMap(this::methods)
                    .distinct()
                    .forEach(method -> whileWaiting.merge(method, 1, Integer::sum));
            others(moment)
                    .filter(seen -> rule.relation(seen.stack()) != StackRule.Relation.NONE)
                    .flatMap(this::methods)
                    .forEach(related::add);
        }
        long reach = sightings.reachNanos();
        Map<Method, Integer> otherwise = new HashMap<>();
        int controls = 0;
        int episodes = 0;
        boolean waitedBefore = false;
        for (int i = 0; i < CONTROLS; i++) {
            long nanos = span.startNanos() + Math.round(span.lengthNanos() * (i + 0.5) / CONTROLS);
            boolean waited = waiters.stream().anyMatch(waits -> waits.overlaps(nanos - reach, nanos + reach));
            episodes += waited && !waitedBefore ? 1 : 0;
            waitedBefore = waited;
            if (!waited) {
                controls++;
                sightings.running(nanos).stream()
                        .flatMap(this::methods)
                        .distinct()
                        .forEach(method -> otherwise.merge(method, 1, Integer::sum));
            }
        }
        for (Map.Entry<Method, Integer> seen : whileWaiting.entrySet()) {
            double coverage = seen.getValue() / (double) moments.size();
            double control = otherwise.getOrDefault(seen.getKey(), 0) / (double) Math.max(1, controls);
            boolean plausible = related.contains(seen.getKey()) || episodes >= FEWEST_EPISODES;
            if (controls >= FEWEST_CONTROLS
                    && plausible
                    && coverage >= LEAST_COVERAGE
                    && control <= MOST_CONTROL_TO_COVERAGE * coverage) {
                suspects.add(seen.getKey());
            }
        }
    }
}
