package contrail.model.schema;

import contrail.model.data.Key;
import contrail.model.data.text.Units;
import contrail.model.schema.ComparedListing.Match;
import contrail.model.schema.ComparedListing.Side;
import contrail.model.schema.ComparedListing.Sum;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the columns of a {@link ComparedListing}. */
record ComparedColumns<T>(Side<T> before, Side<T> after, Function<T, Match<T>> match) {
    boolean isOnlyInBaseline(T row) {
        return match.apply(row).after().rows == 0;
    }

    double size(T row) {
        double size = Math.abs(rateAfter(row) - rateBefore(row));
        return Double.isFinite(size) ? size : -1;
    }

    /** The new columns follow the names, so that a narrow table shows them first. */
    Listing<T> listing(List<T> rows) {
        Listing<T> plain = after.listing();
        List<Attribute<T>> columns = new ArrayList<>();
        Optional<String> groupTitle = rows.stream().findFirst().flatMap(this::groupTitle);
        if (groupTitle.isPresent()) {
            columns.add(new Attribute<>("name", groupTitle.get(), ValueType.TEXT, this::groupName));
            columns.addAll(comparison());
            columns.add(new Attribute<>(
                    "members",
                    "Members",
                    ValueType.COUNT,
                    row -> match.apply(row).after().rows));
        } else {
            plain.columns().forEach(column -> columns.add(ofEitherSide(column)));
            markMergedRows(columns);
            columns.addAll(endOfNames(columns), comparison());
        }
        return new Listing<>(
                plain.key() + ComparedListing.KEY_SUFFIX,
                plain.title(),
                rows,
                row -> match.apply(row).key(),
                List.copyOf(columns),
                null);
    }

    private List<Attribute<T>> comparison() {
        ValueType type = ComparedListing.figureOf(after.listing()).type();
        return List.of(
                new Attribute<>("before", "Before", type, row -> worded(rateBefore(row), type)),
                new Attribute<>("after", "After", type, row -> worded(rateAfter(row), type)),
                new Attribute<>(ComparedListing.CHANGE, "Change", type, row -> change(row, type)),
                new Attribute<>("relativeChange", "Relative", ValueType.FRACTION, this::relative));
    }

    /** Threads and monitors match in groups, whose first member's name and figures would mislead. */
    private Optional<String> groupTitle(T row) {
        Listing<T> owner = isOnlyInBaseline(row) ? before.listing() : after.listing();
        return switch (owner.rowKey().apply(row)) {
            case Key.OfThread _ -> Optional.of("Thread pool");
            case Key.OfMonitor _ -> Optional.of("Monitor class");
            default -> Optional.empty();
        };
    }

    private @Nullable String groupName(T row) {
        String name = match.apply(row).key() instanceof Key.Named named ? String.join(" ", named.names()) : "";
        return name.isEmpty() ? null : name;
    }

    /** A text comes from the row's own side. A figure is given only where it is that of one row of today. */
    private Attribute<T> ofEitherSide(Attribute<T> column) {
        Optional<Attribute<T>> old = before.listing().columns().stream()
                .filter(other ->
                        other.key().equals(column.key()) && other.title().equals(column.title()))
                .findFirst();
        return new Attribute<>(column.key(), column.title(), column.type(), row -> {
            if (column.type() != ValueType.TEXT) {
                return match.apply(row).after().rows == 1 ? column.raw(row) : null;
            }
            return isOnlyInBaseline(row) ? old.map(other -> other.raw(row)).orElse(null) : column.raw(row);
        });
    }

    /** The name of a row that stands for several says so. */
    private void markMergedRows(List<Attribute<T>> columns) {
        columns.stream()
                .filter(column -> !column.title().isEmpty() && column.type() == ValueType.TEXT)
                .findFirst()
                .ifPresent(name -> columns.set(
                        columns.indexOf(name),
                        new Attribute<>(name.key(), name.title(), name.type(), row -> nameOfAll(name, row))));
    }

    private @Nullable Object nameOfAll(Attribute<T> name, T row) {
        Sum own = isOnlyInBaseline(row)
                ? match.apply(row).before()
                : match.apply(row).after();
        Object first = name.raw(row);
        return own.rows > 1 && first instanceof String text
                ? text + " and " + Units.count(own.rows - 1L) + " like it"
                : first;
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

    private @Nullable WordedNumber relative(T row) {
        double old = rateBefore(row);
        double now = rateAfter(row);
        if (!Double.isFinite(now - old)) {
            return null;
        }
        return new WordedNumber(now == old ? 0 : (now - old) / old, Rates.relative(old, now));
    }

    private double rateBefore(T row) {
        return match.apply(row).before().amount / before.units();
    }

    private double rateAfter(T row) {
        return match.apply(row).after().amount / after.units();
    }

    private static @Nullable WordedNumber worded(double rate, ValueType type) {
        return Double.isFinite(rate) ? new WordedNumber(rate, Rates.format(rate, type)) : null;
    }

    private @Nullable WordedNumber change(T row, ValueType type) {
        double change = rateAfter(row) - rateBefore(row);
        return Double.isFinite(change)
                ? new WordedNumber(change, Rates.difference(rateBefore(row), rateAfter(row), type))
                : null;
    }
}
