package contrail.model.findings;

import static contrail.model.findings.Finding.Severity.INFO;
import static contrail.model.findings.Finding.Severity.WARNING;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.Units;
import contrail.model.facts.Activities;
import contrail.model.facts.Pauses;
import contrail.model.facts.Waits;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.model.wording.ActionWording;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** Stalls that no lock explains: pauses of the whole VM, pinning, and slow files or peers. */
final class StallRules {
    private static final long LONG_PAUSE_NANOS = 200_000_000;
    private static final double PAUSED_SHARE = 0.2;
    private static final long LONG_PIN_NANOS = 20_000_000;
    private static final long SLOW_TRANSFER_NANOS = 500_000_000;

    private StallRules() {}

    static void longPauses(Scope scope, Rule.Report report) {
        for (Pauses pauses : scope.facts().pauses()) {
            Scope everyone = scope.with(ThreadFilter.ALL);
            Tally.of(everyone, pauses.table()).ifPresent(tally -> {
                String kind = pauses.kind().label();
                double share = tally.totalNanos
                        / (double) Math.max(1, scope.recordedRange().lengthNanos());
                String detail = "The longest was "
                        + pauses.table().symbols().text(pauses.name().getInt(tally.longest.row()), "not named")
                        + ". In all, " + Units.count(tally.count, "pause") + " stopped every thread for "
                        + Units.duration(tally.totalNanos) + ", " + Units.percent(share) + " of the time.";
                if (tally.longest.duration() >= LONG_PAUSE_NANOS) {
                    report.add(
                            WARNING,
                            kind + " of " + Units.duration(tally.longest.duration()),
                            detail,
                            everyone.with(tally.longest.range()));
                } else if (share >= PAUSED_SHARE && tally.totalNanos >= 1_000_000_000) {
                    report.add(WARNING, kind + "s took " + Units.percent(share) + " of the time", detail, everyone);
                }
            });
        }
    }

    static void pinning(Scope scope, Rule.Report report) {
        for (Activities pinned : scope.facts().activities()) {
            if (pinned.kind() == Activities.Kind.PINNED) {
                Tally.of(scope, pinned.table())
                        .filter(tally -> tally.longest.duration() >= LONG_PIN_NANOS)
                        .ifPresent(tally -> report.add(
                                WARNING,
                                "Virtual threads were pinned " + Units.count(tally.count, "time") + ", for "
                                        + Units.duration(tally.totalNanos),
                                "The longest, on " + scope.recording().threadName(tally.longest.thread()) + ", took "
                                        + Units.duration(tally.longest.duration()) + ". Reason: "
                                        + pinned.table()
                                                .symbols()
                                                .text(pinned.label().getInt(tally.longest.row()), "not recorded")
                                        + ".",
                                at(scope, tally.longest)));
            }
        }
    }

    /** A long socket read is often a connection that is merely idle, so it is information and no warning. */
    static void slowTransfers(Scope scope, Rule.Report report) {
        for (Waits waits : scope.facts().waits()) {
            if (waits.kind().state() == ThreadState.IO) {
                boolean maybeIdle = waits.kind() == Waits.Kind.SOCKET_READ;
                Tally.of(scope, waits.table())
                        .filter(tally -> tally.longest.duration() >= SLOW_TRANSFER_NANOS)
                        .ifPresent(tally -> report.add(
                                maybeIdle ? INFO : WARNING,
                                "Slow I/O: " + Units.duration(tally.longest.duration()) + " "
                                        + ActionWording.of(waits, tally.longest.row()),
                                "On " + scope.recording().threadName(tally.longest.thread()) + ". "
                                        + Units.count(tally.count, "such operation") + " took "
                                        + Units.duration(tally.totalNanos) + " in all."
                                        + (maybeIdle ? " The peer may be slow, or the connection merely idle." : ""),
                                at(scope, tally.longest)));
            }
        }
    }

    private static Scope at(Scope scope, EventRef event) {
        return new Scope(scope.recording(), event.range(), ThreadFilter.of(event.thread()));
    }

    private record Tally(long count, long totalNanos, EventRef longest) {
        static Optional<Tally> of(Scope scope, EventTable table) {
            LongSummaryStatistics nanos = new LongSummaryStatistics();
            int[] longest = {-1};
            scope.forEachRow(table, row -> {
                nanos.accept(scope.clippedNanos(table, row));
                longest[0] = longest[0] < 0 || table.duration(row) > table.duration(longest[0]) ? row : longest[0];
            });
            return longest[0] < 0
                    ? Optional.empty()
                    : Optional.of(new Tally(nanos.getCount(), nanos.getSum(), new EventRef(table, longest[0])));
        }
    }
}
