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

    enum Attribute {
        THREAD,
        FILE,
        LINE,
        METHOD,
        DESCRIPTOR,
        DEPTH,
        FLAGS,
        /** Where the details of the call begin, or 0 if it has none. */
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
    private static final int ATTRIBUTES = Attribute.values().length;
    private static final int DETAILS = Detail.values().length;

    // Each call has three times, at these places.
    private static final int START = 0;
    private static final int END = 1;
    private static final int INNER = 2;
    private static final int TIMES = 3;

    private final List<long[]> times = new ArrayList<>();
    private final List<int[]> attributes = new ArrayList<>();
    private final IntArrayList details = new IntArrayList(new int[DETAILS]);
    private int size;

    int size() {
        return size;
    }

    int add(long startNanos) {
        if (size % PAGE_CALLS == 0) {
            times.add(new long[PAGE_CALLS * TIMES]);
            attributes.add(new int[PAGE_CALLS * ATTRIBUTES]);
        }
        setTimes(size, startNanos, startNanos);
        return size++;
    }

    void setTimes(int call, long startNanos, long endNanos) {
        long[] page = times.get(call >> PAGE_BITS);
        page[call % PAGE_CALLS * TIMES + START] = startNanos;
        page[call % PAGE_CALLS * TIMES + END] = Math.max(startNanos, endNanos);
    }

    long start(int call) {
        return times.get(call >> PAGE_BITS)[call % PAGE_CALLS * TIMES + START];
    }

    long duration(int call) {
        return times.get(call >> PAGE_BITS)[call % PAGE_CALLS * TIMES + END] - start(call);
    }

    long innerNanos(int call) {
        return times.get(call >> PAGE_BITS)[call % PAGE_CALLS * TIMES + INNER];
    }

    void addInnerNanos(int call, long nanos) {
        times.get(call >> PAGE_BITS)[call % PAGE_CALLS * TIMES + INNER] += nanos;
    }

    int get(int call, Attribute attribute) {
        return attributes.get(call >> PAGE_BITS)[call % PAGE_CALLS * ATTRIBUTES + attribute.ordinal()];
    }

    void set(int call, Attribute attribute, int value) {
        attributes.get(call >> PAGE_BITS)[call % PAGE_CALLS * ATTRIBUTES + attribute.ordinal()] = value;
    }

    int get(int call, Detail detail) {
        return details.getInt(get(call, Attribute.DETAILS) + detail.ordinal());
    }

    void set(int call, Detail detail, int value) {
        if (get(call, Attribute.DETAILS) == 0) {
            set(call, Attribute.DETAILS, details.size());
            details.addElements(details.size(), new int[DETAILS]);
        }
        details.set(get(call, Attribute.DETAILS) + detail.ordinal(), value);
    }
}
