package contrail.model.schema;

import contrail.model.data.Durations;
import contrail.model.data.Key;
import contrail.model.data.facts.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table of results.
 *
 * @param key its name in JSON, which is a promise to programs, as are the keys of its columns
 * @param rowKey finds the same row in the listing of another snapshot or recording
 */
public record Listing<T>(
        String key,
        String title,
        List<T> rows,
        Function<T, Key> rowKey,
        List<Attribute<T>> columns,
        @Nullable MainFigure mainFigure) {
    /** The column by which a listing is compared with that of a baseline. Its values can be added up.
     *
     * @param topic what must have been recorded for a missing row to mean zero; null if several topics feed the figure
     */
    public record MainFigure(
            String columnKey, String title, @Nullable Topic topic) {}

    public static <T> Listing<T> of(String key, String title, List<T> rows, Function<T, Key> rowKey) {
        return new Listing<>(key, title, rows, rowKey, List.of(), null);
    }

    public static <T> Listing<T> empty() {
        return of("", "", List.of(), _ -> Key.named());
    }

    /** Adds a column for people and programs alike. */
    public Listing<T> with(String columnKey, String columnTitle, ValueType type, Function<T, @Nullable Object> getter) {
        return with(new Attribute<>(columnKey, columnTitle, type, getter));
    }

    /** Adds a column that only JSON and CSV have. */
    public Listing<T> withData(String columnKey, ValueType type, Function<T, @Nullable Object> getter) {
        return with(columnKey, "", type, getter);
    }

    /** Adds a column that only people get. */
    public Listing<T> withDisplay(String columnTitle, ValueType type, Function<T, @Nullable Object> getter) {
        return with("", columnTitle, type, getter);
    }

    public Listing<T> with(Attribute<T> column) {
        List<Attribute<T>> more = new ArrayList<>(columns);
        more.add(column);
        return new Listing<>(key, title, rows, rowKey, List.copyOf(more), mainFigure);
    }

    /** Adds the count, total, 99th percentile and maximum of some waits. */
    public Listing<T> withWaits(Function<T, Durations> times) {
        return with("waits", "Waits", ValueType.COUNT, times.andThen(Durations::count)::apply)
                .with("blockedNanos", "Total", ValueType.DURATION, times.andThen(Durations::totalNanos)::apply)
                .with("p99Nanos", "p99", ValueType.DURATION, times.andThen(Durations::p99Nanos)::apply)
                .with("maxNanos", "Max", ValueType.DURATION, times.andThen(Durations::maxNanos)::apply);
    }

    /** Names the column that a baseline is compared by. See {@link MainFigure}. */
    public Listing<T> comparedBy(String columnKey, String figureTitle, @Nullable Topic topic) {
        return new Listing<>(key, title, rows, rowKey, columns, new MainFigure(columnKey, figureTitle, topic));
    }

    public List<Attribute<T>> shownColumns() {
        return columns.stream().filter(column -> !column.title().isEmpty()).toList();
    }

    public List<Attribute<T>> keyedColumns() {
        return columns.stream().filter(column -> !column.key().isEmpty()).toList();
    }

    public Listing<T> withRows(List<T> others) {
        return new Listing<>(key, title, others, rowKey, columns, mainFigure);
    }

    /** Whether even counting the rows may take more than linear time, so that they are for those who ask for them. */
    public boolean isOnRequest() {
        return rows instanceof RankedRows;
    }
}
