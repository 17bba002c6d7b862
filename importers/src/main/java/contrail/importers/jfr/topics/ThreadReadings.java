package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The {@code ThreadCPULoad} events of a run, each with the stretch of time that it covers. */
final class ThreadReadings {
    static final String TYPE = "jdk.ThreadCPULoad";

    private static final long USUAL_PERIOD_NANOS = 10_000_000_000L;
    /** Rounds of readings come a little late. One that is later than this follows a gap in the recording. */
    private static final double LATEST_ROUND = 1.5;
    /** A first reading is taken as it is if no more than this share of its time can lie before the recording. */
    private static final double MOST_UNRECORDED = 0.2;

    /**
     * One reading.
     *
     * @param share as the JVM wrote it: of one core on OpenJ9, and of all the JVM's processors on HotSpot
     * @param unrecordedNanos how much time before {@code covered} the average may include; 0 for a plain reading
     */
    record Reading(int thread, TimeRange covered, double share, double unrecordedNanos) {
        boolean isPlain() {
            return unrecordedNanos == 0;
        }
    }

    private final Run run;
    private final List<ThreadInfo> threads;

    /** When the oldest recording that was running began, which is before the file if that is an excerpt. */
    private final long recorderStartNanos;

    /** {@code Column.ABSENT} if not recorded. */
    private final long jvmStartNanos;

    private final long periodNanos;
    /** The times at which HotSpot read all threads at once. */
    private final NavigableSet<Long> rounds = new TreeSet<>();

    private final long[] lastByThread;

    /** The time of each thread's placeholder, for the threads that have one. */
    private final Map<Integer, Long> placeholders = new HashMap<>();

    private final List<Reading> all = new ArrayList<>();

    ThreadReadings(Run run) {
        this.run = run;
        threads = run.threads().build(run.tables());
        EventTable recordings = run.tables().get("jdk.ActiveRecording");
        recorderStartNanos = IntStream.range(0, recordings.size())
                .mapToLong(RunTables.numbers(recordings, "recordingStart")::get)
                .filter(nanos -> nanos > 0)
                .reduce(run.span().startNanos(), Math::min);
        long jvmStart = run.tables().firstNumber("jdk.JVMInformation", "jvmStartTime");
        jvmStartNanos = jvmStart > 0 && jvmStart <= recorderStartNanos ? jvmStart : Column.ABSENT;
        long setting = run.tables().settings().nanos(TYPE, "period");
        periodNanos = setting > 0 ? setting : USUAL_PERIOD_NANOS;
        lastByThread = new long[threads.size()];
        Arrays.fill(lastByThread, Column.ABSENT);
        read(run.tables().get(TYPE));
    }

    /** In order of their end. */
    List<Reading> all() {
        return all;
    }

    List<ThreadInfo> threads() {
        return threads;
    }

    /** The beginning of a thread's life in the recording, up to its placeholder. It is empty without one. */
    TimeRange uncoveredStart(int thread) {
        long born = threads.get(thread).life(run.span()).startNanos();
        return new TimeRange(born, Math.max(born, placeholders.getOrDefault(thread, born)));
    }

    /** The end of a thread's life in the recording, which no reading covers. */
    TimeRange uncoveredEnd(int thread) {
        long end = threads.get(thread).life(run.span()).endNanos();
        return new TimeRange(startOfReading(thread, end), end);
    }

    /** The threads whose CPU time, less what their samples explain, covers most of their doubtful time. Both are given by row. */
    BitSet busyOutsideSamples(EventTable samples, IntToLongFunction explainedNanos, IntToLongFunction doubtfulNanos) {
        RowGroups byThread = new RowGroups(samples.size(), threads.size(), samples::thread);
        double[] unexplained = new double[threads.size()];
        long[] doubtful = new long[threads.size()];
        for (Reading reading : all) {
            int thread = reading.thread;
            unexplained[thread] += reading.share * reading.covered.lengthNanos();
            int first = byThread.firstStartingAt(samples, thread, reading.covered.startNanos());
            int end = byThread.firstStartingAt(samples, thread, reading.covered.endNanos());
            for (int index = first; index < end; index++) {
                unexplained[thread] -= explainedNanos.applyAsLong(byThread.row(thread, index));
                doubtful[thread] += doubtfulNanos.applyAsLong(byThread.row(thread, index));
            }
        }
        BitSet busy = new BitSet();
        IntStream.range(0, threads.size())
                .forEach(
                        thread -> busy.set(thread, doubtful[thread] > 0 && unexplained[thread] * 2 > doubtful[thread]));
        return busy;
    }

    private void read(EventTable table) {
        boolean openJ9 = run.tables().openJ9();
        float[] user = LoadTopics.fractions(table, "user");
        float[] system = LoadTopics.fractions(table, "system");
        for (int row = 0; row < table.size(); row++) {
            int thread = table.thread(row);
            long end = table.start(row);
            double share = user[row] + system[row];
            boolean isFirst = lastByThread[thread] == Column.ABSENT;
            boolean placeholder = openJ9 && isFirst && share == 0;
            if (placeholder) {
                placeholders.put(thread, end);
            } else if (thread != 0 && !Double.isNaN(share)) {
                TimeRange covered = new TimeRange(startOfReading(thread, end), end);
                double unrecorded = isFirst && !openJ9 ? unrecordedNanos(thread, covered) : 0;
                all.add(new Reading(thread, covered, share, unrecorded));
            }
            lastByThread[thread] = end;
            if (!openJ9 && row > 0 && table.start(row - 1) == end) {
                rounds.add(end);
            }
        }
    }

    /** On OpenJ9 a reading reaches back to the thread's last one. On HotSpot it reaches back to the last round. */
    private long startOfReading(int thread, long end) {
        long born = threads.get(thread).life(run.span()).startNanos();
        long round = requireNonNullElse(rounds.lower(end), Column.ABSENT);
        long previous = Math.max(born, Math.max(lastByThread[thread], round));
        if (!run.tables().openJ9() && end - previous > LATEST_ROUND * periodNanos) {
            return end - periodNanos;
        }
        return Math.min(previous, end);
    }

    /** Until the recorder's first round, HotSpot averages a thread's load over its whole life. */
    private double unrecordedNanos(int thread, TimeRange covered) {
        boolean startIsRecorded = threads.get(thread).startNanos() != Column.ABSENT;
        boolean followsRound = rounds.lower(covered.endNanos()) != null
                || covered.endNanos() - recorderStartNanos > LATEST_ROUND * periodNanos;
        boolean saysHowItBegan = run.tables().has("jdk.ActiveRecording") || jvmStartNanos != Column.ABSENT;
        if (startIsRecorded || followsRound || !saysHowItBegan) {
            return 0;
        }
        if (jvmStartNanos == Column.ABSENT) {
            return Double.POSITIVE_INFINITY;
        }
        double unrecorded = (double) (recorderStartNanos - jvmStartNanos);
        return unrecorded > MOST_UNRECORDED * (unrecorded + covered.lengthNanos()) ? unrecorded : 0;
    }
}
