package contrail.model.schema;

import static java.util.Objects.requireNonNull;

import contrail.model.Cancellation;
import contrail.model.data.Key;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A listing with its main figure before, after and as a change, the largest change first. Rows that match each other
 * become one, for which the first of them stands.
 *
 * @param figure the title of the main figure
 * @param isOnlyInBaseline tells the rows that are the baseline's own, and so must not be looked up in the other recording
 */
public record ComparedListing<T>(Listing<T> listing, String figure, Predicate<T> isOnlyInBaseline) {
    /** What is added to the key of the listing that was compared. */
    public static final String KEY_SUFFIX = "-compared";

    /** The key of the last column that even a narrow table must show. */
    public static final String CHANGE = "change";

    /**
     * One of the two listings.
     *
     * @param units what its figures are divided by, such as its seconds; NaN if the figure was not recorded
     * @param matchKey turns a row's key into one that the same thing has in another run
     */
    public record Side<T>(Listing<T> listing, double units, UnaryOperator<Key> matchKey) {}

    /** The rows of one side that match each other. */
    static final class Sum {
        int rows;
        double amount;

        void add(@Nullable Object value) {
            if (value instanceof Number number) {
                amount = (Double.isNaN(amount) ? 0 : amount) + number.doubleValue();
            } else if (rows == 0) {
                amount = Double.NaN;
            }
            rows++;
        }
    }

    /** A row of the result, with the rows of both sides that it stands for. */
    record Match<T>(Key key, T row, Sum before, Sum after) {}

    /** Both listings must be of one kind, with a main figure. */
    public static <T> ComparedListing<T> of(Side<T> before, Side<T> after) {
        Map<Key, Match<T>> byKey = new LinkedHashMap<>();
        collect(after, byKey, Match::after);
        collect(before, byKey, Match::before);
        IdentityHashMap<T, Match<T>> byRow = new IdentityHashMap<>();
        byKey.values().forEach(match -> byRow.put(match.row, match));
        ComparedColumns<T> table = new ComparedColumns<>(before, after, row -> requireNonNull(byRow.get(row)));
        List<T> rows = byKey.values().stream()
                .map(Match::row)
                .sorted(Comparator.comparingDouble(table::size).reversed())
                .toList();
        return new ComparedListing<>(
                table.listing(rows), requireNonNull(after.listing.mainFigure()).title(), table::isOnlyInBaseline);
    }

    private static <T> void collect(Side<T> side, Map<Key, Match<T>> byKey, Function<Match<T>, Sum> sum) {
        Listing<T> listing = side.listing;
        Attribute<T> figure = figureOf(listing);
        for (T row : listing.rows()) {
            Cancellation.check();
            Key key = side.matchKey.apply(listing.rowKey().apply(row));
            Match<T> match = byKey.computeIfAbsent(key, _ -> new Match<>(key, row, new Sum(), new Sum()));
            sum.apply(match).add(figure.raw(row));
        }
    }

    static <T> Attribute<T> figureOf(Listing<T> listing) {
        String key = requireNonNull(listing.mainFigure()).columnKey();
        return listing.columns().stream()
                .filter(column -> column.key().equals(key))
                .findFirst()
                .orElseThrow();
    }
}
