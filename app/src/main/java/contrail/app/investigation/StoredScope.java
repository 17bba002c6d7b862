package contrail.app.investigation;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.views.selection.Carryover;
import contrail.views.selection.ThreadKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The selected time and threads. Null stands for all of them. */
public record StoredScope(
        @Nullable StoredRange time, @Nullable List<ThreadKey> threads) {
    static final StoredScope WHOLE = new StoredScope(null, null);

    static StoredScope of(Scope scope) {
        return new StoredScope(
                scope.isWholeTime() ? null : StoredRange.of(Carryover.recordedPart(scope.recording(), scope.range())),
                scope.threads().isAll()
                        ? null
                        : ThreadKey.masked(scope.recording(), scope.threads().chosen()));
    }

    /** A time or a choice of threads of which the recording has nothing becomes everything. */
    Scope in(Recording recording, long shiftNanos) {
        TimeRange range = time == null ? TimeRange.ALWAYS : time.range(shiftNanos);
        return Carryover.whatIsLeft(recording, range, ThreadKey.findMasked(threads, recording));
    }

    /** Whether the recording has some of the time and all of the threads. */
    boolean fits(Scope found) {
        boolean hasTime = time == null || !found.isWholeTime();
        return hasTime && (threads == null || found.threads().chosen().count() == threads.size());
    }

    /** The threads that a part of the recording has, which may be none. */
    ThreadFilter threadsOfPart(Recording part) {
        return threads == null ? ThreadFilter.ALL : ThreadFilter.of(ThreadKey.findMasked(threads, part));
    }
}
