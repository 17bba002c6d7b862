package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Weighted stacks as rows of a frame and the row of its caller. A caller's row comes before those of its callees.
 * Unlike a call tree it keeps lines, and one path of names may be in it several times.
 */
final class StackTable {
    static final int ROOT = 0;

    private final IntArrayList parents = IntArrayList.of(ROOT);
    private final List<String> names = new ArrayList<>(List.of(CallNode.ROOT_NAME));
    private final IntArrayList lines = IntArrayList.of(0);
    private final LongArrayList weights = LongArrayList.of(0);

    /** Returns the new row. The line is 0 if it is not recorded. */
    int add(int parent, String name, int line) {
        Cancellation.check();
        parents.add(parent);
        names.add(name);
        lines.add(line);
        weights.add(0);
        return size() - 1;
    }

    void addWeight(int row, long weight) {
        weights.set(row, weights.getLong(row) + weight);
    }

    int size() {
        return names.size();
    }

    int parent(int row) {
        return parents.getInt(row);
    }

    String name(int row) {
        return names.get(row);
    }

    int line(int row) {
        return lines.getInt(row);
    }

    /** The weight of the stacks that end at the row. A traced call that its callees outlast has none. */
    long weight(int row) {
        return Math.max(0, weights.getLong(row));
    }

    /** For each row, its weight with that of all below it. */
    long[] totals() {
        long[] totals = new long[size()];
        for (int row = size() - 1; row > ROOT; row--) {
            totals[row] += weight(row);
            totals[parent(row)] += totals[row];
        }
        return totals;
    }

    /** For each row, the nearest row at or above it of a method that passes, or the root if there is none. */
    int[] nearest(Predicate<String> methods) {
        int[] nearest = new int[size()];
        for (int row = 1; row < size(); row++) {
            nearest[row] = methods.test(name(row)) ? row : nearest[parent(row)];
        }
        return nearest;
    }

    /** Merges equal paths, and leaves out those without weight. */
    CallNode toTree() {
        long[] totals = totals();
        CallNode[] nodes = new CallNode[size()];
        nodes[ROOT] = CallNode.newRoot();
        for (int row = 1; row < size(); row++) {
            if (totals[row] > 0) {
                Cancellation.check();
                nodes[row] = nodes[parent(row)].child(name(row));
                nodes[row].addSelf(weight(row));
            }
        }
        return nodes[ROOT].summed();
    }
}
