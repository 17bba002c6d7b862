package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.rules.BusyThreads;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.Resource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Pauses of the whole VM. */
public final class VmRules {
    public static final List<Rule> ALL = List.of(Rule.of(
            "long-pause",
            "GC pauses and safepoints",
            "GC pauses or safepoints are long. If threads were slow to stop, it names the one that was sampled just before.",
            VmRules::longPauses,
            Topic.PAUSES));

    @Threshold(rule = "long-pause", meaning = "One pause this long warns")
    private static final long LONG_PAUSE_NANOS = 200_000_000;

    private static final long SECOND = 1_000_000_000;

    @Threshold(rule = "long-pause", meaning = "Shorter pauses warn from this share of the time")
    private static final double PAUSED_SHARE = 0.2;

    public record Figures(Pauses.Kind kind, int pauses, long pausedNanos, long longestNanos, String longestName) {}

    private VmRules() {}

    static void longPauses(Scope scope, Rule.Report report) {
        Scope everyone = scope.with(ThreadFilter.ALL);
        for (Pauses pauses : scope.facts().pauses()) {
            List<EventRef> all = new ArrayList<>(everyone.events(pauses.table()));
            all.removeIf(pause -> PausedTime.isRecordersOwn(scope.recording(), pauses, pause.row()));
            if (pauses.kind() == Pauses.Kind.GC) {
                HeapTroubles troubles = HeapTroubles.of(scope);
                all.removeIf(pause -> troubles.explains(pause.range()));
            }
            List<EventRef> slow = all.stream()
                    .filter(pause -> pause.duration() >= LONG_PAUSE_NANOS)
                    .toList();
            long total = nanos(everyone, all);
            if (total >= SECOND
                    && total >= PAUSED_SHARE * everyone.loggedRange().lengthNanos()) {
                tell(everyone, pauses, all, 0, report);
            } else if (!slow.isEmpty()) {
                TimeRange window = slow.getFirst().range().union(slow.getLast().range());
                List<EventRef> inside = all.stream()
                        .filter(pause -> window.contains(pause.start()))
                        .toList();
                // Long pauses that lie far apart are no one incident, so the longest stands for them.
                boolean areSparse = nanos(everyone, inside) < PAUSED_SHARE / 4 * window.lengthNanos();
                tell(
                        everyone,
                        pauses,
                        areSparse
                                ? List.of(Collections.max(slow, Comparator.comparingLong(EventRef::duration)))
                                : inside,
                        areSparse ? slow.size() - 1 : 0,
                        report);
            }
        }
    }

    public static List<EventRef> longPausesIn(Scope scope) {
        return scope.facts().pauses().stream()
                .flatMap(pauses -> scope.with(ThreadFilter.ALL).events(pauses.table()).stream())
                .filter(pause -> pause.duration() >= LONG_PAUSE_NANOS)
                .toList();
    }

    /** A collector that works keeps at least one core busy. */
    private static String idleCollector(Scope scope, EventRef pause) {
        return scope
                .with(pause.range())
                .events(GarbageCollections.of(scope.facts()).table())
                .stream()
                .map(collection -> collection.number(GarbageCollections.CPU))
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .filter(cpu -> 2 * cpu < pause.duration())
                .map(
                        cpu -> " The collector used only " + Units.duration(cpu)
                                + " of CPU in it, so the machine held it up, by swapping, a slow disk or a lack of CPU (inferred).")
                .orElse("");
    }

