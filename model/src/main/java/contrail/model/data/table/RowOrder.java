package contrail.model.data.table;

import java.util.Arrays;

/** Stable sorting of rows by a long key, without an object per row. */
public final class RowOrder {
    private static final int MOST_DIGIT_BITS = 16;
    private static final int FEW_ROWS = 24;

    private final long[] keys;
    private final int[] order;

    private RowOrder(long[] keys, int[] order) {
        this.keys = keys;
        this.order = order;
    }

    /** The positions of the keys, smallest key first. Linear in the rows: a radix sort that begins with the highest bits that differ. */
    public static int[] ascending(long[] keys) {
        int[] order = new int[keys.length];
        for (int i = 0; i < order.length; i++) {
            order[i] = i;
        }
        new RowOrder(keys, order).sort(0, order.length);
        return order;
    }

    private void sort(int from, int to) {
        if (to - from <= FEW_ROWS) {
            sortByInsertion(from, to);
            return;
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean sorted = true;
        for (int i = from; i < to; i++) {
            long key = keys[order[i]];
            sorted &= key >= max;
            min = Math.min(min, key);
            max = Math.max(max, key);
        }
        if (sorted) {
            return;
        }
        int start = from;
        for (int end : distribute(from, to, min, max)) {
            if (end - start > 1) {
                sort(start, end);
            }
            start = end;
        }
    }

    /** Puts the rows into buckets of equal width, nearly as many as there are rows. Returns where each ends. */
    private int[] distribute(int from, int to, long min, long max) {
        int digitBits = Math.min(MOST_DIGIT_BITS, bitsOf(to - from) - 1);
        int shift = Math.max(0, bitsOf(max - min) - digitBits);
        int[] next = new int[1 << digitBits];
        int[] rows = Arrays.copyOfRange(order, from, to);
        for (int row : rows) {
            next[(int) ((keys[row] - min) >>> shift)]++;
        }
        int start = from;
        for (int bucket = 0; bucket < next.length; bucket++) {
            int size = next[bucket];
            next[bucket] = start;
            start += size;
        }
        for (int row : rows) {
            order[next[(int) ((keys[row] - min) >>> shift)]++] = row;
        }
        return next;
    }

    private void sortByInsertion(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            int row = order[i];
            int at = i;
            while (at > from && keys[order[at - 1]] > keys[row]) {
                order[at] = order[at - 1];
                at--;
            }
            order[at] = row;
        }
    }

    private static int bitsOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }
}
