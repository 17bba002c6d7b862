package contrail.model.listing;

import static java.util.Objects.requireNonNull;

import contrail.model.Cancellation;
import contrail.model.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A listing with its main figure before, after and as a change, the largest change first. Rows that match each other
 * become one, for which the first of them stands.
 *
 * @param isOnlyInBaseline tells the rows that are the baseline's own, and so must not be looked up in the other recording
 */
public record ComparedListing<T>(Listing<T> listing, Predicate<T> isOnlyInBaseline) {
    /**
     * One of the two listings.
     *
     * @param units what its figures are divided by, such as its seconds; NaN if the figure was not recorded
     * @param matchKey turns a row's key into one that the same thing has in another run
     */
    public record Side<T>(Listing<T> listing, double units, UnaryOperator<Key> matchKey) {}

    /** The rows of one side that match each other. */
    private static final class Sum {
        private int rows;
        private double amount;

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
    private record Match<T>(Key key, T row, Sum before, Sum after) {}

    /** Both listings must be of one kind, with a main figure. */
    public static <T> ComparedListing<T> of(Side<T> before, Side<T> after) {
        Map<Key, Match<T>> byKey = new LinkedHashMap<>();
        collect(after, byKey, Match::after);
        collect(before, byKey, Match::before);
        IdentityHashMap<T, Match<T>> byRow = new IdentityHashMap<>();
        byKey.values().forEach(match -> byRow.put(match.row, match));
        Table<T> table = new Table<>(before, after, row -> requireNonNull(byRow.get(row)));
        List<T> rows = byKey.values().stream()
                .map(Match::row)
                .sorted(Comparator.comparingDouble(table::size).reversed())
                .toList();
        return new ComparedListing<>(table.listing(rows), table::isOnlyInBaseline);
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

    private static <T> Attribute<T> figureOf(Listing<T> listing) {
        String key = requireNonNull(listing.mainFigure()).columnKey();
        return listing.columns().stream()
                .filter(column -> column.key().equals(key))
                .findFirst()
                .orElseThrow();
    }

    /** Makes the columns. */
    private record Table<T>(Side<T> before, Side<T> after, Function<T, Match<T>> match) {
        boolean isOnlyInBaseline(T row) {
            return match.apply(row).after.rows == 0;
        }

        double size(T row) {
            double size = Math.abs(rateAfter(row) - rateBefore(row));
            return Double.isFinite(size) ? size : -1;
        }

        /** The new columns follow the names, so that a narrow table shows them first. */
        Listing<T> listing(List<T> rows) {
            Listing<T> plain = after.listing;
            List<Attribute<T>> columns = new ArrayList<>();
            Optional<String> groupTitle = rows.stream().findFirst().flatMap(this::groupTitle);
            if (groupTitle.isPresent()) {
                columns.add(new Attribute<>("name", groupTitle.get(), ValueType.TEXT, this::groupName));
                columns.addAll(comparison());
                columns.add(new Attribute<>("members", "Members", ValueType.COUNT, row -> match.apply(row).after.rows));
            } else {
                plain.columns().forEach(column -> columns.add(ofEitherSide(column)));
                columns.addAll(endOfNames(columns), comparison());
            }
            return new Listing<>(
                    plain.key() + "-compared",
                    plain.title(),
                    rows,
                    row -> match.apply(row).key,
                    List.copyOf(columns),
                    null);
        }

        private List<Attribute<T>> comparison() {
            ValueType type = figureOf(after.listing).type();
            return List.of(
                    new Attribute<>("before", "Before", type, row -> worded(rateBefore(row), type)),
                    new Attribute<>("after", "After", type, row -> worded(rateAfter(row), type)),
                    new Attribute<>("change", "Change", type, row -> change(row, type)));
        }

        /** Threads and monitors match in groups, whose first member's name and figures would mislead. */
        private Optional<String> groupTitle(T row) {
            Listing<T> owner = isOnlyInBaseline(row) ? before.listing : after.listing;
            return switch (owner.rowKey().apply(row)) {
                case Key.OfThread _ -> Optional.of("Thread pool");
                case Key.OfMonitor _ -> Optional.of("Monitor class");
                default -> Optional.empty();
            };
        }

        private @Nullable String groupName(T row) {
            String name = match.apply(row).key instanceof Key.Named named ? String.join(" ", named.names()) : "";
            return name.isEmpty() ? null : name;
        }

        /** A text comes from the row's own side. A figure is given only where it is that of one row of today. */
        private Attribute<T> ofEitherSide(Attribute<T> column) {
            Optional<Attribute<T>> old = before.listing.columns().stream()
                    .filter(other ->
                            other.key().equals(column.key()) && other.title().equals(column.title()))
                    .findFirst();
            return new Attribute<>(column.key(), column.title(), column.type(), row -> {
                if (column.type() != ValueType.TEXT) {
                    return match.apply(row).after.rows == 1 ? column.raw(row) : null;
                }
                return isOnlyInBaseline(row) ? old.map(other -> other.raw(row)).orElse(null) : column.raw(row);
            });
        }

        /** The position of the first figure that is shown after a text. */
        private static int endOfNames(List<? extends Attribute<?>> columns) {
            boolean isNamed = false;
            for (int index = 0; index < columns.size(); index++) {
                Attribute<?> column = columns.get(index);
                boolean isShown = !column.title().isEmpty();
                if (isShown && isNamed && column.type() != ValueType.TEXT) {
                    return index;
                }
                isNamed |= isShown && column.type() == ValueType.TEXT;
            }
            return columns.size();
        }

        private double rateBefore(T row) {
            return match.apply(row).before.amount / before.units;
        }

        private double rateAfter(T row) {
            return match.apply(row).after.amount / after.units;
        }

        private static @Nullable WordedNumber worded(double rate, ValueType type) {
            return Double.isFinite(rate) ? new WordedNumber(rate, Rates.format(rate, type)) : null;
        }

        private @Nullable WordedNumber change(T row, ValueType type) {
            double change = rateAfter(row) - rateBefore(row);
            return Double.isFinite(change)
                    ? new WordedNumber(change, Rates.change(rateBefore(row), rateAfter(row), type))
                    : null;
        }
    }
}
