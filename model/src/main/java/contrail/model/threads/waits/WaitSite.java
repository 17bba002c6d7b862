package contrail.model.threads.waits;

import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The waits of one source at one {@link WaitPlace}. They are idle or stalled together. */
public final class WaitSite {
    public enum Verdict {
        /** Known to be a wait for work. Such a thread holds nothing that others need. */
        IDLE,
        /** Idle by its place in the thread's loop. The thread may still hold a lock meanwhile. */
        RESTING,
        STALLED
    }

    private static final double OUTSTANDING_SHARE = 0.6;

    private final WaitSource source;
    private final WaitPlace place;
    private final List<Frame> stack;
    private final IntArrayList rows = new IntArrayList();
    private final BitSet threads = new BitSet();
    private final Int2LongOpenHashMap nanosBySubject = new Int2LongOpenHashMap();
    private boolean spreadOverSubjects;
    private long totalNanos;
    private long longestNanos;
    private long lastEndNanos = Long.MIN_VALUE;
    private Verdict verdict = Verdict.STALLED;
    private @Nullable WaitsByEnd byEnd;

    WaitSite(WaitSource source, WaitPlace place, List<Frame> stack) {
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
        return nanosBySubject
                .keySet()
                .intStream()
                .mapToObj(subject -> source.table().symbols().text(subject, ""))
                .toList();
    }

    public int subjectCount() {
        return nanosBySubject.size();
    }

    /** Whether its threads each wait for a peer or a path of their own, and none of those stands out. */
    public boolean isSpreadOverSubjects() {
        return spreadOverSubjects;
    }

    public BitSet threads() {
        return threads;
    }

    void add(int row, int subject) {
        EventTable table = source.table();
        long duration = table.duration(row);
        rows.add(row);
        threads.set(table.thread(row));
        totalNanos += duration;
        nanosBySubject.addTo(subject, duration);
        longestNanos = Math.max(longestNanos, duration);
        lastEndNanos = Math.max(lastEndNanos, table.start(row) + duration);
    }

    void settle(Verdict found) {
        verdict = found;
        rows.trim();
        long most = nanosBySubject.values().longStream().max().orElse(0);
        int threadCount = threads.cardinality();
        spreadOverSubjects =
                threadCount > 1 && threadCount < 2 * subjectCount() && most < OUTSTANDING_SHARE * totalNanos;
    }
}
