package contrail.model.topics.waiting;

import contrail.model.Scope;
import contrail.model.data.Origin;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.rules.Threshold;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.DumpCrowd;
import contrail.model.threads.stalls.Incident;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.Story;
import contrail.model.threads.stalls.WholePool;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitPlace;
import java.util.List;
import java.util.Objects;

/** Says whether a stall deserves a warning. Some waiting is part of all work, so only an unusual amount does. */
public final class Alarm {
    @Threshold(rule = "stalls", meaning = "One wait this long warns")
    static final long LONG_WAIT_NANOS = 500_000_000;

    private static final long SECOND = 1_000_000_000;

    @Threshold(rule = "stalls", meaning = "Waits that got slower warn from this length")
    private static final long NOTICEABLE_WAIT_NANOS = 100_000_000;

    @Threshold(rule = "stalls", meaning = "An incident warns from this much waiting")
    private static final long LEAST_INCIDENT_NANOS = 2 * SECOND;

    @Threshold(rule = "stalls", meaning = "Short waits for a lock warn from this share of the time")
    private static final double STEADY_SHARE = 0.1;

    @Threshold(rule = "stalls", meaning = "Threads that one dump must show waiting for what others have taken")
    static final int FEWEST_CONTENDERS_IN_A_DUMP = 3;

    @Threshold(rule = "stalls", meaning = "Threads that one dump must show in any other wait")
    private static final int FEWEST_WORKERS_IN_A_DUMP = 8;

    @Threshold(rule = "stalls", meaning = "Threads in a queue that two dumps show")
    private static final int FEWEST_STANDING_IN_DUMPS = 5;

    @Threshold(rule = "stalls", meaning = "A call to a peer or a process that has not returned warns from this length")
    private static final long HUNG_NANOS = 3 * SECOND;

    private Alarm() {}

    public static boolean isRaised(Stall stall, Scope scope) {
        boolean contended = stall.resource().type().habit() == Resource.Habit.CONTENDED;
        int threads = stall.incident().threadCount();
        // The JDK's own threads connect and look names up for management clients, and no work of the program waits for
        // that.
        boolean isHousekeeping = stall.place().context() == WaitPlace.Context.ONLY_JDK
                && !isRecorded(stall)
                && stall.kind() == StallKind.IO;
        if (isHousekeeping || isMoreOfTheSame(stall, scope) || isLongPolling(stall)) {
            return false;
        } else if (isHung(stall, scope)) {
            return true;
        } else if (DumpCrowd.of(stall, scope.recording()).orElse(null) instanceof DumpCrowd crowd) {
            boolean stands = crowd.dumpsWithWaiters() > 1 && crowd.most() >= FEWEST_STANDING_IN_DUMPS;
            return crowd.stuck() > (isServing(stall) ? 0 : 1) || stands || isCrowded(stall, crowd.most(), scope);
        } else if (!stall.hasLength()) {
            return isCrowded(stall, threads, scope);
        } else if (stall.isFromDumps()) {
            // One silent thread may just have been quiet before the dump.
            return (threads > 1 || isServing(stall) || (contended && holderAwaitsAThread(stall)))
                    && stall.incident().typicalNanos() >= LONG_WAIT_NANOS;
        }
        return contended ? isContended(stall, scope) : isSlow(stall);
    }

    /** Threads that dumps show in different places behind one holder may be too few for a warning each. */
    static boolean isRaisedTogether(Story story, Scope scope) {
        List<Stall> behind = story.stalls().stream()
                .filter(stall -> stall.isFromDumps() && Stalls.LOCKS.contains(stall.kind()))
                .toList();
        int threads = behind.stream()
                .mapToInt(stall -> stall.incident().threadCount())
                .sum();
        int silent = behind.stream()
                .filter(stall -> stall.incident().typicalNanos() >= LONG_WAIT_NANOS)
                .mapToInt(stall -> stall.incident().threadCount())
                .sum();
        return !DumpedWaits.isSeries(scope.recording())
                ? silent > 1 || threads >= FEWEST_CONTENDERS_IN_A_DUMP
                : behind.size() > 1 && threads >= FEWEST_CONTENDERS_IN_A_DUMP;
    }

    /** One thread's long read may be no more than a slow job, and a few threads at one place in a dump may be chance. */
    static boolean isWorthALook(Stall stall, Scope scope) {
        if (scope.recording().origin().kind() == Origin.Kind.THREAD_DUMP) {
            int most = DumpCrowd.of(stall, scope.recording())
                    .map(DumpCrowd::most)
                    .orElse(stall.incident().threadCount());
            return most >= FEWEST_CONTENDERS_IN_A_DUMP
                    || (Stalls.LOCKS.contains(stall.kind())
                            && stall.incident().window().endNanos()
                                    >= scope.recordedRange().endNanos());
        }
        return stall.kind() == StallKind.IO
                && !stall.isFromDumps()
                && stall.incident().longestNanos() >= LONG_WAIT_NANOS;
    }

