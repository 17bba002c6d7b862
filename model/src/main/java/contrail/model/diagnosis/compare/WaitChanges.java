package contrail.model.diagnosis.compare;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.data.facts.Throttled;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.wording.ResourceWording;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stalled time by place, and the time in reads and writes by peer. Waits for work are neither. */
final class WaitChanges {
    /** Where the typical wait is within this many thresholds, a slightly slower run has many more of them recorded. */
    private static final double NEAR_THRESHOLD = 2;

    private static final double FACTOR_NEAR_THRESHOLD = 3;
    /** A thread that only has to wait for a processor looks like a wait of less than this, so it takes more of those. */
    private static final double SHORT_WAIT_NANOS = 10e6;

    private static final double AMOUNTS_OF_SHORT_WAITS = 5;

    private final Sides sides;
    private final WaitNames names;
    private final double amountsOfShortWaits;

    /** The kinds of wait that both sides recorded in full, with the length from which on they did. */
    private final Map<Waits.Kind, Long> thresholds = new EnumMap<>(Waits.Kind.class);

    private final Map<String, Long> thresholdOfName = new HashMap<>();
    /** A place that is stalled on one side counts on both, so that a change of its label is no change. */
    private final Set<String> stalledNames = new HashSet<>();

    WaitChanges(Sides sides) {
        this.sides = sides;
        names = new WaitNames(sides);
        amountsOfShortWaits =
                AMOUNTS_OF_SHORT_WAITS * (Processor.isMachineShared(sides) ? Limits.AMOUNTS_WHEN_SHARED : 1);

        for (Waits.Kind kind : Waits.Kind.values()) {
            boolean occurs =
                    sides.either(side -> side.facts().waits().stream().anyMatch(waits -> waits.kind() == kind));
            if (occurs && sides.bothRecorded(topicOf(kind)) && !isThrottled(kind)) {
                thresholds.put(kind, sides.commonThresholdNanos(topicOf(kind)));
            }
        }
    }

    List<Change> judge(RateJudge judge) {
        List<Change> changes = new ArrayList<>();
        for (ChangeTopic topic : List.of(ChangeTopic.STALLS, ChangeTopic.IO)) {
            Tally before = tally(sides.before(), topic);
            Tally after = tally(sides.after(), topic);
            before.names().retainAll(stalledNames);
            after.names().retainAll(stalledNames);
            changes.addAll(judge.judge(
                    topic,
                    before,
                    after,
                    name -> limits(
                            topic,
                            name,
                            Math.max(
                                    before.series(name).meanWeight(),
                                    after.series(name).meanWeight()))));
        }
        return changes;
    }

    private Limits limits(ChangeTopic topic, String name, double typicalNanos) {
        boolean nearThreshold = typicalNanos < NEAR_THRESHOLD * thresholdOfName.getOrDefault(name, 0L);
        return Limits.of(topic)
                .withFactorOfAtLeast(nearThreshold ? FACTOR_NEAR_THRESHOLD : 1)
                .withAmountsTimes(typicalNanos < SHORT_WAIT_NANOS ? amountsOfShortWaits : 1);
    }

    private boolean isThrottled(Waits.Kind kind) {
        Optional<Waits> sampled = Stream.of(sides.before(), sides.after())
                .flatMap(side -> side.facts().waits().stream()
                        .filter(waits -> waits.kind() == kind && Throttled.isSample(side.facts(), waits.table())))
                .findFirst();
        sampled.ifPresent(
                waits -> sides.notCompared(waits.table().type().name(), "the JVM kept only a sample of these events"));
        return sampled.isPresent();
    }

    private Tally tally(Side side, ChangeTopic topic) {
        Tally tally = new Tally(side);
        for (WaitSite spot : WaitIndex.of(side.scope().recording()).spots()) {

            if (spot.source().origin() == WaitSource.Origin.EVENTS
                    && WaitNames.isTransfer(spot) == (topic == ChangeTopic.IO)
                    && thresholds.get(spot.source().waits().kind()) instanceof Long threshold) {
                add(side, spot, threshold, tally);
            }
        }
        return tally;
    }

