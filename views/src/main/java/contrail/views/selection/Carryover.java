package contrail.views.selection;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.views.focus.Focus;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the things of one snapshot in the next, by their {@link ThreadKey}s and {@link FocusKey}s. It holds both, so it should not be kept. */
public final class Carryover {
    private final Recording from;
    private final Recording to;
    private final int[] newThreadIds;

    /** Linear in the number of threads. */
    Carryover(Recording from, Recording to) {
        this.from = from;
        this.to = to;
        newThreadIds = ThreadKey.match(from, to);
    }

    Recording from() {
        return from;
    }

    Recording to() {
        return to;
    }

    /** The thread's id in the new snapshot, if it is there. */
    public OptionalInt thread(int oldId) {
        int newId = newThreadIds[oldId];
        return newId == 0 ? OptionalInt.empty() : OptionalInt.of(newId);
    }

    /** The new ids of those threads that are still there. */
    public IntStream threads(IntStream oldIds) {
        return oldIds.flatMap(oldId -> thread(oldId).stream());
    }

    /** The scope of this time and these threads. A range or a choice of threads of which nothing is left becomes everything. */
    public static Scope whatIsLeft(Recording recording, TimeRange range, IntStream threads) {
        ThreadFilter left = ThreadFilter.of(threads);
        boolean hasTime = recording.extent().touches(range);
        boolean hasThreads = left.chosen().findAny().isPresent();
        return new Scope(recording, hasTime ? range : TimeRange.ALWAYS, hasThreads ? left : ThreadFilter.ALL);
    }

    public static TimeRange recordedPart(Recording recording, TimeRange range) {
        TimeRange extent = recording.extent();
        return extent.clamp(range);
    }

    /** Whether any of the scope's time and any of its threads are still there. */
    boolean survives(Scope scope) {
        Scope left = scope(scope);
        return left.isWholeTime() == scope.isWholeTime()
                && left.threads().isAll() == scope.threads().isAll();
    }

    /** What is left of the scope, cut to the time that is recorded. */
    public Scope scope(Scope scope) {
        Scope left = whatIsLeft(to, scope.range(), threads(scope.threads().chosen()));
        return left.isWholeTime() ? left : left.with(recordedPart(to, left.range()));
    }

    /** A view of everything, or of a time that is gone, becomes a view of everything. */
    TimeRange view(TimeRange view) {
        TimeRange left = recordedPart(to, view);
        return view.equals(from.extent()) || left.lengthNanos() == 0 ? to.extent() : left;
    }

    /** Quick, and so drops a focus that only an analysis could find again. */
    Focus focus(Focus focus) {
        return switch (focus) {
            case Focus.None _, Focus.Stall _, Focus.Code _, Focus.Stack _ -> focus;
            case Focus.Event(EventRef event) -> find(FocusKey.ofEvent(event, from), Scope.of(to));
            case Focus.OneThread _, Focus.Dumped _ -> find(FocusKey.of(focus, from), Scope.of(to));
            case Focus.Span _, Focus.Cause _, Focus.Lock _, Focus.Ring _, Focus.Module _, Focus.Runs _ -> Focus.none();
        };
    }

    /** Runs the analysis that the focus came from on the new snapshot, so it may be slow. */
    Focus searchFocus(Focus focus, Scope oldScope) {
        return switch (focus) {
            case Focus.None _, Focus.Stall _, Focus.Code _, Focus.Stack _ -> focus;
            default -> find(FocusKey.of(focus, from), scope(oldScope));
        };
    }

    private Focus find(@Nullable FocusKey old, Scope scope) {
        if (old == null) {
            return Focus.none();
        }
        FocusKey key = old.withThreads(threads(old.threadIds()));
        // Only a dump is still worth showing when all its chosen threads are gone.
        boolean lostItsThreads = key.threads().isEmpty() && !old.threads().isEmpty();
        return lostItsThreads && !key.kind().equals("dump") ? Focus.none() : key.in(scope);
    }
}
