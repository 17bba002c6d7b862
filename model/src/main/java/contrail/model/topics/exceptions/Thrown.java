package contrail.model.topics.exceptions;

import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exceptions of one class from one place.
 *
 * @param message the most frequent of their messages; null if they have none
 * @param messages how many different messages they have
 * @param isSample whether the recorder kept only some, so that there were more than the events
 * @param example the first one with that message
 */
public record Thrown(
        ThrowSite site,
        @Nullable String message,
        int messages,
        int events,
        boolean isSample,
        TimeRange window,
        EventRef example) {
    static final Comparator<Thrown> MOST_FIRST = Comparator.comparingInt(Thrown::events)
            .reversed()
            .thenComparingLong(thrown -> thrown.window.startNanos())
            .thenComparing(thrown -> thrown.site + " " + thrown.message);

    /** From the site outwards. */
    public List<Frame> stack() {
        return ThrowSite.fromSite(site.type(), example.stack());
    }

    /** The parts are not empty, and have no message in common. */
    static Thrown join(Collection<Thrown> parts) {
        Thrown main = Collections.min(parts, MOST_FIRST);
        TimeRange window = parts.stream().map(Thrown::window).reduce(main.window, TimeRange::union);
        return new Thrown(
                main.site,
                main.message,
                parts.stream().mapToInt(Thrown::messages).sum(),
                parts.stream().mapToInt(Thrown::events).sum(),
                parts.stream().anyMatch(Thrown::isSample),
                window,
                main.example);
    }
}
