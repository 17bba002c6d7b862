package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The weight at one line of a method.
 *
 * @param line 0 where it is not recorded
 * @param total with what the line calls; a stack that passes the line twice counts once
 */
public record HotLine(int line, long self, long total) {
    static List<HotLine> in(StackTable table, Predicate<String> methods) {
        long[] totals = table.totals();
        int[] nearest = table.nearest(methods);
        Map<Integer, HotLine> lines = new HashMap<>();
        for (int row = 1; row < table.size(); row++) {
            if (nearest[row] == row && totals[row] > 0) {
                Cancellation.check();
                long total = isPassedAbove(table, nearest, row) ? 0 : totals[row];
                lines.merge(table.line(row), new HotLine(table.line(row), table.weight(row), total), HotLine::plus);
            }
        }
        return lines.values().stream()
                .sorted(Comparator.comparingLong(HotLine::total).reversed().thenComparingInt(HotLine::line))
                .toList();
    }

    private static boolean isPassedAbove(StackTable table, int[] nearest, int row) {
        int above = nearest[table.parent(row)];
        while (above != StackTable.ROOT && table.line(above) != table.line(row)) {
            above = nearest[table.parent(above)];
        }
        return above != StackTable.ROOT;
    }

    private HotLine plus(HotLine other) {
        return new HotLine(line, self + other.self, total + other.total);
    }
}
