package contrail.importers.xtrace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** Calls in the order of their entries, open to change until the log ends. Compact, since there may be tens of millions. */
final class CallLog {
    static final int THREW = 1;
    static final int NO_ENTRY = 2;
    static final int NO_EXIT = 4;

    /** With {@link #NO_ENTRY}: the call lies inside a known one, rather than around all that came before. */
    static final int ENCLOSED = 8;

    enum ValueType {
        THREAD,
        FILE,
        LINE,
        METHOD,
        DESCRIPTOR,
        DEPTH,
        FLAGS,
        DETAILS
    }

    /** What only some calls have. */
    enum Detail {
        ARGUMENTS,
        RESULT,
        EXCEPTION,
        STACK
    }

    private static final int PAGE_BITS = 13;
    private static final int PAGE_CALLS = 1 << PAGE_BITS;
    private static final int CELLS = 8;
    private static final int DETAILS = 4;

    private final List<long[]> times = new ArrayList<>();
    private final List<int[]> cells = new ArrayList<>();
    private final IntArrayList details = new IntArrayList(new int[DETAILS]);
    private int size;

    int size() {
        return size;
    }

    int add(long startNanos) {
        if (size % PAGE_CALLS == 0) {
            times.add(new long[PAGE_CALLS * 3]);
            cells.add(new int[PAGE_CALLS * CELLS]);
        }
        setTimes(size, startNanos, startNanos);
        return size++;
    }

    void setTimes(int call, long startNanos, long endNanos) {
        long[] page = times.get(call >> PAGE_BITS);
        page[call % PAGE_CALLS * 3] = startNanos;
        page[call % PAGE_CALLS * 3 + 1] = Math.max(startNanos, endNanos);
    }

    long start(int call) {
        return times.get(call >> PAGE_BITS)[call % PAGE_CALLS * 3];
    }

    long duration(int call) {
        return times.get(call >> PAGE_BITS)[call % PAGE_CALLS * 3 + 1] - start(call);
    }

    long innerNanos(int call) {
        return times.get(call >> PAGE_BITS)[call % PAGE_CALLS * 3 + 2];
    }

    void addInnerNanos(int call, long nanos) {
        times.get(call >> PAGE_BITS)[call % PAGE_CALLS * 3 + 2] += nanos;
    }

    int get(int call, ValueType cell) {
        return cells.get(call >> PAGE_BITS)[call % PAGE_CALLS * CELLS + cell.ordinal()];
    }

    void set(int call, ValueType cell, int value) {
        cells.get(call >> PAGE_BITS)[call % PAGE_CALLS * CELLS + cell.ordinal()] = value;
    }

    int get(int call, Detail detail) {
        return details.getInt(get(call, ValueType.DETAILS) + detail.ordinal());
    }

    void set(int call, Detail detail, int value) {
        if (get(call, ValueType.DETAILS) == 0) {
            set(call, ValueType.DETAILS, details.size());
            details.addElements(details.size(), new int[DETAILS]);
        }
        details.set(get(call, ValueType.DETAILS) + detail.ordinal(), value);
    }
}
