package contrail.views.listing;

import contrail.model.Cancellation;
import contrail.model.Names;
import contrail.model.table.RowOrder;
import contrail.views.draw.Look;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts and filters the rows of a listing by their positions, so that millions of rows need no object each. */
final class RowOrdering {
    private RowOrdering() {}

    static <T> List<T> arrange(
            Listing<T> listing, String filter, Listing.@Nullable Attribute<T> by, boolean descending, Look look) {
        List<T> rows = listing.rows();
        if (filter.isEmpty() && by == null) {
            return rows;
        }
        // Formatting numbers is slow, so they are searched only for a filter that could be one.
        List<Listing.Attribute<T>> searched = listing.shownColumns().stream()
                .filter(column -> column.cell() == Cell.TEXT || filter.chars().anyMatch(Character::isDigit))
                .toList();
        int[] kept = IntStream.range(0, rows.size())
                .filter(i -> {
                    Cancellation.check();
                    return filter.isEmpty()
                            || searched.stream()
                                    .anyMatch(column -> Names.contains(column.format(rows.get(i), look), filter));
                })
                .toArray();
        int[] order = by == null
                ? kept
                : Arrays.stream(RowOrder.ascending(keys(rows, kept, by, descending)))
                        .map(i -> kept[i])
                        .toArray();
        return Rows.of(order.length, index -> rows.get(order[index]));
    }

    private static <T> long[] keys(List<T> rows, int[] kept, Listing.Attribute<T> by, boolean descending) {
        long[] keys = new long[kept.length];
        Map<String, Integer> texts = new HashMap<>();
        for (int i = 0; i < kept.length; i++) {
            Cancellation.check();
            Object value = by.value(rows.get(kept[i]));
            if (by.cell() == Cell.TEXT) {
                keys[i] = texts.computeIfAbsent(Objects.toString(value, ""), _ -> texts.size());
            } else if (value instanceof Number number) {
                long bits = Double.doubleToLongBits(number.doubleValue());
                keys[i] = number instanceof Double || number instanceof Float
                        ? bits ^ (bits >> 63 & Long.MAX_VALUE)
                        : number.longValue();
            } else {
                keys[i] = Long.MIN_VALUE;
            }
        }
        int[] ranks = new int[texts.size()];
        int rank = 0;
        for (Map.Entry<String, Integer> text : texts.entrySet().stream()
                .map(entry -> Map.entry(Names.sortKey(entry.getKey()), entry.getValue()))
                .sorted(Map.Entry.comparingByKey())
                .toList()) {
            ranks[text.getValue()] = rank++;
        }
        Arrays.setAll(keys, i -> (by.cell() == Cell.TEXT ? ranks[(int) keys[i]] : keys[i]) ^ (descending ? -1 : 0));
        return keys;
    }
}
