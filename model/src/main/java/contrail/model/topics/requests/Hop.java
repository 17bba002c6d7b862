package contrail.model.topics.requests;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.OtherJvms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One thread on a request's path: the request's own, or one that the hop before it waited for.
 *
 * @param role how it comes into the path
 */
public record Hop(Recording recording, int thread, String role, List<Step> steps) {
    private static final int MOST_HOPS = 5;

    /** The clocks of two machines may differ by this much. */
    private static final long CLOCK_SLACK_NANOS = 50_000_000;

    /** Follows the longest wait of each thread to its holder, or into the JVM that it called. It may be slow the first time. */
    public static List<Hop> pathOf(Request request) {
        List<Hop> path = new ArrayList<>(
                List.of(new Hop(request.recording(), request.thread(), "The request", request.steps())));
        while (path.size() < MOST_HOPS && path.getLast().next().orElse(null) instanceof Hop next) {
            path.add(next);
        }
        return path;
    }

    public Optional<Step> longest() {
        return steps.stream()
                .filter(step -> step.state() != ThreadState.UNKNOWN)
                .max(Comparator.comparingLong(step -> step.range().lengthNanos()));
    }

    private Optional<Hop> next() {
        return longest()
                .flatMap(step -> step.state() == ThreadState.IO
                        ? callee(step.range())
                        : step.holder(recording)
                                .filter(edge -> edge.holder() != 0 && edge.holder() != thread)
                                .map(edge -> new Hop(
                                        recording,
                                        edge.holder(),
                                        heldUpBy(edge.isInferred()),
                                        Steps.of(
                                                recording,
                                                edge.holder(),
                                                step.range().clamp(edge.range())))));
    }

    /** The request of another JVM that lies inside the call and fills most of it. */
    private Optional<Hop> callee(TimeRange call) {
        TimeRange around = new TimeRange(call.startNanos() - CLOCK_SLACK_NANOS, call.endNanos() + CLOCK_SLACK_NANOS);
        return OtherJvms.of(recording.facts()).all().stream()
                .map(Requests::of)
                .flatMap(all -> all.table().rowsIn(call).intStream().mapToObj(row -> new Request(all, row)))
                .filter(served -> around.overlapNanos(served.range()) == served.nanos()
                        && 2 * served.nanos() > call.lengthNanos()
                        && served.nanos() > CLOCK_SLACK_NANOS)
                .min(Comparator.comparingLong(served -> Math.abs(served.range().startNanos() - call.startNanos())
                        + Math.abs(served.range().endNanos() - call.endNanos())))
                .map(served -> new Hop(
                        served.recording(),
                        served.thread(),
                        "In " + served.recording().name() + " (inferred)",
                        served.steps()));
    }

    private static String heldUpBy(boolean isInferred) {
        return isInferred ? "Held up by (inferred)" : "Held up by";
    }
}
