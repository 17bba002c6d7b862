package contrail.model.threads.waits;

import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The times at which a thread is known to have moved: when one of its waits ended, and when it was sampled at work. */
final class SignsOfLife {
    private final Recording recording;
    private final List<EventTable> tables = new ArrayList<>();

    SignsOfLife(Recording recording, List<WaitSource> inferred) {
        this.recording = recording;
        // A GC log gives the waits for free heap, and nothing else of a thread.
        recording.facts().waits().stream()
                .filter(waits -> waits.kind() != Waits.Kind.ALLOCATION)
                .forEach(waits -> tables.add(waits.table()));
        recording.facts().samples(Samples.Kind.CPU).forEach(samples -> tables.add(samples.table()));
        inferred.forEach(source -> tables.add(source.table()));
    }

    /** Without events, silence says nothing. */
    boolean areNotRecorded() {
        return tables.isEmpty() && recording.origin().kind() != Origin.Kind.FLIGHT_RECORDING;
    }

    /** {@code Long.MIN_VALUE} if there is none. */
    long last(int thread) {
        long last = Long.MIN_VALUE;
        for (EventTable table : tables) {
            RowGroups rows = RowsByThread.of(recording, table);
            if (rows.size(thread) > 0) {
                last = Math.max(last, table.end(rows.row(thread, rows.size(thread) - 1)));
            }
        }
        return last;
    }

    /** The starts and the ends of the thread's events. */
    NavigableSet<Long> all(int thread) {
        NavigableSet<Long> times = new TreeSet<>();
        for (EventTable table : tables) {
            RowGroups rows = RowsByThread.of(recording, table);
            for (int i = 0; i < rows.size(thread); i++) {
                times.add(table.start(rows.row(thread, i)));
                times.add(table.end(rows.row(thread, i)));
            }
        }
        return times;
    }
}