    private static void tell(Scope scope, Pauses pauses, List<EventRef> told, int others, Rule.Report report) {
        TimeRange window = told.getFirst().range().union(told.getLast().range());
        EventRef longest = Collections.max(told, Comparator.comparingLong(EventRef::duration));
        long nanos = nanos(scope, told);
        String kind = pauses.kind() == Pauses.Kind.GC ? "GC pause" : "safepoint";
        String name = pauses.table().symbols().text(pauses.name().getInt(longest.row()), "not named");
        String when = report.options().when(window);
        String title = when + ", a " + kind + " stopped every thread for " + Units.duration(nanos) + " (" + name + ").";
        if (told.size() > 1) {
            title = when + ", " + Units.count(told.size(), kind) + " stopped every thread for " + Units.duration(nanos)
                    + ", " + Units.percent(nanos / (double) Math.max(1, window.lengthNanos()))
                    + " of that time. The longest took " + Units.duration(longest.duration()) + " (" + name + ").";
        }
        if (pauses.kind() == Pauses.Kind.GC) {
            title += idleCollector(scope, longest);
        } else if (name.equals(Pauses.WAIT_TO_STOP)) {
            TimeRange around =
                    new TimeRange(longest.start() - SECOND / 2, longest.range().endNanos());
            title += looper(scope.with(around));
        }
        if (others > 0) {
            title += " At other times, " + Units.count(others) + " more took " + Units.duration(LONG_PAUSE_NANOS)
                    + " or longer.";
        }
        long cost = costNanos(scope, pauses.kind(), nanos, window);
        String detail =
                "Time that threads spent in other waits during a pause is counted here, and not for those waits.";
        report.about(new Figures(pauses.kind(), told.size(), nanos, longest.duration(), name))
                .ended(told.size() == 1)
                .add(Finding.Severity.WARNING, title, detail, scope.with(window), Rule.Loss.of(cost, List.of()));
    }

    /** A loop without a safepoint poll may be sampled only in the method that called it. */
    private static String looper(Scope around) {
        Optional<EventRef> late = JvmEvents.in(around, JvmEvents.Kind.SAFEPOINT_LATENCIES).stream()
                .max(Comparator.comparingLong(EventRef::duration))
                .filter(event -> event.duration() >= LONG_PAUSE_NANOS / 2);
        int thread = late.map(EventRef::thread).orElseGet(() -> mostSampled(around));
        if (thread == 0) {
            return "";
        }
        String place = BusyThreads.busiestOwnMethod(around.with(ThreadFilter.of(thread)))
                .map(method -> ", in or under " + method.sourceName())
                .orElse("");
        String loop = "a loop on " + around.recording().maskedThreadName(thread) + place;
        return late.isPresent()
                ? " They waited for " + loop + "."
                : " They may have waited for " + loop + " (inferred).";
    }

    /** Among many busy threads, the samples single out none. */
    private static int mostSampled(Scope around) {
        Map<Integer, Integer> counts = new TreeMap<>();
        for (Samples samples : around.facts().samples(Samples.Kind.CPU)) {
            around.forEachRow(
                    samples.table(), row -> counts.merge(samples.table().thread(row), 1, Integer::sum));
        }
        int total = counts.values().stream().mapToInt(Integer::intValue).sum();
        return counts.entrySet().stream()
                .filter(entry -> 2 * entry.getValue() > total)
                .findFirst()
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** The thread time that pauses of this length took in the window: from the threads at work, or from the waits that they caught. */
    static long costNanos(Scope scope, Pauses.Kind kind, long pausedNanos, TimeRange window) {
        Resource.Type type = kind == Pauses.Kind.GC ? Resource.Type.GC_PAUSE : Resource.Type.SAFEPOINT;
        StallId id = new StallId(new Resource(type, null), null);
        double caught = Stalls.of(scope).find(id).map(Stall::stalledNanos).orElse(0L);
        if (kind == Pauses.Kind.GC) {
            // Several findings may share the pauses of the collector.
            caught *= pausedNanos / (double) Math.max(1, PauseTotal.in(scope).nanos());
        }
        return Math.round(Math.max(caught, pausedNanos * BusyThreads.during(scope.recording(), window)));
    }

    private static long nanos(Scope scope, List<EventRef> pauses) {
        return pauses.stream()
                .mapToLong(pause -> scope.clippedNanos(pause.table(), pause.row()))
                .sum();
    }
}
