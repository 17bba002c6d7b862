package contrail.model.data.table;

import java.util.function.IntPredicate;

/** Binary search over indexes. */
public final class Bisection {
    private Bisection() {}

    /** The first index that passes, or the size if none does. Once the test holds, it must hold for all later indexes. */
    public static int firstWhere(int size, IntPredicate test) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