    /** Judges by the number of threads that one dump shows in the stall. */
    private static boolean isCrowded(Stall stall, int threads, Scope scope) {
        boolean contended = stall.resource().type().habit() == Resource.Habit.CONTENDED;
        return threads >= (contended ? FEWEST_CONTENDERS_IN_A_DUMP : FEWEST_WORKERS_IN_A_DUMP)
                || takesWholePool(stall, scope)
                || (contended && holderAwaitsAThread(stall));
    }

    private static boolean isContended(Stall stall, Scope scope) {
        Incident incident = stall.incident();
        boolean isLock = stall.kind() == StallKind.MONITOR || stall.kind() == StallKind.LOCK;
        // A lone producer that waits for room, or for its one connection, is how a pipeline keeps its pace.
        boolean mayBePace = !isLock && stall.resource().type() != Resource.Type.FREE_HEAP;
        if (mayBePace && incident.threadCount() == 1 && incident.steady() && !isServing(stall)) {
            return false;
        }
        boolean addsUp = stall.stalledNanos()
                >= Math.max(SECOND, STEADY_SHARE * scope.recordedRange().lengthNanos());
        return incident.longestNanos() >= LONG_WAIT_NANOS
                || addsUp
                || (incident.nanos() >= LEAST_INCIDENT_NANOS && incident.level() >= 1);
    }

    private static boolean isSlow(Stall stall) {
        Incident incident = stall.incident();
        long typical = incident.typicalNanos();
        int threads = incident.threadCount();
        if (stall.resource().type().habit() == Resource.Habit.WORK && incident.longestNanos() >= LONG_WAIT_NANOS) {
            return true;
        } else if (stall.blocksEventLoop()) {
            return incident.nanos() >= LONG_WAIT_NANOS;
        } else if ((threads == 1 && !isServing(stall)) || incident.nanos() < LEAST_INCIDENT_NANOS) {
            return false;
        }
        boolean gotSlower =
                !incident.steady() && typical >= NOTICEABLE_WAIT_NANOS && typical >= 3 * incident.typicalBeforeNanos();
        boolean fillsItsThreads =
                threads >= 4 && typical >= 2 * NOTICEABLE_WAIT_NANOS && incident.level() * 2 >= threads;
        return fillsItsThreads || (incident.level() >= 0.75 && (gotSlower || typical >= LONG_WAIT_NANOS));
    }

    private static boolean isServing(Stall stall) {
        WaitPlace.Context context = stall.place().context();
        return context == WaitPlace.Context.REQUEST || context == WaitPlace.Context.EVENT_LOOP;
    }

    private static boolean takesWholePool(Stall stall, Scope scope) {
        return WholePool.of(stall, scope.recording())
                .filter(pool -> pool.size() >= FEWEST_CONTENDERS_IN_A_DUMP || pool.starvesItself(stall))
                .isPresent();
    }

    /** The thread that the holder waits for may be the very one that waits for its lock, which no JVM reports as a deadlock. */
    private static boolean holderAwaitsAThread(Stall stall) {
        return stall.mainCause()
                .map(Cause::waitsAt)
                .filter(next -> next.resource().type() == Resource.Type.FUTURE)
                .isPresent();
    }

    /** Whether a call that leaves the JVM in the middle of work never came back. One thread is enough. */
    private static boolean isHung(Stall stall, Scope scope) {
        EventRef wait = stall.example();
        boolean isStuck = DumpCrowd.of(stall, scope.recording())
                .map(crowd -> crowd.stuck() > 0)
                .orElse(true);
        return stall.kind() == StallKind.IO
                && isStuck
                && wait.duration() >= HUNG_NANOS
                && (stall.isFromDumps()
                        || wait.range().endNanos()
                                >= scope.recording().watched().endNanos());
    }

    /** An unfinished call is no news while events show calls as long at the same place. Those speak for it. */
    private static boolean isMoreOfTheSame(Stall stall, Scope scope) {
        return stall.kind() == StallKind.IO
                && !isRecorded(stall)
                && Stalls.of(scope).all().stream()
                        .anyMatch(other -> isRecorded(other)
                                && other.resource().type() == stall.resource().type()
                                && Objects.equals(
                                        other.place().caller(), stall.place().caller())
                                && 2 * other.incident().longestNanos()
                                        >= stall.incident().longestNanos()
                                && stall.incident().threadCount()
                                        <= 2 * other.incident().threadCount());
    }

    private static boolean isRecorded(Stall stall) {
        return !stall.isFromDumps() && !stall.example().table().type().equals(Waits.SAMPLED);
    }

    /** A few threads that read again and again, outside any request and level throughout, show no harm. */
    private static boolean isLongPolling(Stall stall) {
        int threads = stall.incident().threadCount();
        return (stall.resource().type() == Resource.Type.SOCKET_READ
                        || stall.resource().type() == Resource.Type.RESPONSE)
                && stall.incident().steady()
                && !stall.isFromDumps()
                && !isServing(stall)
                && threads <= FEWEST_WORKERS_IN_A_DUMP
                && stall.waits() > threads
                && stall.incident().typicalNanos() >= SECOND;
    }
}
