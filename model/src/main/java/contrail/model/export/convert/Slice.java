package contrail.model.export.convert;

import contrail.model.TimeRange;
import java.util.Comparator;
import java.util.Map;

/**
 * A named stretch of time on a track of a trace.
 *
 * @param details what a viewer lists when the slice is selected
 */
public record Slice(TimeRange range, String category, String name, Map<String, Object> details) {
    /** Callers come before what they call. */
    public static final Comparator<Slice> OUTER_FIRST = Comparator.comparingLong(
                    (Slice slice) -> slice.range.startNanos())
            .thenComparing(Comparator.comparingLong((Slice slice) -> slice.range.endNanos())
                    .reversed());

    /** The part of a stretch that lies in the range. */
    static TimeRange within(TimeRange range, long startNanos, long endNanos) {
        return new TimeRange(range.clamp(startNanos), range.clamp(endNanos));
    }
}
