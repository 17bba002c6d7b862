package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.stream.IntStream;

/**
 * When the recorder was started in the JVM's life. HotSpot's first figures for a thread reach back before that.
 *
 * @param jvmStartNanos {@code Column.ABSENT} if not recorded
 * @param startNanos when the oldest recording that was running began, which is before the file if that is an excerpt
 */
record RecorderStart(long jvmStartNanos, long startNanos) {
    static RecorderStart of(Run run) {
        EventTable recordings = run.tables().get("jdk.ActiveRecording");
        Column starts = RunTables.numbers(recordings, "recordingStart");
        long start = IntStream.range(0, recordings.size())
                .mapToLong(starts::get)
                .filter(nanos -> nanos > 0)
                .reduce(run.span().startNanos(), Math::min);
        long jvmStart = run.tables().firstNumber("jdk.JVMInformation", "jvmStartTime");
        return new RecorderStart(jvmStart > 0 && jvmStart <= start ? jvmStart : Column.ABSENT, start);
    }

    /** The longest that a thread can have run unrecorded; infinite if the JVM's start is not known. */
    double unrecordedNanos() {
        return jvmStartNanos == Column.ABSENT ? Double.POSITIVE_INFINITY : (double) (startNanos - jvmStartNanos);
    }
}
