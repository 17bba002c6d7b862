package contrail.views.tools.details;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StallWording;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The details of a stall: the waiters' stack, then each holder's along the chain. */
final class StallExplanation {
    private static final int MOST_CAUSES = 3;
    private static final double SMALL_CAUSE = 0.02;
    private static final double SMALLEST_REST = 0.0005;

    private final Stalls stalls;
    private final Recording recording;
    private final StallWording wording;
    private final List<Part> parts = new ArrayList<>();

    private StallExplanation(Scope scope, TextOptions options) {
        stalls = Stalls.of(scope);
        recording = scope.recording();
        wording = new StallWording(stalls, options);
    }

    static List<Part> of(Scope scope, StallId id, TextOptions options) {
        StallExplanation about = new StallExplanation(scope, options);
        about.parts.add(new Part.Title("Waiting for " + ResourceWording.of(id.resource())));
        Optional<Stall> stall = about.stalls
                .find(id)
                .or(() -> Stalls.of(scope.with(ThreadFilter.ALL)).find(id));
        stall.ifPresentOrElse(
                id.resource().kind() == StallKind.PAUSE ? about::explainPauses : about::explain,
                () -> about.parts.add(new Part.Sentence("Nobody waited for it in this selection.")));
        return about.parts;
    }

    private void explainPauses(Stall stall) {
        parts.add(new Part.Pair("Pauses", Units.count(stall.waits())));
        parts.add(
                new Part.Pair("Longest", Units.duration(stall.example().duration()), new Focus.Event(stall.example())));
        parts.add(new Part.Pair("Stalled", StallWording.threadTime(stall.stalledNanos())));
        parts.add(
                new Part.Sentence(
                        "A pause stops every thread. It counts once for each thread that it caught waiting, and at least once."));
    }

    private void explain(Stall stall) {
        parts.add(new Part.Pair("Waiters", wording.threads(stall.incident().threads())));
        if (stall.hasLength()) {
            parts.add(new Part.Pair(
                    "Stalled",
                    StallWording.threadTime(stall.stalledNanos()) + " in " + Units.count(stall.waits(), "wait")));
        }
        if (!stall.isFromDumps()) {
            parts.add(new Part.Pair(
                    "Example",
                    "a wait of " + Units.duration(stall.example().duration()),
                    new Focus.Event(stall.example())));
        }
        stack("Waiters' stack", stall.stack());
        String waiters = "them";
        for (Stall link : stalls.chain(stall)) {
            if (!link.causes().isEmpty()) {
                holders(link, waiters);
            }
            waiters = link.mainCause().map(wording::holder).orElse(waiters);
        }
    }

    private void holders(Stall stall, String waiters) {
        parts.add(new Part.Heading("What held " + waiters + " up"));
        List<Cause> large = stall.causes().stream()
                .filter(Cause::isKnown)
                .limit(MOST_CAUSES)
                .filter(cause -> cause.share() >= SMALL_CAUSE)
                .toList();
        for (Cause cause : large) {
            String doing = StallWording.doing(cause);
            String text = wording.holder(cause) + (doing == null ? "" : ", " + doing);
            parts.add(new Part.Pair(Units.percent(cause.share()), text, target(cause)));
        }
        double rest = 1 - large.stream().mapToDouble(Cause::share).sum();
        if (rest >= SMALLEST_REST) {
            boolean others = stall.causes().stream().filter(Cause::isKnown).count() > large.size();
            parts.add(new Part.Pair(Units.percent(rest), others ? "others, or not known" : "not known"));
        }
        Cause main = stall.mainCause().orElse(stall.causes().getFirst());
        parts.add(new Part.Sentence(StallWording.evidence(main)));
        stack("Holder's stack", main.stack());
    }

    /** An event of a dump is not in any table that the user can browse. */
    private @Nullable Focus target(Cause cause) {
        EventRef example = cause.example();
        if (example != null && recording.facts().tables().contains(example.table())) {
            return new Focus.Event(example);
        }
        return cause.thread() == 0 ? null : new Focus.OneThread(cause.thread());
    }

    private void stack(String heading, List<Frame> stack) {
        parts.add(Part.Stack.of(heading, stack));
    }
}