    private void add(Side side, WaitSite spot, long thresholdNanos, Tally tally) {
        EventTable table = spot.source().table();
        PausedTime pauses = PausedTime.of(side.scope().recording());
        Int2ObjectOpenHashMap<Series> bySubject = new Int2ObjectOpenHashMap<>();
        for (int index = 0; index < spot.size(); index++) {
            Cancellation.check();
            int row = spot.row(index);
            long start = table.start(row);
            long end = table.end(row);
            if (end - start < thresholdNanos
                    || side.range().overlapNanos(start, end) == 0
                    || !side.scope().threads().includes(table.thread(row))) {
                continue;
            }
            Series series =
                    bySubject.computeIfAbsent(spot.source().waits().subject().getInt(row), (int _) -> {
                        Item item = names.of(spot, spot.source().subject(row));
                        thresholdOfName.merge(item.name(), thresholdNanos, Math::max);
                        if (!spot.isIdle()) {
                            stalledNames.add(item.name());
                        }
                        return tally.of(item);
                    });
            side.spread(series, start, end, (double) (end - start - pauses.takenFrom(start, end)));
        }
    }

    private static Topic topicOf(Waits.Kind kind) {
        return switch (kind) {
            case MONITOR_ENTER -> Topic.MONITOR_ENTERS;
            case MONITOR_WAIT -> Topic.MONITOR_WAITS;
            case PARK -> Topic.PARKS;
            case SLEEP -> Topic.SLEEPS;
            case FILE_READ, FILE_WRITE, FILE_FORCE, SOCKET_READ, SOCKET_WRITE, SOCKET_POLL, CONNECT, PROCESS, NATIVE ->
                Topic.IO_TRANSFERS;
            case ALLOCATION -> Topic.COLLECTIONS;
        };
    }

    /** Names waits so that they are found again in the other run: by what they waited for, and where. */
    private static final class WaitNames {
        /** What the waits for one peer or file have in common, apart from the peer or file. */
        private record Use(Resource.Type type, @Nullable Method site) {
            static Use of(WaitSite spot) {
                Method site = spot.place().site();
                return new Use(spot.place().resource().type(), site == null ? null : StableNames.method(site));
            }
        }

        private final Map<Use, Set<String>> before;
        private final Map<Use, Set<String>> after;
        /** The places at which each run has a peer or file that the other has not. It has moved, as to another host or folder. */
        private final Set<Use> moved = new HashSet<>();

        WaitNames(Sides sides) {
            before = targets(sides.before());
            after = targets(sides.after());
            before.forEach((use, earlier) -> {
                Set<String> later = after.getOrDefault(use, Set.of());
                if (!earlier.containsAll(later) && !later.containsAll(earlier)) {
                    moved.add(use);
                }
            });
        }

        static boolean isTransfer(WaitSite spot) {
            return spot.source().waits().kind().state() == ThreadState.IO;
        }

        Item of(WaitSite spot, @Nullable String subject) {
            Use use = Use.of(spot);
            if (!isTransfer(spot)) {
                String className = spot.place().resource().name();
                return atPlace(use, className == null ? null : StableNames.className(className), spot);
            }
            String target = subject == null ? null : target(spot, subject);
            if (target == null || (moved.contains(use) && !isInBoth(use, target))) {
                return atPlace(use, null, spot);
            } else if (target.endsWith(":*")) {
                // The star may stand for a client that is idle and for a server that is slow, which only the place
                // tells
                // apart.
                return atPlace(use, target, spot);
            }
            return new Item(ResourceWording.of(new Resource(use.type, target)), null, spot.stack());
        }

        private boolean isInBoth(Use use, String target) {
            return before.getOrDefault(use, Set.of()).contains(target)
                    && after.getOrDefault(use, Set.of()).contains(target);
        }

        private static Item atPlace(Use use, @Nullable String name, WaitSite spot) {
            String resource = ResourceWording.of(new Resource(use.type, name));
            return new Item(
                    use.site == null ? resource : resource + " in " + use.site.qualifiedName(), use.site, spot.stack());
        }

        private static Map<Use, Set<String>> targets(Side side) {
            Map<Use, Set<String>> targets = new HashMap<>();
            for (WaitSite spot : WaitIndex.of(side.scope().recording()).spots()) {
                Cancellation.check();
                if (isTransfer(spot)) {
                    Set<String> ofUse = targets.computeIfAbsent(Use.of(spot), _ -> new HashSet<>());
                    spot.subjects().forEach(subject -> ofUse.add(target(spot, subject)));
                }
            }
            return targets;
        }

        private static String target(WaitSite spot, String subject) {
            return spot.source().waits().kind().isOnSocket() ? StableNames.peer(subject) : StableNames.path(subject);
        }
    }
}
