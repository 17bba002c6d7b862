package contrail.model.schema;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows that may be too many to hold, heaviest first and otherwise in the order of their making. Only a page of them is
 * in memory, and all are made again for the next page. So they are for one reader who goes through them in order.
 */
public final class RankedRows<T> extends AbstractList<T> {
    /** Choosing a page holds two pages of small rows, which makes about a quarter of the heap. */
    private static final int HEAP_BYTES_PER_ROW = 640;

    private static final int MOST_ROWS_PER_PAGE = 1 << 24;

    private record Ranked<T>(T row, long weight, int number) implements Comparable<Ranked<T>> {
        @Override
        public int compareTo(Ranked<T> other) {
            return weight == other.weight ? Integer.compare(number, other.number) : Long.compare(other.weight, weight);
        }
    }

    private final Consumer<Consumer<T>> maker;
    private final ToLongFunction<T> weight;
    private final int pageSize;
    private final List<Ranked<T>> page = new ArrayList<>();
    private int pageStart;

    /** Negative until the rows are first made. */
    private int size = -1;

    /** While a page is chosen, the rows that rank after this one are known not to be on it. */
    private @Nullable Ranked<T> cutOff;

    public RankedRows(Consumer<Consumer<T>> maker, ToLongFunction<T> weight, int pageSize) {
        this.maker = maker;
        this.weight = weight;
        this.pageSize = pageSize;
    }

    /** The maker gives the same rows in the same order each time. It is not called until the list is read. */
    public static <T> List<T> of(Consumer<Consumer<T>> maker, ToLongFunction<T> weight) {
        long fitting = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_ROW;
        return new RankedRows<>(maker, weight, Math.clamp(fitting, 1, MOST_ROWS_PER_PAGE));
    }

    @Override
    public int size() {
        if (size < 0) {
            choosePage(null);
        }
        return size;
    }

    @Override
    public T get(int index) {
        Objects.checkIndex(index, size());
        if (index < pageStart) {
            pageStart = 0;
            choosePage(null);
        }
        while (index >= pageStart + page.size()) {
            pageStart += page.size();
            choosePage(page.getLast());
        }
        return page.get(index - pageStart).row();
    }

    private void choosePage(@Nullable Ranked<T> after) {
        page.clear();
        cutOff = null;
        int[] made = {0};
        maker.accept(row -> {
            Ranked<T> ranked = new Ranked<>(row, weight.applyAsLong(row), made[0]);
            made[0] = Math.incrementExact(made[0]);
            if (after == null || ranked.compareTo(after) > 0) {
                offer(ranked);
            }
        });
        keepHeaviest();
        size = made[0];
    }

    private void offer(Ranked<T> ranked) {
        if (cutOff == null || ranked.compareTo(cutOff) < 0) {
            page.add(ranked);
        }
        if (page.size() == 2 * pageSize) {
            keepHeaviest();
            cutOff = page.getLast();
        }
    }

    private void keepHeaviest() {
        Collections.sort(page);
        page.subList(Math.min(pageSize, page.size()), page.size()).clear();
    }
}
