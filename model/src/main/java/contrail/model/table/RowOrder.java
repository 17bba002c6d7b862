package contrail.model.table;

import it.unimi.dsi.fastutil.ints.IntArrays;

/** Stable sorting of rows by a long key, without an object per row. */
public final class RowOrder {
    private static final int DIGIT_BITS = 11;
    private static final int FEW_ROWS = 256;

    private RowOrder() {}

    /** The positions of the keys, smallest key first. Linear in the rows: a radix sort over the bits that differ. */
    public static int[] ascending(long[] keys) {
        int[] order = new int[keys.length];
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean sorted = true;
        for (int i = 0; i < keys.length; i++) {
            order[i] = i;
            sorted &= keys[i] >= max;
            min = Math.min(min, keys[i]);
            max = Math.max(max, keys[i]);
        }
        if (sorted) {
            return order;
        }
        if (keys.length < FEW_ROWS) {
            IntArrays.mergeSort(order, (a, b) -> Long.compare(keys[a], keys[b]));
            return order;
        }
        int[] next = new int[keys.length];
        int mask = (1 << DIGIT_BITS) - 1;
        for (int shift = 0; shift < Long.SIZE - Long.numberOfLeadingZeros(max - min); shift += DIGIT_BITS) {
            int[] offsets = new int[mask + 2];
            for (long key : keys) {
                offsets[((int) ((key - min) >>> shift) & mask) + 1]++;
            }
            for (int digit = 0; digit <= mask; digit++) {
                offsets[digit + 1] += offsets[digit];
            }
            for (int row : order) {
                next[offsets[(int) ((keys[row] - min) >>> shift) & mask]++] = row;
            }
            int[] previous = order;
            order = next;
            next = previous;
        }
        return order;
    }
}
