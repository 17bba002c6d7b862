package contrail.app.investigation;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The selected time and threads. Null stands for all of them. */
public record StoredScope(
        @Nullable StoredRange time, @Nullable List<StoredThread> threads) {
    static final StoredScope WHOLE = new StoredScope(null, null);

    static StoredScope of(Scope scope) {
        return new StoredScope(
                scope.isWholeTime() ? null : StoredRange.of(recordedPart(scope)),
                scope.threads().isAll()
                        ? null
                        : StoredThread.of(scope.recording(), scope.threads().chosen()));
    }

    /** A time or a choice of threads of which the recording has nothing becomes everything. */
    Scope in(Recording recording, long shiftNanos) {
        return new Scope(recording, range(recording, shiftNanos), filter(recording));
    }

    /** Whether the recording has some of the time and all of the threads. */
    boolean fits(Scope found) {
        boolean hasTime = time == null || !found.isWholeTime();
        return hasTime && (threads == null || found.threads().chosen().count() == threads.size());
    }

    /** The threads that a part of the recording has, which may be none. */
    ThreadFilter threadsOfPart(Recording part) {
        return threads == null ? ThreadFilter.ALL : ThreadFilter.of(StoredThread.find(threads, part));
    }

    private static TimeRange recordedPart(Scope scope) {
        TimeRange extent = scope.recording().extent();
        return new TimeRange(
                extent.clamp(scope.range().startNanos()),
                extent.clamp(scope.range().endNanos()));
    }

    private TimeRange range(Recording recording, long shiftNanos) {
        TimeRange range = time == null ? TimeRange.ALWAYS : time.range(shiftNanos);
        return recording.extent().touches(range.startNanos(), range.endNanos()) ? range : TimeRange.ALWAYS;
    }

    private ThreadFilter filter(Recording recording) {
        ThreadFilter found = threadsOfPart(recording);
        return found.chosen().findAny().isPresent() ? found : ThreadFilter.ALL;
    }
}
