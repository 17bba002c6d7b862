package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.Pauses;
import java.util.LongSummaryStatistics;

/** The GC pauses in a range, clipped to it. They stop every thread, so the choice of threads does not matter. */
public record PauseTotal(long count, long nanos, long longestNanos) {
    public static PauseTotal in(Scope scope) {
        LongSummaryStatistics lengths = new LongSummaryStatistics();
        Scope everyone = scope.with(ThreadFilter.ALL);
        for (Pauses pauses : scope.facts().pauses()) {
            if (pauses.kind() == Pauses.Kind.GC) {
                everyone.forEachRow(pauses.table(), row -> lengths.accept(scope.clippedNanos(pauses.table(), row)));
            }
        }
        return new PauseTotal(lengths.getCount(), lengths.getSum(), Math.max(0, lengths.getMax()));
    }

    public double shareOf(TimeRange range) {
        return nanos / (double) Math.max(1, range.lengthNanos());
    }
}
