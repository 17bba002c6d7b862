package contrail.model.data.table;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * An immutable sequence of longs, in pages that each keep a base and only as many bits per value as the page's spread
 * needs. A constant column costs next to nothing, and sorted times about three bytes a row.
 */
public final class Column {
    /** The value of a numeric field that was not recorded. Texts, threads and stacks use id 0 instead. */
    public static final long ABSENT = Long.MIN_VALUE;

    private static final int PAGE_BITS = 11;
    private static final int PAGE_ROWS = 1 << PAGE_BITS;

    private final Page[] pages;
    private final int size;

    private Column(Page[] pages, int size) {
        this.pages = pages;
        this.size = size;
    }

    public static Column constant(int size, long value) {
        Page[] pages = new Page[Math.ceilDiv(size, PAGE_ROWS)];
        Arrays.fill(pages, new Page(value, 0, new long[0]));
        return new Column(pages, size);
    }

    public static Column of(int size, IntToLongFunction valueOfRow) {
        return ofPages(size, (first, count, values) -> {
            for (int i = 0; i < count; i++) {
                values[i] = valueOfRow.applyAsLong(first + i);
            }
        });
    }

    /** Gives the values of the rows from the first on. Bulk work in one loop is much faster than a call per row. */
    interface PageSource {
        void fill(int first, int count, long[] values);
    }

    static Column ofPages(int size, PageSource source) {
        Page[] pages = new Page[Math.ceilDiv(size, PAGE_ROWS)];
        long[] values = new long[Math.min(size, PAGE_ROWS)];
        for (int page = 0; page < pages.length; page++) {
            int first = page << PAGE_BITS;
            int count = Math.min(PAGE_ROWS, size - first);
            source.fill(first, count, values);
            pages[page] = Page.pack(values, count);
        }
        return new Column(pages, size);
    }

    /** The columns of cells that are stored row by row, with the rows in the given order. */
    static Column[] ofRows(long[] cells, int width, int[] order) {
        Column[] columns = new Column[width];
        Arrays.setAll(
                columns,
                cell -> ofPages(order.length, (first, count, values) -> {
                    for (int i = 0; i < count; i++) {
                        values[i] = cells[order[first + i] * width + cell];
                    }
                }));
        return columns;
    }

    /** Shares its storage with the parts, of which all but the last must {@linkplain #fillsPages fill their pages}. */
    static Column joined(Column[] parts) {
        return new Column(
                Arrays.stream(parts).flatMap(part -> Arrays.stream(part.pages)).toArray(Page[]::new),
                Arrays.stream(parts).mapToInt(Column::size).reduce(0, Math::addExact));
    }

    boolean fillsPages() {
        return size > 0 && size % PAGE_ROWS == 0;
    }

    /** Whether every row has this value. Costs a look at each page. */
    boolean isAlways(long value) {
        return Arrays.stream(pages).allMatch(page -> page.bits == 0 && page.base == value);
    }

    public int size() {
        return size;
    }

    public long get(int row) {
        return pages[row >>> PAGE_BITS].get(row & (PAGE_ROWS - 1));
    }

    public int getInt(int row) {
        return (int) get(row);
    }

    /** For columns that hold the bits of a double. */
    public double getDouble(int row) {
        return Double.longBitsToDouble(get(row));
    }

    /** In a sorted column, the first row whose value is at least this one, or the size if there is none. */
    public int firstAtLeast(long value) {
        return Bisection.firstWhere(size, row -> get(row) >= value);
    }

    /** Shares its storage with this column. */
    Column plus(long delta) {
        return new Column(
                Arrays.stream(pages)
                        .map(page -> new Page(page.base + delta, page.bits, page.words))
                        .toArray(Page[]::new),
                size);
    }

    /** Replaces each id by its entry in the map. */
    public Column mapped(int[] map) {
        return of(size, row -> map[getInt(row)]);
    }

    private record Page(long base, int bits, long[] words) {
        static Page pack(long[] values, int count) {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                min = Math.min(min, values[i]);
                max = Math.max(max, values[i]);
            }
            int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
            long[] words = new long[Math.ceilDiv(count * bits, Long.SIZE)];
            for (int i = 0, bit = 0; bits > 0 && i < count; i++, bit += bits) {
                long offset = values[i] - min;
                int shift = bit & 63;
                words[bit >>> 6] |= offset << shift;
                if (shift + bits > Long.SIZE) {
                    words[(bit >>> 6) + 1] |= offset >>> (Long.SIZE - shift);
                }
            }
            return new Page(min, bits, words);
        }

        long get(int index) {
            if (bits == 0) {
                return base;
            }
            int bit = index * bits;
            int shift = bit & 63;
            long offset = words[bit >>> 6] >>> shift;
            if (shift + bits > Long.SIZE) {
                offset |= words[(bit >>> 6) + 1] << (Long.SIZE - shift);
            }
            return base + (offset & (-1L >>> (Long.SIZE - bits)));
        }
    }
}
