package contrail.model.topics.waiting;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.data.Origin;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.stalls.Incident;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.TakenCarriers;
import contrail.model.threads.stalls.UnlistedVirtualThreads;
import contrail.model.threads.stalls.VirtualWork;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.DumpWording;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StallSummary;
import contrail.model.threads.wording.StallWording;
import contrail.model.topics.exceptions.ExceptionWording;
import contrail.model.topics.exceptions.PoolTimeouts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What can and cannot be said about virtual threads. */
public final class VirtualRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                    "unrecorded-waits",
                    "Waits of virtual threads",
                    "Virtual threads do the work, and their waits for locks and pools leave no event. It warns if they pass a place a fixed number at a time, or a pool throws at them.",
                    VirtualRules::unrecordedWaits),
            Rule.of(
                    "pinned-virtual-thread",
                    "Pinned virtual threads",
                    "A virtual thread waits while it is pinned to its carrier.",
                    VirtualRules::pinning,
                    Topic.PINNING),
            Rule.of(
                    "carriers-taken",
                    "Carriers of virtual threads",
                    "A dump shows a virtual thread on every carrier, and none of them at work.",
                    VirtualRules::takenCarriers,
                    Topic.THREAD_DUMPS));

    @Threshold(rule = "pinned-virtual-thread", meaning = "One pin this long warns")
    private static final long LONG_PIN_NANOS = 20_000_000;

    @Threshold(
            rule = "unrecorded-waits",
            meaning = "How long virtual threads must pass a place a fixed number at a time")
    private static final long LEAST_CAPPED_NANOS = 3_000_000_000L;

    @Threshold(rule = "unrecorded-waits", meaning = "The highest such number that suggests a pool")
    private static final int HIGHEST_CAP = 50;

    private static final String GAP =
            "Virtual threads do the work, and their waits for locks and pools are not recorded.";
    private static final String ADVICE =
            "A virtual thread that unmounts to wait leaves no event. To see where they wait, run this during the stall: ";

    private VirtualRules() {}

    /** Beside events, which say how long each pin lasted, a dump adds nothing unless it shows the threads waiting. */
    static void takenCarriers(Scope scope, Rule.Report report) {
        boolean onlyDumps = scope.recording().origin().kind() == Origin.Kind.THREAD_DUMP;
        TakenCarriers taken = TakenCarriers.of(scope)
                .filter(found -> onlyDumps || found.areSeenWaiting())
                .orElse(null);
        if (taken == null) {
            return;
        }
        List<Frame> stack = taken.mounted().isEmpty()
                ? List.of()
                : taken.mounted().getFirst().stack();
        String place = taken.mounted().isEmpty()
                ? ""
                : DumpWording.place(taken.mounted().getFirst(), scope.recording());
        String why = taken.areSeenWaiting()
                ? "pinned by a virtual thread that waits" + place
                : "taken by a virtual thread, and probably pinned (inferred)";
        String title = "At " + report.options().time(taken.seenNanos()) + ", every carrier thread ("
                + taken.carriers().size() + ") was " + why + ". No other virtual thread could run.";
        String detail = "Before JDK 24, a virtual thread that waits inside synchronized keeps its carrier."
                + (taken.areSeenWaiting()
                        ? ""
                        : " This dump does not say whether they wait or compute. To see that, run "
                                + StallSummary.dumpCommand(scope));
        report.add(
                Finding.Severity.WARNING,
                title,
                detail,
                scope.with(ThreadFilter.of(taken.everyone())),
                Rule.Loss.of(pinnedNanos(scope, taken), stack));
    }

    static void pinning(Scope scope, Rule.Report report) {
        Stalls stalls = Stalls.of(scope);
        List<Stall> pinned = stalls.all().stream()
                .filter(stall -> stall.resource().type() == Resource.Type.PINNED_CARRIER
                        && stall.incident().longestNanos() >= LONG_PIN_NANOS)
                .toList();
        if (pinned.isEmpty()) {
            return;
        }
        Stall worst = pinned.getFirst();
        long nanos = pinned.stream().mapToLong(Stall::stalledNanos).sum();
        String title = new StallWording(stalls, report.options()).waiting(worst) + " Reason: "
                + requireNonNullElse(worst.resource().name(), "not recorded") + ".";
        String detail = "While a virtual thread is pinned, no other can use its carrier. In all, "
                + Units.count(pinned.stream().mapToLong(Stall::waits).sum(), "pin") + " took " + Units.duration(nanos)
                + ".";
        report.about(worst.incident())
                .add(
                        Finding.Severity.WARNING,
                        title,
                        detail,
                        stalls.evidence(worst),
                        Rule.Loss.of(nanos, stalls, worst));
    }

    /**
     * The gap is a warning if a pool threw exceptions, or if what is recorded looks like the inside of a lock or pool with a
     * queue before it.
     */
    static void unrecordedWaits(Scope scope, Rule.Report report) {
        PoolTimeouts timeouts = PoolTimeouts.of(scope).orElse(null);
        if (scope.recording().origin().kind() == Origin.Kind.THREAD_DUMP) {
            unlistedThreads(scope, report);
            return;
        } else if (timeouts == null && !VirtualWork.dominates(scope.recording())) {
            return;
        }
        Stalls stalls = Stalls.of(scope);
        StallWording wording = new StallWording(stalls, report.options());
        Stall capped = hiddenQueue(scope).orElse(null);
        List<String> sentences = new ArrayList<>();
        sentences.add(timeouts == null ? GAP : gaveUp(timeouts, report.options()));
        if (capped != null) {
            sentences.add(wording.waiting(capped));
            sentences.add(turns(capped, timeouts != null));
        }
        if (timeouts != null) {
            sentences.add(GAP);
        }
        String title = String.join(" ", sentences);
        String message = timeouts == null ? null : timeouts.message();
        String detail = ADVICE + StallSummary.dumpCommand(scope);
        if (message != null && !title.contains(message)) {
            detail += " The first exception said: “" + report.options().shown(message) + "”.";
        }
        if (capped != null) {
            report.add(
                    Finding.Severity.WARNING,
                    title,
                    detail,
                    stalls.evidence(capped),
                    Rule.Loss.of(capped.incident().nanos(), stalls, capped));
        } else if (timeouts != null) {
            report.add(
                    Finding.Severity.WARNING,
                    title,
                    detail,
                    new Scope(scope.recording(), timeouts.window(), scope.threads()),
                    Rule.Loss.of(timeouts.window().lengthNanos(), List.of()));
        } else {
            report.add(
                    Finding.Severity.INFO,
                    title,
                    detail,
                    scope,
                    Rule.Loss.of(scope.recordedRange().lengthNanos(), List.of()));
        }
    }

    private static void unlistedThreads(Scope scope, Rule.Report report) {
        if (ThreadDump.lastIn(scope)
                .filter(dump -> UnlistedVirtualThreads.in(dump, scope.recording()))
                .isPresent()) {
            report.add(
                    Finding.Severity.INFO,
                    "This JVM runs virtual threads, and the dump lists none that waits off its carrier.",
                    "If they do the work, the cause may be among them. To list them, run "
                            + StallSummary.dumpCommand(scope),
                    scope,
                    Rule.Loss.of(0, List.of()));
        }
    }

    private static String gaveUp(PoolTimeouts timeouts, TextOptions options) {
        Method site = timeouts.place().site();
        return options.when(timeouts.window()) + ", at least " + Units.count(timeouts.count(), "exception")
                + " show that virtual threads failed to get "
                + ResourceWording.of(timeouts.place().resource())
                + (site == null ? "" : ", in " + site.sourceName()) + ". It threw "
                + ExceptionWording.className(timeouts.type()) + ExceptionWording.quote(timeouts.message(), options)
                + ".";
    }

    private static String turns(Stall capped, boolean poolIsKnown) {
        int cap = capped.incident().cap();
        String queue = cap == 1 ? "lock" : "pool";
        String guess =
                poolIsKnown ? "they probably held what the others lacked" : "others probably queued for a " + queue;
        return "They did so " + cap + " at a time, so " + guess + " (inferred).";
    }

    /** The costliest stall, if virtual threads passed through it a fixed number at a time. */
    static Optional<Stall> hiddenQueue(Scope scope) {
        if (!VirtualWork.dominates(scope.recording())) {
            return Optional.empty();
        }
        return Stalls.of(scope).all().stream()
                .filter(stall -> stall.kind() != StallKind.PAUSE)
                .findFirst()
                .filter(stall -> {
                    Incident incident = stall.incident();
                    boolean takesTurns = incident.cap() > 0
                            && incident.cap() <= HIGHEST_CAP
                            && incident.threadCount() > 2 * incident.cap();
                    return !stall.kind().hasHolder()
                            && takesTurns
                            && incident.window().lengthNanos() >= LEAST_CAPPED_NANOS;
                });
    }

    /** How long the mounted threads are known to have waited. */
    private static long pinnedNanos(Scope scope, TakenCarriers taken) {
        return Stalls.of(scope.with(ThreadFilter.of(taken.everyone()))).all().stream()
                .filter(Stall::isFromDumps)
                .mapToLong(Stall::stalledNanos)
                .sum();
    }
}
