package contrail.model.waits;

import contrail.model.TimeRange;
import contrail.model.table.EventTable;
import contrail.model.table.Frame;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The waits of one source at one {@link WaitPlace}. They are idle or stalled together. */
public final class Spot {
    public enum Verdict {
        /** Known to be a wait for work. Such a thread holds nothing that others need. */
        IDLE,
        /** Idle by its place in the thread's loop. The thread may still hold a lock meanwhile. */
        RESTING,
        STALLED
    }

    private final WaitSource source;
    private final WaitPlace place;
    private final List<Frame> stack;
    private final IntArrayList rows = new IntArrayList();
    private final BitSet threads = new BitSet();
    private final IntOpenHashSet subjects = new IntOpenHashSet();
    private long totalNanos;
    private long longestNanos;
    private long lastEndNanos = Long.MIN_VALUE;
    private Verdict verdict = Verdict.STALLED;
    private @Nullable WaitsByEnd byEnd;

    Spot(WaitSource source, WaitPlace place, List<Frame> stack) {
        this.source = source;
        this.place = place;
        this.stack = stack;
    }

    public WaitSource source() {
        return source;
    }

    /** Its resource names no peer or path; those are in the rows. */
    public WaitPlace place() {
        return place;
    }

    /** The stack of its first wait. The others differ at most in callers further out. */
    public List<Frame> stack() {
        return stack;
    }

    public int size() {
        return rows.size();
    }

    /** Its rows are in order of start. */
    public int row(int index) {
        return rows.getInt(index);
    }

    public long totalNanos() {
        return totalNanos;
    }

    public long longestNanos() {
        return longestNanos;
    }

    public TimeRange extent() {
        return new TimeRange(source.table().start(row(0)), lastEndNanos);
    }

    public Verdict verdict() {
        return verdict;
    }

    public boolean isIdle() {
        return verdict != Verdict.STALLED;
    }

    /** Sorted on first use. */
    public synchronized WaitsByEnd byEnd() {
        if (byEnd == null) {
            byEnd = new WaitsByEnd(source.table(), rows.toIntArray());
        }
        return byEnd;
    }

    /** The paths, peers or classes that its waits name. */
    public List<String> subjects() {
        return subjects.intStream()
                .mapToObj(subject -> source.table().symbols().text(subject, ""))
                .toList();
    }

    public int subjectCount() {
        return subjects.size();
    }

    BitSet threads() {
        return threads;
    }

    void addSubject(int subject) {
        subjects.add(subject);
    }

    void add(int row) {
        EventTable table = source.table();
        long duration = table.duration(row);
        rows.add(row);
        threads.set(table.thread(row));
        totalNanos += duration;
        longestNanos = Math.max(longestNanos, duration);
        lastEndNanos = Math.max(lastEndNanos, table.start(row) + duration);
    }

    void settle(Verdict found) {
        verdict = found;
        rows.trim();
    }
}
