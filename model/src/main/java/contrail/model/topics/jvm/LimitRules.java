package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmDetails.Detail;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.JvmEvents.Kind;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.rules.BusyThreads;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.stalls.Action;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.StallKind;
import contrail.model.topics.memory.CauseTotal;
import contrail.model.topics.memory.FullCollections;
import contrail.model.topics.memory.HeapTroubles;
import contrail.model.topics.memory.PauseTotal;
import contrail.model.topics.memory.VmRules;
import contrail.model.topics.readings.CodeHeap;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Limits that the JVM ran into: its container's CPU, its code cache and its metaspace. */
public final class LimitRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                            "metaspace-full",
                            "A full metaspace",
                            "The JVM throws OutOfMemoryError for metaspace.",
                            LimitRules::metaspace,
                            Topic.METASPACE_FAILURES)
                    .explaining((cause, effect) -> cause.severity() != Finding.Severity.INFO && isForMetaspace(effect)),
            Rule.of(
                            "container-throttled",
                            "CPU throttling",
                            "The kernel holds the container to its CPU limit. A single reading gives a note.",
                            LimitRules::throttling,
                            Topic.CPU_THROTTLING)
                    .explaining(LimitRules::slowsDown)
                    .asBackground(),
            Rule.of(
                    "code-cache-full",
                    "A full code cache",
                    "The code cache fills, so the compiler stops.",
                    LimitRules::codeCache,
                    Topic.CODE_CACHE));

    @Threshold(rule = "container-throttled", meaning = "The share of the periods that must be throttled")
    private static final double THROTTLED_SHARE = 0.25;

    @Threshold(rule = "container-throttled", meaning = "The time that must be throttled in all")
    private static final long LEAST_THROTTLED_NANOS = 1_000_000_000;

    @Threshold(rule = "container-throttled", meaning = "This soon after the start it is only a note")
    private static final long START_UP_NANOS = TimeUnit.SECONDS.toNanos(90);

    @Threshold(rule = "code-cache-full", meaning = "A cache that has filled before warns from this share")
    private static final double FULL_CODE_CACHE = 0.9;

    @Threshold(rule = "metaspace-full", meaning = "A note from this share of the limit")
    private static final double FULL_METASPACE = 0.95;

    @Threshold(rule = "code-cache-full", meaning = "In a javacore, the share that warns")
    private static final double FULL_UNCOUNTED_CODE_CACHE = 0.98;

    private static final Pattern FOR_METASPACE = Pattern.compile("Metadata GC|Last ditch");

    private LimitRules() {}

    static void throttling(Scope scope, Rule.Report report) {
        List<Throttling> all = Throttling.in(scope);
        boolean hasSteps = all.stream().anyMatch(step -> !step.sinceStart());
        all.stream()
                .filter(step -> !(hasSteps && step.sinceStart()) && step.share() >= THROTTLED_SHARE)
                .reduce(Throttling::plus)
                .filter(sum -> sum.nanos() >= LEAST_THROTTLED_NANOS)
                .ifPresent(sum -> tellThrottling(scope, sum, report));
    }

    private static void tellThrottling(Scope scope, Throttling sum, Rule.Report report) {
        JvmDetails details = JvmDetails.of(scope.facts());
        double cores = details.limit(Detail.CONTAINER_CORES);
        String what = "the container was throttled at its CPU limit"
                + (cores > 0 ? " of " + Units.number(cores) + " cores" : "") + " in " + Units.percent(sum.share())
                + " of the periods";
        String detail = "The kernel held its threads back for " + Units.duration(sum.nanos())
                + ", added up over the processors."
                + " That looks like running time, and can happen while the average load is under the limit.";
        report.about(sum);
        if (sum.sinceStart()) {
            report.add(
                    Finding.Severity.INFO,
                    "Since it started, " + what + ".",
                    detail + " One reading does not show when.",
                    scope);
            return;
        }
        boolean atStartUp =
                JvmStart.of(scope.facts()).isWithin(START_UP_NANOS, sum.range().endNanos());
        // The kernel also counts other processes and the JVM's own threads, so the cost is held to the threads at work.
        double periodNanos = details.limit(Detail.CONTAINER_PERIOD);
        double throttledNanos = periodNanos > 0
                ? sum.throttledPeriods() * periodNanos
                : sum.share() * sum.range().lengthNanos();
        double lost =
                Math.min((double) sum.nanos(), throttledNanos * BusyThreads.during(scope.recording(), sum.range()));
        double selected =
                scope.range().overlapNanos(sum.range()) / (double) sum.range().lengthNanos();
        report.add(
                atStartUp ? Finding.Severity.INFO : Finding.Severity.WARNING,
                report.options().when(sum.range()) + ", " + what + ".",
                detail + (atStartUp ? " The JVM was starting up." : ""),
                scope.with(sum.range()),
                Rule.Loss.of(Math.round(lost * selected), List.of()));
    }

    private static boolean isForMetaspace(Finding finding) {
        return (finding.facts() instanceof FullCollections full && full.reason() == FullCollections.Reason.METASPACE)
                || (finding.facts() instanceof VmRules.Figures pauses
                        && FOR_METASPACE.matcher(pauses.longestName()).find());
    }

    /** Whether the stall came at the same time, and ends at a holder that needed the CPU. */
    private static boolean slowsDown(Finding throttling, Finding finding) {
        Stalls stalls = Stalls.of(Scope.of(finding.evidence().recording()));
        Optional<Stall> root =
                stalls.find(finding.stall()).map(stall -> stalls.chain(stall).getLast());
        boolean isLock = root.filter(stall -> stall.kind() == StallKind.MONITOR || stall.kind() == StallKind.LOCK)
                .isPresent();
        Action doing = root.flatMap(Stall::mainCause).map(Cause::doing).orElse(null);
        boolean needsCpu = doing instanceof Action.Running || (doing == null && isLock);
        return needsCpu && throttling.severity() != Finding.Severity.INFO && throttling.overlaps(finding);
    }

    static void codeCache(Scope scope, Rule.Report report) {
        List<EventRef> fills = JvmEvents.in(scope, Kind.CODE_CACHE_FULL);
        double limit = JvmDetails.of(scope.facts()).limit(Detail.MAX_CODE_CACHE);
        String cache = "code cache" + (limit > 0 ? " of " + Units.bytes((long) limit) : "");
        String effect = "While it is full the compiler stops, and new hot code stays slow.";
        if (!fills.isEmpty()) {
            EventRef last = fills.getLast();
            String times = fills.size() == 1 ? "" : ", " + Units.count(fills.size()) + " times in all";
            String title = "At " + report.options().time(fills.getFirst().start()) + ", the " + cache + " was full"
                    + times + ".";
            String detail = effect + compiledSince(scope, last.start());
            report.advising("Raise -XX:ReservedCodeCacheSize.");
            TimeRange since = TimeRange.between(
                    fills.getFirst().start(), scope.recordedRange().endNanos());
            report.add(Finding.Severity.WARNING, title, detail, scope.with(since));
            return;
        }
        // One part can be full while another takes its code. HotSpot counts a fill only when none could.
        List<CodeHeap> heaps = CodeHeap.lastIn(scope);
        for (CodeHeap heap : heaps) {
            Long timesFull = heap.timesFull();
            boolean isFull = heap.usedShare() >= FULL_CODE_CACHE;
            if (timesFull != null && timesFull > 0) {
                report.add(
                        isFull ? Finding.Severity.WARNING : Finding.Severity.INFO,
                        "The " + cache + " has been full " + Units.count(timesFull, "time") + " since the JVM started; "
                                + heap.name() + " is " + Units.percent(heap.usedShare()) + " used.",
                        effect + " Raise -XX:ReservedCodeCacheSize.",
                        scope);
                return;
            }
            if (timesFull == null && heaps.size() == 1 && heap.usedShare() >= FULL_UNCOUNTED_CODE_CACHE) {
                String title = "The " + cache + " is " + Units.percent(heap.usedShare()) + " used.";
                report.advising("Raise -Xcodecachetotal.").add(Finding.Severity.WARNING, title, effect, scope);
            }
        }
    }

    private static String compiledSince(Scope scope, long nanos) {
        Scope after = scope.with(new TimeRange(nanos, TimeRange.ALWAYS.endNanos()));
        if (!JvmEvents.in(after, Kind.COMPILER_RESTARTS).isEmpty()) {
            return " It started again once room was freed.";
        }
        List<EventRef> counts = JvmEvents.in(after, Kind.COMPILER_COUNTS);
        if (counts.size() < 2) {
            return "";
        }
        long compiled = JvmEvents.amount(counts.getLast(), JvmEvents.COMPILED_METHODS)
                - JvmEvents.amount(counts.getFirst(), JvmEvents.COMPILED_METHODS);
        return " Since then it has compiled " + Units.count(compiled, "method") + ".";
    }

    static void metaspace(Scope scope, Rule.Report report) {
        long limit = (long) JvmDetails.of(scope.facts()).limit(Detail.MAX_METASPACE);
        List<EventRef> failures = JvmEvents.in(scope, Kind.METASPACE_FAILURES);
        if (!failures.isEmpty()) {
            tellFailures(scope, failures, limit, report);
            return;
        }
        List<EventRef> sizes = JvmEvents.in(scope, Kind.METASPACE_SIZES);
        long committed = sizes.isEmpty() ? 0 : JvmEvents.amount(sizes.getLast(), JvmEvents.METASPACE_COMMITTED);
        if (limit > 0 && committed >= FULL_METASPACE * limit) {
            report.add(
                    Finding.Severity.INFO,
                    "Metaspace has taken " + Units.percent(committed / (double) limit) + " of its limit of "
                            + Units.bytes(limit) + ".",
                    "No class has failed to load here. The limit is -XX:MaxMetaspaceSize.",
                    scope);
        }
    }

    private static void tellFailures(Scope scope, List<EventRef> failures, long limit, Rule.Report report) {
        EventRef first = failures.getFirst();
        String site = JvmWording.site(scope.recording(), first.stack())
                .map(method -> ", first in " + method.sourceName())
                .orElse("");
        String title = "At " + report.options().time(first.start()) + ", metaspace"
                + (limit > 0 ? " of " + Units.bytes(limit) : "") + " was full. The JVM threw "
                + Units.count(failures.size(), "OutOfMemoryError") + site + ".";
        boolean mayBeClassSpace = "Class".equals(first.text(JvmEvents.METADATA_TYPE));
        String detail =
                "The code that failed need not be what filled it. If the count of classes only grows, their loaders leak; otherwise raise -XX:MaxMetaspaceSize"
                        + (mayBeClassSpace ? " or -XX:CompressedClassSpaceSize." : ".");
        detail += LoaderGroup.in(scope).stream()
                .max(Comparator.comparingLong(LoaderGroup::classes))
                .filter(group -> group.loaders() > 1)
                .map(group -> " " + Units.count(group.loaders(), "loader") + " called " + group.name() + " hold "
                        + Units.count(group.classes()) + " classes.")
                .orElse("");
        report.add(Finding.Severity.WARNING, title, detail, scope, Rule.Loss.of(collectionCost(scope), first.stack()));
    }

    /** A full metaspace makes the JVM collect. If it caused most of the pauses, their cost is its own. */
    private static long collectionCost(Scope scope) {
        long caused = CauseTotal.in(scope).stream()
                .filter(total ->
                        FOR_METASPACE.matcher(String.valueOf(total.cause())).find())
                .mapToLong(CauseTotal::pauseNanos)
                .sum();
        return 2 * caused < PauseTotal.in(scope).nanos()
                ? caused
                : HeapTroubles.costNanos(scope, scope.recordedRange());
    }
}
