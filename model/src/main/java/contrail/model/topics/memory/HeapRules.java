package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.stalls.Incident;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.wording.StallWording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A full heap, a collector that takes too much time, and repeated full collections. */
public final class HeapRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                    "heap-full",
                    "Garbage collections",
                    "Collections of old objects leave 90% of the heap in use, or three full ones each leave 70% and free under 10%.",
                    HeapRules::full,
                    Topic.COLLECTIONS),
            Rule.of(
                    "gc-overhead",
                    "Garbage collections",
                    "Five or more pauses, or ZGC's allocation stalls, take much of some stretch of time.",
                    HeapRules::overhead,
                    Topic.COLLECTIONS),
            Rule.of(
                    "full-gc",
                    "Garbage collections",
                    "Three or more full collections of one cause take 500 ms and a twentieth of some stretch of time.",
                    HeapRules::repeatedFull,
                    Topic.COLLECTIONS),
            Rule.of(
                    "humongous-allocation",
                    "Garbage collections",
                    "Humongous objects keep starting collections.",
                    HeapRules::humongous,
                    Topic.COLLECTIONS));

    /** A method that allocates less than this share is not worth naming. */
    private static final double LEAST_NAMED_SHARE = 0.1;

    /** The pauses around a full heap are told if they take this share of the time. */
    private static final double LEAST_TOLD_SHARE = 0.05;

    @Threshold(rule = "humongous-allocation", meaning = "The collections that they must start, at one a second or more")
    private static final int FEWEST_HUMONGOUS = 10;

    private HeapRules() {}

    static void full(Scope scope, Rule.Report report) {
        HeapTroubles troubles = HeapTroubles.of(scope);
        TightHeap tight = troubles.tight();
        TimeRange window = troubles.tightWindow();
        if (tight == null || window == null || LeakRules.filling(scope, window).isPresent()) {
            return;
        }
        Scope evidence = HeapTroubles.within(scope, window);
        double share = tight.leastBytes() / (double) HeapLimit.of(scope.facts()).maxBytes();
        String title = report.options().when(evidence.range()) + ", the heap was nearly full: "
                + Units.count(tight.collections(), "collection") + " of old objects left "
                + (tight.collections() > 1 ? "at least " : "") + HeapWording.ofLimit(tight.leastBytes(), scope.facts())
                + " in it (" + Units.percent(share) + ").";
        boolean isCostly = PauseTotal.in(evidence).shareOf(evidence.range()) >= LEAST_TOLD_SHARE
                || HeapTroubles.allocationStall(scope, window).isPresent();
        if (isCostly) {
            Allocations allocations = Allocations.of(evidence);
            title += " " + capitalised(loss(scope, evidence, report)) + culprit(mainReason(evidence))
                    + largest(allocations)
                            .map(site -> allocator(site, allocations))
                            .orElse("");
        }
        String meaning = tight.isAlive()
                ? "That is what the program keeps alive, so it risks an OutOfMemoryError."
                : "None was a full collection, so a part of that may be garbage which the collector did not keep up with.";
        String detail = meaning + fullCollections(evidence);
        report.about(tight)
                .advising("Raise -Xmx, or find what keeps the objects with a heap dump.")
                .add(
                        Finding.Severity.WARNING,
                        title,
                        detail,
                        evidence,
                        Rule.Loss.of(HeapTroubles.costNanos(scope, window), List.of()));
    }

    static void overhead(Scope scope, Rule.Report report) {
        TimeRange window = HeapTroubles.of(scope).overhead();
        if (window == null) {
            CollectorThreads.check(scope, report);
            return;
        } else if (LeakRules.filling(scope, window).filter(Leak::atLimit).isPresent()) {
            return;
        }
        Scope evidence = HeapTroubles.within(scope, window);
        Allocations allocations = Allocations.of(evidence);
        Optional<Allocations.Share> largest = largest(allocations);
        FullCollections.Reason reason = mainReason(evidence);
        String title = report.options().when(evidence.range()) + ", " + loss(scope, evidence, report) + culprit(reason)
                + largest.map(share -> allocator(share, allocations)).orElse("");
        String detail = allocated(allocations, evidence) + leftInHeap(evidence) + fullCollections(evidence);
        List<Frame> stack = largest.map(share -> share.example().stack()).orElse(List.of());
        report.about(PauseTotal.in(evidence))
                .advising(
                        culprit(reason).isEmpty()
                                ? HeapAdvice.onOverhead(
                                        evidence,
                                        largest.map(Allocations.Share::site).orElse(null))
                                : HeapAdvice.of(reason))
                .add(
                        Finding.Severity.WARNING,
                        title,
                        detail,
                        evidence,
                        Rule.Loss.of(HeapTroubles.costNanos(scope, window), stack));
    }

    static void repeatedFull(Scope scope, Rule.Report report) {
        FullCollections full = HeapTroubles.of(scope).full();
        if (full == null) {
            return;
        }
        Scope evidence = HeapTroubles.within(scope, full.window());
        List<Frame> stack = full.example().stack();
        String title = report.options().when(evidence.range()) + ", " + Units.count(full.count(), "full collection")
                + (full.cause() == null ? "" : " (" + full.cause() + ")") + " stopped every thread for "
                + Units.duration(full.pauseNanos()) + ", "
                + Units.percent(
                        full.pauseNanos() / (double) Math.max(1, full.window().lengthNanos())) + " of that time."
                + caller(scope, stack);
        boolean forBuffers =
                stack.stream().anyMatch(frame -> frame.method().className().equals("java.nio.Bits"));
        FullCollections.Reason reason = full.reason() == FullCollections.Reason.HEAP && areMostlyHumongous(evidence)
                ? FullCollections.Reason.HUMONGOUS
                : full.reason();
        title += forBuffers ? " Direct buffer memory was at its limit." : culprit(reason);
        if (reason == FullCollections.Reason.HEAP || reason == FullCollections.Reason.HUMONGOUS) {
            Allocations allocations = Allocations.of(evidence);
            title += largest(allocations)
                    .map(share -> allocator(share, allocations))
                    .orElse("");
        }
        String advice = forBuffers
                ? "The JDK asks for a collection when a new direct buffer does not fit. Reuse the buffers, or raise -XX:MaxDirectMemorySize."
                : HeapAdvice.of(reason);
        long cost = HeapTroubles.costNanos(scope, full.window());
        report.about(full)
                .advising(advice)
                .add(
                        Finding.Severity.WARNING,
                        title,
                        leftInHeap(evidence).strip(),
                        evidence,
                        Rule.Loss.of(cost, stack));
    }

    private static String culprit(FullCollections.Reason reason) {
        return switch (reason) {
            case CODE_CACHE -> " The code cache caused them, and not the heap.";
            case HUMONGOUS -> " Humongous allocations caused them.";
            case HEAP, METASPACE, REQUEST -> "";
        };
    }

    /** The reason for the collections that paused longest. */
    private static FullCollections.Reason mainReason(Scope evidence) {
        if (areMostlyHumongous(evidence)) {
            return FullCollections.Reason.HUMONGOUS;
        }
        return FullCollections.Reason.of(CauseTotal.in(evidence).stream()
                .findFirst()
                .map(CauseTotal::cause)
                .orElse(null));
    }

    /** Collections that humongous objects start are short, and yet each marks the whole heap beside the program. */
    static void humongous(Scope scope, Rule.Report report) {
        GarbageCollections all = GarbageCollections.of(scope.facts());
        List<TimeRange> started = new ArrayList<>();
        all.table().forEachIn(scope.range(), row -> {
            if (all.extent(row) == GarbageCollections.Extent.YOUNG
                    && FullCollections.Reason.of(all.cause(row)) == FullCollections.Reason.HUMONGOUS) {
                started.add(new EventRef(all.table(), row).range());
            }
        });
        if (started.size() < FEWEST_HUMONGOUS) {
            return;
        }
        TimeRange window = started.getFirst().union(started.getLast());
        if (started.size() * 1e9 >= window.lengthNanos()
                && !HeapTroubles.of(scope).explains(window)) {
            Scope evidence = HeapTroubles.within(scope, window);
            Allocations allocations = Allocations.of(evidence);
            Optional<Allocations.Share> largest = largest(allocations);
            String title = report.options().when(window) + ", humongous allocations started "
                    + Units.count(started.size(), "collection") + "."
                    + largest.map(share -> allocator(share, allocations)).orElse("");
            List<Frame> stack = largest.map(share -> share.example().stack()).orElse(List.of());
            report.about(PauseTotal.in(evidence))
                    .advising(HeapAdvice.of(FullCollections.Reason.HUMONGOUS))
                    .add(
                            Finding.Severity.WARNING,
                            title,
                            capitalised(loss(scope, evidence, report)),
                            evidence,
                            Rule.Loss.of(HeapTroubles.costNanos(scope, window), stack));
        }
    }

    private static Optional<Allocations.Share> largest(Allocations allocations) {
        return allocations.bySite().stream()
                .filter(share -> share.site() != null && allocations.shareOf(share) >= LEAST_NAMED_SHARE)
                .findFirst();
    }

    /** What the collector took from the threads, as a sentence without its capital. */
    private static String loss(Scope scope, Scope evidence, Rule.Report report) {
        PauseTotal pauses = PauseTotal.in(evidence);
        String paused =
                Units.count(pauses.count(), "GC pause") + " stopped every thread for " + Units.duration(pauses.nanos())
                        + ", " + Units.percent(pauses.shareOf(evidence.range())) + " of that time.";
        Optional<Incident> stalled =
                HeapTroubles.allocationStall(scope, evidence.range()).map(Stall::incident);
        if (stalled.isEmpty()) {
            return paused;
        }
        Incident incident = stalled.get();
        return "the collector could not keep up: "
                + new StallWording(Stalls.of(scope), report.options()).threads(incident.threads()) + " waited "
                + Units.duration(incident.nanos()) + (incident.threadCount() > 1 ? " in all" : "")
                + " for free heap.";
    }

    private static String allocator(Allocations.Share share, Allocations allocations) {
        return " " + Objects.requireNonNull(share.site()).sourceName() + " did "
                + Units.percent(allocations.shareOf(share)) + " of the allocation.";
    }

    private static String allocated(Allocations allocations, Scope evidence) {
        Coverage coverage = evidence.facts().coverage(Topic.ALLOCATION);
        if (allocations.totalBytes() == 0) {
            return "What allocates is not recorded." + (coverage.recorded() ? "" : " " + coverage.advice());
        }
        long perSecond = Math.round(
                allocations.totalBytes() * 1e9 / Math.max(1, evidence.range().lengthNanos()));
        return "Samples put the allocation at " + Units.bytes(perSecond) + " a second.";
    }

    private static String leftInHeap(Scope evidence) {
        TimeSeries.Extremes left =
                MemorySeries.of(evidence.recording()).afterCollection().extremes(evidence.range());
        return left.isEmpty()
                ? ""
                : " Collections brought the heap down to " + HeapWording.ofLimit((long) left.low(), evidence.facts())
                        + " at best.";
    }

    private static String fullCollections(Scope evidence) {
        long count = CauseTotal.in(evidence).stream()
                .filter(total -> total.extent() == GarbageCollections.Extent.FULL)
                .mapToLong(CauseTotal::count)
                .sum();
        return count == 0 ? "" : " That time had " + Units.count(count, "full collection") + ".";
    }

    private static String caller(Scope scope, List<Frame> stack) {
        List<Frame> outside = CodeOwners.of(scope.recording()).outsideJdk(stack);
        Stream<Method> inJdk = stack.stream()
                .map(Frame::method)
                .filter(method -> !method.name().equals("gc"));
        return Stream.concat(outside.stream().map(Frame::method), inJdk)
                .findFirst()
                .map(method -> " The call came from " + method.sourceName() + ".")
                .orElse("");
    }

    private static String capitalised(String sentence) {
        return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1);
    }

    /** G1 does not say that a full collection was for a humongous object, but it does of the young one that failed before it. */
    private static boolean areMostlyHumongous(Scope evidence) {
        List<CauseTotal> young = CauseTotal.in(evidence).stream()
                .filter(total -> total.extent() == GarbageCollections.Extent.YOUNG)
                .toList();
        long humongous = young.stream()
                .filter(total -> FullCollections.Reason.of(total.cause()) == FullCollections.Reason.HUMONGOUS)
                .mapToLong(CauseTotal::count)
                .sum();
        return 2 * humongous > young.stream().mapToLong(CauseTotal::count).sum();
    }
}
