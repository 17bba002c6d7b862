package contrail.views.tools.details;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StallWording;
import contrail.views.focus.Focus;
import contrail.views.kit.Document;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The details of a stall: the waiters' stack, then each holder's along the chain. */
record StallExplanation(Scope scope, Stalls stalls, StallWording wording, Document out) {
    private static final int MOST_CAUSES = 3;
    private static final double SMALL_CAUSE = 0.02;
    private static final double SMALLEST_REST = 0.0005;

    static StallExplanation of(Scope scope, TextOptions options, Document out) {
        Stalls stalls = Stalls.of(scope);
        return new StallExplanation(scope, stalls, new StallWording(stalls, options), out);
    }

    void stall(StallId id) {
        out.title("Waiting for " + ResourceWording.of(id.resource()));
        Optional<Stall> stall =
                stalls.find(id).or(() -> Stalls.of(scope.with(ThreadFilter.ALL)).find(id));
        stall.ifPresentOrElse(
                id.resource().kind() == StallKind.PAUSE ? this::explainPauses : this::explain,
                () -> out.sentence("Nobody waited for it in this selection."));
    }

    private void explainPauses(Stall stall) {
        out.pair("Pauses", Units.count(stall.waits()));
        out.pair("Longest", Units.duration(stall.example().duration()), new Focus.Event(stall.example()));
        out.pair("Stalled", Units.duration(stall.stalledNanos()));
        out.sentence(
                "A pause stops every thread. It counts once for each thread that it caught waiting, and at least once.");
    }

    private void explain(Stall stall) {
        out.pair("Waiters", wording.threads(stall.incident().threads()));
        if (stall.hasLength()) {
            out.pair("Stalled", Units.duration(stall.stalledNanos()) + " in " + Units.count(stall.waits(), "wait"));
        }
        if (stall.hasLength() && stall.incident().nanos() < stall.stalledNanos()) {
            out.pair("Of that", Units.duration(stall.incident().nanos()) + " in the incident");
        }
        if (stall.hasLength()
                && PausedTime.of(scope.recording())
                                .nanosIn(
                                        stall.incident().window().startNanos(),
                                        stall.incident().window().endNanos())
                        > stall.incident().window().lengthNanos() / 100) {
            out.sentence("Time inside pauses of the VM counts as theirs, so the waits on Threads are longer.");
        }
        if (!stall.isFromDumps()) {
            out.pair(
                    "Example",
                    "a wait of " + Units.duration(stall.example().duration()),
                    new Focus.Event(stall.example()));
        }
        out.stack("Waiters' stack", stall.stack());
        String waiters = "them";
        for (Stall link : stalls.chain(stall)) {
            if (!link.causes().isEmpty()) {
                holders(link, waiters);
            }
            waiters = link.mainCause().map(wording::holder).orElse(waiters);
        }
    }

    private void holders(Stall stall, String waiters) {
        out.heading("What held " + waiters + " up");
        List<Cause> large = stall.causes().stream()
                .filter(Cause::isKnown)
                .limit(MOST_CAUSES)
                .filter(cause -> cause.share() >= SMALL_CAUSE)
                .toList();
        for (Cause cause : large) {
            String doing = StallWording.doing(cause);
            String text = wording.holder(cause) + (doing == null ? "" : ", " + doing);
            out.pair(Units.percent(cause.share()), text, target(cause));
        }
        double rest = 1 - large.stream().mapToDouble(Cause::share).sum();
        if (rest >= SMALLEST_REST) {
            boolean others = stall.causes().stream().filter(Cause::isKnown).count() > large.size();
            out.pair(Units.percent(rest), others ? "others, or not known" : "not known");
        }
        Cause main = stall.mainCause().orElse(stall.causes().getFirst());
        out.sentence(StallWording.evidence(main));
        out.stack("Holder's stack", main.stack());
    }

    /** An event of a dump is not in any table that the user can browse. */
    private @Nullable Focus target(Cause cause) {
        EventRef example = cause.example();
        if (example != null && scope.facts().tables().contains(example.table())) {
            return new Focus.Event(example);
        }
        return cause.thread() == 0 ? null : new Focus.OneThread(cause.thread());
    }
}
