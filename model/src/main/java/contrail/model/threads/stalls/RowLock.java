package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.waits.WaitsByEnd;
import contrail.model.threads.waits.WakeTiming;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the transaction that slow queries wait for. The lock is in the database, so only the timing can show it. */
public final class RowLock {
    private static final int MOST_SUSPECTS = 8;
    private static final int FEWEST_SAMPLES = 10;
    private static final long SHORTEST_NANOS = 100_000_000;

    private RowLock() {}

    /** The user's methods around the waits on whose ends the queries return, innermost first. */
    public static Optional<List<Method>> behind(Stall stall, Recording recording) {
        CodeOwners owners = CodeOwners.of(recording);
        if (stall.resource().type() != Resource.Type.SOCKET_READ
                || stall.incident().typicalNanos() < SHORTEST_NANOS
                || !isStatement(stall.stack())) {
            return Optional.empty();
        }
        List<WaitSite> recorded = WaitIndex.of(recording).spots().stream()
                .filter(site ->
                        site.source().origin() == WaitSource.Origin.EVENTS && site.verdict() != WaitSite.Verdict.IDLE)
                .toList();
        List<WaitsByEnd> queries = recorded.stream()
                .filter(site -> site.place().equals(stall.place()))
                .map(WaitSite::byEnd)
                .toList();
        List<WaitSite> suspects = recorded.stream()
                .filter(site -> !site.place().resource().kind().hasHolder() && site.longestNanos() >= SHORTEST_NANOS)
                .filter(site ->
                        !isStatement(site.stack()) && !owners.own(site.stack()).isEmpty())
                .sorted(Comparator.comparingLong(WaitSite::totalNanos).reversed())
                .limit(MOST_SUSPECTS)
                .toList();
        return suspects.stream()
                .filter(site -> !queries.isEmpty()
                        && WakeTiming.of(queries, site.byEnd(), stall.incident().window(), PausedTime.of(recording))
                                .confirms(suspects.size()))
                .map(site -> site.place().callers())
                .findFirst()
                .or(() -> spanning(stall, recording));
    }

    /** A few long transactions are too few for that test. The work of their thread, though, spans the longest wait and ends with it. */
    private static Optional<List<Method>> spanning(Stall stall, Recording recording) {
        TimeRange wait = stall.example().range();
        TimeRange inside =
                new TimeRange(wait.startNanos(), Math.max(wait.startNanos(), wait.endNanos() - SHORTEST_NANOS));
        TimeRange end = new TimeRange(inside.endNanos(), wait.endNanos() + SHORTEST_NANOS);
        Lanes lanes = Lanes.of(recording);
        List<List<Method>> found = IntStream.range(1, recording.threads().size())
                .filter(_ -> wait.lengthNanos() >= 10 * SHORTEST_NANOS)
                .boxed()
                .filter(thread -> lanes.lane(thread).nanos(ThreadState.IDLE, inside) == 0
                        && lanes.lane(thread).nanos(ThreadState.IDLE, end) > 0)
                .map(thread -> work(thread, inside, recording))
                .filter(callers ->
                        !callers.isEmpty() && !callers.equals(stall.place().callers()))
                .distinct()
                .toList();
        return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
    }

    /** The user's methods in which the thread mostly waited, or else computed. */
    private static List<Method> work(int thread, TimeRange range, Recording recording) {
        Lane lane = Lanes.of(recording).lane(thread);
        Scope scope = new Scope(recording, range, ThreadFilter.of(thread));
        List<EventRef> samples = recording.facts().samples(Samples.Kind.CPU).stream()
                .flatMap(one -> scope.events(one.table()).stream())
                .toList();
        if (2 * lane.stalledNanos(range) < range.lengthNanos() && samples.size() >= FEWEST_SAMPLES) {
            return CodeOwners.of(recording).own(samples.get(samples.size() / 2).stack());
        }
        // A thread that waits for a connection or a lock is more likely behind the queries than in front of them.
        return longestWait(lane, range, recording)
                .filter(place -> place.resource().type().habit() != Resource.Habit.CONTENDED)
                .map(WaitPlace::callers)
                .orElse(List.of());
    }

    private static Optional<WaitPlace> longestWait(Lane lane, TimeRange range, Recording recording) {
        Spans spans = lane.spans();
        return IntStream.range(spans.firstEndingAfter(range.startNanos()), spans.size())
                .takeWhile(span -> spans.start(span) < range.endNanos())
                .boxed()
                .filter(span -> lane.evidence(span) instanceof Evidence.Wait)
                .max(Comparator.comparingLong(span -> spans.end(span) - spans.start(span)))
                .map(span -> WaitIndex.of(recording)
                        .spotOf(((Evidence.Wait) lane.evidence(span)).waits().table(), spans.row(span))
                        .place());
    }

    private static boolean isStatement(List<Frame> stack) {
        return stack.stream()
                .anyMatch(frame -> frame.method().className().contains("Statement")
                        && frame.method().name().startsWith("execute"));
    }
}
