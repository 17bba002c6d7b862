package contrail.importers.dump.series;

import contrail.importers.dump.entries.ParsedDump;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.table.Column;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.HashMap;
import java.util.Map;

/** Works out each thread's load from the CPU time that it used between two dumps. */
final class SeriesLoad {
    private record Reading(long timeNanos, long cpuNanos, long ageNanos, boolean exactTime) {}

    private final TableBuilder loads = new TableBuilder(ThreadLoad.TYPE, new Symbols());
    private final Map<Integer, Reading> lastReadings = new HashMap<>();
    private long lastDumpNanos = Column.ABSENT;

    /** Takes the next dump, as read and as placed. Its time is exact unless it was made up to keep the order. */
    void add(ParsedDump parsed, ThreadDump placed, boolean exactTime) {
        for (int i = 0; i < placed.entries().size(); i++) {
            ParsedDump.Member member = parsed.members().get(i);
            if (member.cpuNanos() != Column.ABSENT) {
                Reading now = new Reading(placed.timeNanos(), member.cpuNanos(), member.ageNanos(), exactTime);
                add(placed.entries().get(i).thread(), now);
            }
        }
        lastDumpNanos = placed.timeNanos();
    }

    ThreadLoad build() {
        return ThreadLoad.of(loads.build(), null);
    }

    private void add(int thread, Reading now) {
        Reading before = lastReadings.put(thread, now);
        if (before != null) {
            addRow(thread, before, now);
        } else if (lastDumpNanos != Column.ABSENT
                && now.ageNanos() != Column.ABSENT
                && now.ageNanos() <= now.timeNanos() - lastDumpNanos) {
            // The thread began after the dump before, so all its CPU time falls between the two.
            addRow(thread, new Reading(now.timeNanos() - now.ageNanos(), 0, 0, true), now);
        }
    }

    /** HotSpot gives the time to the second and a thread's age to a hundredth, so the ages measure the stretch. */
    private void addRow(int thread, Reading before, Reading now) {
        long length = now.timeNanos() - before.timeNanos();
        long measured = before.exactTime() && now.exactTime() ? length : 0;
        if (before.ageNanos() != Column.ABSENT && now.ageNanos() != Column.ABSENT) {
            measured = now.ageNanos() - before.ageNanos();
        }
        long used = now.cpuNanos() - before.cpuNanos();
        if (measured > 0 && used >= 0) {
            double cores = Math.min(1, used / (double) measured);
            loads.add(before.timeNanos(), length, thread, 0).set(ThreadLoad.CORES, Double.doubleToRawLongBits(cores));
        }
    }
}
