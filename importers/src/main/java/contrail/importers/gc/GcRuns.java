package contrail.importers.gc;

import static java.util.Objects.requireNonNull;

import contrail.importers.files.Input;
import contrail.model.data.facts.LocalClock;
import contrail.model.data.table.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sorts the lines of a log and its rotated parts into runs of the JVM. A restart shows in a clock or a count that falls back. */
final class GcRuns {
    /** Lines are written a little out of order, and the wall clock may be stepped. */
    private static final long DISORDER_NANOS = 5_000_000_000L;

    private static final long DRIFT_NANOS = 60_000_000_000L;
    private static final int MOST_RUNS = 200;

    /** When a line was written. Either may be {@code Column.ABSENT}. */
    record Time(long dateNanos, long uptimeNanos, boolean hasZone) {
        long nanos() {
            return dateNanos == Column.ABSENT ? uptimeNanos : dateNanos;
        }

        long startNanos() {
            return uptimeNanos == Column.ABSENT ? Column.ABSENT : nanos() - uptimeNanos;
        }
    }

    private final Map<GcRun, Time> lastTimes = new LinkedHashMap<>();
    private final List<Consumer<GcRun>> announced = new ArrayList<>();
    private @Nullable GcRun current;
    private @Nullable Input input;
    private boolean isRestart;

    void begin(Input file) {
        input = file;
        current = null;
    }

    /** A header's words, which hold for the run of the next line that has a time. */
    void describe(@Nullable String vm, @Nullable String arguments) {
        announced.add(run -> {
            run.recording.vm = vm == null ? run.recording.vm : vm;
            run.recording.jvmArguments = arguments == null ? run.recording.jvmArguments : arguments;
        });
    }

    void limitHeap(long bytes) {
        announced.add(run -> run.maxHeapBytes = bytes);
    }

    /** The next line is of another run. */
    void restart() {
        isRestart = true;
    }

    /** The run that a line of this time belongs to. */
    GcRun at(Time time) {
        GcRun run = current;
        if (isRestart || run == null || !continues(requireNonNull(lastTimes.get(run)), time)) {
            boolean mayGoOn = run == null && !isRestart;
            run = lastTimes.entrySet().stream()
                    .filter(last -> mayGoOn && continues(last.getValue(), time))
                    .min(Comparator.comparingLong(
                            last -> Math.abs(last.getValue().startNanos() - time.startNanos())
                                    + Math.abs(last.getValue().nanos() - time.nanos()) / 1000))
                    .map(Map.Entry::getKey)
                    .orElseGet(() -> newRun(time));
            run.recording.readFrom(requireNonNull(input));
        }
        for (Consumer<GcRun> words : announced) {
            words.accept(run);
        }
        announced.clear();
        isRestart = false;
        current = run;
        lastTimes.put(run, time);
        run.recording.covers(time.nanos());
        return run;
    }

    List<GcRun> all() {
        return List.copyOf(lastTimes.keySet());
    }

    private GcRun newRun(Time time) {
        if (lastTimes.size() == MOST_RUNS) {
            throw new UncheckedIOException(new IOException("it holds more than " + MOST_RUNS + " runs of the JVM"));
        }
        GcRun run = new GcRun();
        run.startNanos = time.startNanos();
        run.recording.lack = time.hasZone ? null : LocalClock.Lack.ZONE;
        if (time.dateNanos == Column.ABSENT) {
            run.recording.lack = LocalClock.Lack.CLOCK;
        }
        return run;
    }

    private static boolean continues(Time last, Time next) {
        boolean areAlike = (last.dateNanos == Column.ABSENT) == (next.dateNanos == Column.ABSENT);
        if (last.uptimeNanos == Column.ABSENT || next.uptimeNanos == Column.ABSENT) {
            return areAlike;
        }
        return areAlike
                && next.uptimeNanos >= last.uptimeNanos - Math.min(DISORDER_NANOS, last.uptimeNanos / 2)
                && Math.abs(next.startNanos() - last.startNanos()) <= DRIFT_NANOS;
    }

    /** The time of the line that was read last; {@code Column.ABSENT} before the first. */
    long lastNanos() {
        return current == null
                ? Column.ABSENT
                : requireNonNull(lastTimes.get(current)).nanos();
    }
}
