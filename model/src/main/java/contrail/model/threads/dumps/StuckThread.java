package contrail.model.threads.dumps;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.data.table.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A thread that is not idle, and that two or more dumps in a row show at one place. */
public record StuckThread(ThreadSighting first, ThreadSighting last, int dumps) {
    /** A thread that runs and uses this much of a core is taken to be in a loop. */
    private static final double SPINNING_CORES = 0.1;

    /** Being dumped and waking from a timed wait cost a thread less than this. */
    private static final double STILL_CORES = 0.001;

    /** What its CPU time says of the time between the dumps. The order is that of the ranking. */
    public enum Progress {
        SPINNING,
        /** It used next to no CPU, so it has not left the place. */
        STILL,
        /** The dumps give no CPU times, or no time lies between them. */
        UNKNOWN,
        /** It used some CPU, so it may have left and come back. */
        WORKING;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Those that stand still at this dump, with their whole stay within the series. The longest stay comes first. */
    public static List<StuckThread> at(SelectedDumps series, int dump) {
        List<StuckThread> stuck = new ArrayList<>();
        for (ThreadSighting sighting : series.threadsIn(dump)) {
            Cancellation.check();
            of(series, sighting).ifPresent(stuck::add);
        }
        stuck.sort(Comparator.<StuckThread>comparingInt(thread -> -thread.dumps)
                .thenComparing(StuckThread::progress)
                .thenComparing(StuckThread::thread, series.byName()));
        return stuck;
    }

    /** The stay that the sighting is a part of. Empty if the thread is idle, has no stack, or is there only once. */
    public static Optional<StuckThread> of(SelectedDumps series, ThreadSighting sighting) {
        if (sighting.isIdle() || sighting.entry().stack().isEmpty()) {
            return Optional.empty();
        }
        List<ThreadSighting> stay = series.history(sighting.thread()).stream()
                .filter(other -> other.sinceDump() == sighting.sinceDump())
                .toList();
        return stay.size() < 2
                ? Optional.empty()
                : Optional.of(new StuckThread(stay.getFirst(), stay.getLast(), stay.size()));
    }

    public int thread() {
        return last.thread();
    }

    public long lengthNanos() {
        return last.timeNanos() - first.timeNanos();
    }

    /** From the first of the dumps to the last, or {@code Column.ABSENT}. */
    public long cpuNanos() {
        return last.cpuNanosSince(first);
    }

    /** The mean load, or NaN if it is not known. */
    public double cores() {
        return cpuNanos() == Column.ABSENT || lengthNanos() == 0 ? Double.NaN : cpuNanos() / (double) lengthNanos();
    }

    public Progress progress() {
        double cores = cores();
        if (Double.isNaN(cores)) {
            return Progress.UNKNOWN;
        } else if (cores < STILL_CORES) {
            return Progress.STILL;
        }
        return last.state() == ThreadState.RUNNING && cores >= SPINNING_CORES ? Progress.SPINNING : Progress.WORKING;
    }
}
