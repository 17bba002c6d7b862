package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How long each of OpenJ9's samples came after its thread's last sign of life. Each period the VM asks every thread for a
 * sample, and a thread answers when it next runs Java code. So it ran none between the first request and the sample.
 */
final class SampleGaps {
    private static final List<String> WAIT_TYPES =
            List.of("jdk.ThreadPark", "jdk.ThreadSleep", "jdk.JavaMonitorWait", "jdk.JavaMonitorEnter");

    private static final Field LENGTH = new Field("length", "Length", Field.Type.DURATION);
    private static final EventType WAKE_UP = new EventType("wakeUp", "End of a wait", List.of(), List.of(LENGTH));

    private final EventTable samples;
    private final EventTable wakeUps;
    private final long[] since;

    /** For each sample, the length of the recorded wait that was its thread's last sign of life, or -1. */
    private final long[] waitBefore;

    SampleGaps(Run run, EventTable samples) {
        this.samples = samples;
        wakeUps = samples.size() == 0 ? EventTable.empty(WAKE_UP) : wakeUps(run.tables());
        since = new long[samples.size()];
        waitBefore = new long[samples.size()];
        List<ThreadInfo> threads = run.threads().build(run.tables());
        long[] lastSign = threads.stream()
                .mapToLong(thread -> thread.life(run.span()).startNanos())
                .toArray();
        long[] lastWait = new long[lastSign.length];
        Arrays.fill(lastWait, -1);
        // Where the VM dropped events, a silence proves nothing.
        NavigableSet<Long> breaks =
                starts(run.tables().get("jdk.DataLoss")).boxed().collect(Collectors.toCollection(TreeSet::new));
        int next = 0;
        for (int row = 0; row < samples.size(); row++) {
            long time = samples.start(row);
            for (; next < wakeUps.size() && wakeUps.start(next) <= time; next++) {
                lastSign[wakeUps.thread(next)] = wakeUps.start(next);
                lastWait[wakeUps.thread(next)] = wakeUps.column(0).get(next);
            }
            int thread = samples.thread(row);
            long earliest = Math.max(lastSign[thread], requireNonNullElse(breaks.floor(time), Long.MIN_VALUE));
            // A virtual thread may have been unmounted since its last sample, and nothing records that.
            since[row] = thread == 0 || threads.get(thread).virtual() ? time : Math.min(time, earliest);
            waitBefore[row] = since[row] == lastSign[thread] ? lastWait[thread] : -1;
            lastSign[thread] = time;
            lastWait[thread] = -1;
        }
    }

    /** From the thread's last sign of life to the sample. */
    TimeRange before(int row) {
        return new TimeRange(since[row], samples.start(row));
    }

    /** The length of the recorded wait with which the gap begins; negative if it begins otherwise. */
    long waitBefore(int row) {
        return waitBefore[row];
    }

    /** The times at which any thread was sampled or ended a wait, in no order. */
    LongStream signsOfLife() {
        return Stream.of(samples, wakeUps).flatMapToLong(SampleGaps::starts);
    }

    static LongStream starts(EventTable table) {
        return IntStream.range(0, table.size()).mapToLong(table::start);
    }

    private static EventTable wakeUps(RunTables tables) {
        TableBuilder ends = new TableBuilder(WAKE_UP, tables.symbols());
        for (String type : WAIT_TYPES) {
            EventTable waits = tables.get(type);
            for (int row = 0; row < waits.size(); row++) {
                ends.add(waits.end(row), 0, waits.thread(row), 0).set(0, waits.duration(row));
            }
        }
        return ends.build();
    }
}
