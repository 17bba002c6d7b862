package contrail.model.topics.requests;

import contrail.model.data.table.Method;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.StallKind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All of a request's time that went to one thing. A request's parts add up to its length.
 *
 * @param longest the longest step of it; null for the pauses of the VM, which are taken out of the other parts
 */
public record Part(String kind, long nanos, @Nullable Step longest) {
    /** The largest first. */
    public static List<Part> of(Request request) {
        PausedTime pauses = PausedTime.of(request.recording());
        Map<Object, Part> parts = new LinkedHashMap<>();
        for (Step step : request.steps()) {
            long paused = pauses.nanosIn(step.range().startNanos(), step.range().endNanos());
            for (Part part : List.of(
                    new Part(step.kind(), step.range().lengthNanos() - paused, step),
                    new Part(StallKind.PAUSE.toString(), paused, null))) {
                if (part.nanos > 0) {
                    parts.merge(part.key(), part, Part::plus);
                }
            }
        }
        return parts.values().stream()
                .sorted(Comparator.comparingLong(Part::nanos).reversed())
                .toList();
    }

    /** The largest that is known, unless it has under a fifth of the time. */
    public static Optional<Part> main(Request request) {
        return of(request).stream()
                .filter(part -> !part.kind.equals(Step.UNKNOWN))
                .findFirst()
                .filter(part -> 5 * part.nanos >= request.nanos());
    }

    public @Nullable Method site() {
        return longest == null ? null : longest.site();
    }

    public String doing() {
        return longest == null ? "stopped by pauses of the VM" : longest.doing();
    }

    /** The same for this part of other requests. */
    Object key() {
        return Arrays.asList(kind, site());
    }

    Part plus(Part other) {
        boolean isLonger = longest != null
                && other.longest != null
                && other.longest.range().lengthNanos() > longest.range().lengthNanos();
        return new Part(kind, nanos + other.nanos, isLonger ? other.longest : longest);
    }
}
