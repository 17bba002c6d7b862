package contrail.model.wording;

import contrail.model.ThreadState;
import contrail.model.facts.Waits;
import contrail.model.threads.Evidence;
import contrail.model.threads.Lane;
import contrail.model.threads.StateCause;

/** Says what state a thread is in, and how that is known. */
public final class StateWording {
    private StateWording() {}

    /** As in "blocked on Ledger" or "running, inferred from samples or CPU load". */
    public static String of(StateCause cause) {
        return switch (cause) {
            case StateCause.Waited waited -> ActionWording.of(waited.kind(), waited.subject());
            case StateCause.Sampled(ThreadState state) -> state.phrase() + ", inferred from samples or CPU load";
            case StateCause.Dumped(ThreadState state) -> state.phrase() + ", inferred from thread dumps";
        };
    }

    /** Short enough for a bar, as in "blocked on Ledger" or "running (inferred)". */
    public static String of(Lane lane, int span) {
        Evidence evidence = lane.evidence(span);
        String what = evidence instanceof Evidence.Wait(Waits waits)
                ? ActionWording.of(waits, lane.spans().row(span))
                : lane.state(span).phrase();
        return evidence.inferred() ? what + " (inferred)" : what;
    }
}
