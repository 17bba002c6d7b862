package contrail.model.schema;

import contrail.model.Cancellation;
import contrail.model.TextOptions;
import contrail.model.data.table.RowOrder;
import contrail.model.data.table.Rows;
import contrail.model.data.text.Names;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts and filters the rows of a listing by their positions, so that millions of rows need no object each. */
public final class RowOrdering {
    private static final int MOST_REMEMBERED_TEXTS = 10_000;

    private RowOrdering() {}

    /** An empty filter keeps every row, and without a column to sort by they keep their order. */
    public static <T> List<T> arrange(
            Listing<T> listing, String filter, @Nullable Attribute<T> by, boolean descending, TextOptions options) {
        List<T> rows = listing.rows();
        if (!filter.isEmpty()) {
            rows = picked(rows, matching(listing, filter, options));
        }
        if (by == null) {
            return rows;
        }
        long[] keys = by.type() == ValueType.TEXT ? textKeys(rows, by) : numberKeys(rows, by);
        if (descending) {
            Arrays.setAll(keys, i -> ~keys[i]);
        }
        return picked(rows, RowOrder.ascending(keys));
    }

    private static <T> List<T> picked(List<T> rows, int[] positions) {
        return Rows.of(positions.length, index -> rows.get(positions[index]));
    }

    private static <T> int[] matching(Listing<T> listing, String filter, TextOptions options) {
        // Formatting numbers is slow, so they are searched only for a filter that could be one.
        boolean couldBeNumber = filter.chars().anyMatch(Character::isDigit);
        List<Attribute<T>> searched = listing.shownColumns().stream()
                .filter(column -> column.type() == ValueType.TEXT || couldBeNumber)
                .toList();
        // Masking is slow too, and most columns repeat a few texts.
        Map<String, Boolean> knownTexts = new HashMap<>();
        IntArrayList kept = new IntArrayList();
        for (int i = 0; i < listing.rows().size(); i++) {
            Cancellation.check();
            T row = listing.rows().get(i);
            for (Attribute<T> column : searched) {
                Object value = column.raw(row);
                boolean matches = (value instanceof String text && knownTexts.size() < MOST_REMEMBERED_TEXTS)
                        ? knownTexts.computeIfAbsent(text, _ -> Names.contains(options.shown(text), filter))
                        : Names.contains(column.type().format(value, options), filter);
                if (matches) {
                    kept.add(i);
                    break;
                }
            }
        }
        return kept.toIntArray();
    }

    /** Each row's key is the rank of its text among the distinct texts. */
    private static <T> long[] textKeys(List<T> rows, Attribute<T> by) {
        Map<String, Integer> ids = new HashMap<>();
        long[] keys = new long[rows.size()];
        for (int i = 0; i < keys.length; i++) {
            Cancellation.check();
            keys[i] = ids.computeIfAbsent(Objects.toString(by.raw(rows.get(i)), ""), _ -> ids.size());
        }
        List<Map.Entry<String, Integer>> sorted = ids.entrySet().stream()
                .map(entry -> Map.entry(Names.sortKey(entry.getKey()), entry.getValue()))
                .sorted(Map.Entry.comparingByKey())
                .toList();
        int[] rankOfId = new int[sorted.size()];
        for (int rank = 0; rank < rankOfId.length; rank++) {
            rankOfId[sorted.get(rank).getValue()] = rank;
        }
        Arrays.setAll(keys, i -> rankOfId[(int) keys[i]]);
        return keys;
    }

    private static <T> long[] numberKeys(List<T> rows, Attribute<T> by) {
        long[] keys = new long[rows.size()];
        for (int i = 0; i < keys.length; i++) {
            Cancellation.check();
            keys[i] = switch (by.raw(rows.get(i))) {
                case Double number -> sortableBits(number);
                case WordedNumber worded -> sortableBits(worded.number());
                case Float number -> sortableBits(number);
                case Number number -> number.longValue();
                case null, default -> Long.MIN_VALUE;
            };
        }
        return keys;
    }

    /** The bits of negative doubles count backwards, so those are turned round. */
    private static long sortableBits(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
