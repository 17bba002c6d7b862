package contrail.views.listing;

import contrail.model.Durations;
import contrail.model.table.Column;
import contrail.views.draw.Look;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of results.
 *
 * @param key its name in JSON, which is a promise to programs, as are the keys of its columns
 */
public record Listing<T>(String key, String title, List<T> rows, List<Attribute<T>> columns) {
    /**
     * A column.
     *
     * @param key a dot in it nests the value in JSON; empty for a column that only people get
     * @param title empty for a column that only programs get
     */
    public record Attribute<T>(String key, String title, Cell cell, Function<T, @Nullable Object> getter) {
        /** Null stands for "not recorded", and so do NaN and the model's absent number. */
        public @Nullable Object value(T row) {
            Object value = getter.apply(row);
            return (value instanceof Number number && Double.isNaN(number.doubleValue()))
                            || Long.valueOf(Column.ABSENT).equals(value)
                    ? null
                    : value;
        }

        public String format(T row, Look look) {
            return cell.format(value(row), look);
        }
    }

    public static <T> Listing<T> of(String key, String title, List<T> rows) {
        return new Listing<>(key, title, rows, List.of());
    }

    public Listing<T> with(String columnKey, String columnTitle, Cell cell, Function<T, @Nullable Object> getter) {
        return new Listing<>(
                key,
                title,
                rows,
                Stream.concat(columns.stream(), Stream.of(new Attribute<>(columnKey, columnTitle, cell, getter)))
                        .toList());
    }

    /** Adds the count, total, 99th percentile and maximum of some waits. */
    public Listing<T> withWaits(Function<T, Durations> times) {
        return with("waits", "Waits", Cell.COUNT, row -> times.apply(row).count())
                .with(
                        "blockedNanos",
                        "Total",
                        Cell.DURATION,
                        row -> times.apply(row).totalNanos())
                .with("p99Nanos", "p99", Cell.DURATION, row -> times.apply(row).p99Nanos())
                .with("maxNanos", "Max", Cell.DURATION, row -> times.apply(row).maxNanos());
    }

    public List<Attribute<T>> shownColumns() {
        return columns.stream().filter(column -> !column.title.isEmpty()).toList();
    }

    public List<Attribute<T>> keyedColumns() {
        return columns.stream().filter(column -> !column.key.isEmpty()).toList();
    }

    public Listing<T> withRows(List<T> others) {
        return new Listing<>(key, title, others, columns);
    }
}
