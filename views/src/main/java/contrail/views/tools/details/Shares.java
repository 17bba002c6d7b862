package contrail.views.tools.details;

import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Lists the parts of a whole so that they add up: the largest by name, and the rest in one line. */
final class Shares {
    private Shares() {}

    /**
     * The parts come largest first.
     *
     * @param noun what one of them is, as in "3 other threads"
     */
    static <T> List<Part> of(
            List<T> parts, int mostNamed, String noun, ToLongFunction<T> nanos, Function<T, Part> line) {
        // A line for the rest would take the place of the one part that it stands for.
        int named = parts.size() > mostNamed + 1 ? mostNamed : parts.size();
        List<Part> lines =
                new ArrayList<>(parts.subList(0, named).stream().map(line).toList());
        List<T> rest = parts.subList(named, parts.size());
        if (!rest.isEmpty()) {
            long restNanos = rest.stream().mapToLong(nanos).sum();
            lines.add(new Part.Pair(Units.duration(restNanos), Units.count(rest.size(), "other " + noun)));
        }
        return lines;
    }
}
