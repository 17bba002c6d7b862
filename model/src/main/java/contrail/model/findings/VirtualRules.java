package contrail.model.findings;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.stalls.Incident;
import contrail.model.stalls.Stall;
import contrail.model.stalls.Stalls;
import contrail.model.stalls.VirtualWork;
import contrail.model.waits.Resource;
import contrail.model.waits.StallKind;
import contrail.model.wording.StallSummary;
import contrail.model.wording.StallWording;
import java.util.List;
import java.util.Optional;

/** What can and cannot be said about virtual threads. */
final class VirtualRules {
    private static final long LONG_PIN_NANOS = 20_000_000;
    private static final long LEAST_CAPPED_NANOS = 3_000_000_000L;

    /** Pools and locks let few threads through. A higher limit is more likely the number of clients. */
    private static final int HIGHEST_CAP = 50;

    private static final String GAP =
            "Virtual threads do the work, and their waits for locks and pools are not recorded";
    private static final String ADVICE =
            "A virtual thread that unmounts to wait leaves no event. To see where they wait, run this during the stall: "
                    + StallSummary.DUMP_COMMAND;

    private VirtualRules() {}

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
        report.add(Finding.Severity.WARNING, title, detail, stalls.evidence(worst), Rule.Loss.of(nanos, stalls, worst));
    }

    /** The gap is a warning if what is recorded looks like the inside of a lock or pool with a queue before it. */
    static void unrecordedWaits(Scope scope, Rule.Report report) {
        if (!VirtualWork.dominates(scope.recording())) {
            return;
        }
        Stalls stalls = Stalls.of(scope);
        Stall capped = hiddenQueue(scope).orElse(null);
        if (capped == null) {
            report.add(
                    Finding.Severity.INFO,
                    GAP + ".",
                    ADVICE,
                    scope,
                    Rule.Loss.of(scope.recordedRange().lengthNanos(), List.of()));
            return;
        }
        String title = GAP + ". " + new StallWording(stalls, report.options()).waiting(capped) + " They did so "
                + capped.incident().cap() + " at a time, so others probably queued for a "
                + (capped.incident().cap() == 1 ? "lock" : "pool") + " (inferred).";

        report.add(
                Finding.Severity.WARNING,
                title,
                ADVICE,
                stalls.evidence(capped),
                Rule.Loss.of(capped.incident().nanos(), stalls, capped));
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
}
