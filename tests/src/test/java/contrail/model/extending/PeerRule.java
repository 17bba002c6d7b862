package contrail.model.extending;

import contrail.model.Scope;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.StallKind;

/** Warns when more than one peer is slow, and ranks that before the stalls which it explains. */
final class PeerRule {
    static final Rule RULE = Rule.of("slow-network", "The network", "Several peers are slow at once.", PeerRule::check)
            .explaining((cause, other) -> other.rule().equals("slow-io") && cause.overlaps(other));

    record Peers(int count) {}

    private PeerRule() {}

    private static void check(Scope scope, Rule.Report report) {
        long slow = Stalls.of(scope).all().stream()
                .filter(stall -> stall.kind() == StallKind.IO)
                .count();
        if (slow > 1) {
            report.about(new Peers((int) slow))
                    .add(Finding.Severity.WARNING, slow + " peers were slow", "Look at the network.", scope);
        }
    }
}
