package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.EventTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Optional;

/** Finds the stretch in which the collector's pauses, by their number, took too much of the time. */
public final class Overhead {
    private static final double LEAST_SHARE = 0.1;
    private static final long LEAST_PAUSED_NANOS = 1_000_000_000;
    private static final int FEWEST_PAUSES = 5;

    private Overhead() {}

    public static Optional<TimeRange> in(Scope scope) {
        return scope.facts().pauses().stream()
                .filter(pauses -> pauses.kind() == Pauses.Kind.GC)
                .findFirst()
                .flatMap(pauses -> among(pauses.table(), scope));
    }

    private static Optional<TimeRange> among(EventTable pauses, Scope scope) {
        IntArrayList rows = new IntArrayList();
        pauses.forEachIn(scope.range(), rows::add);
        PauseBurst burst = PauseBurst.among(pauses, rows, row -> scope.clippedNanos(pauses, row), LEAST_SHARE);
        if (burst.rows().size() < FEWEST_PAUSES || burst.nanos() < LEAST_PAUSED_NANOS) {
            return Optional.empty();
        }
        // One long pause among short ones is a finding of another kind.
        long longest =
                burst.rows().intStream().mapToLong(pauses::duration).max().orElseThrow();
        return longest * 2 > burst.nanos() ? Optional.empty() : Optional.of(burst.window());
    }
}
