package contrail.model.export.catalog;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.schema.Attribute;
import contrail.model.schema.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of one recording. Describing it costs nothing: its rows are made when they are read.
 *
 * @param name a promise to programs; holds only what {@link SafeNames} allows
 * @param isEventType whether it holds recorded events. Other tables exist for every recording, even if empty
 */
public record Table<T>(
        String name, String meaning, boolean isEventType, List<TableColumn<T>> columns, Supplier<Stream<T>> rows) {
    /** The first column of every table. */
    public static final String RECORDING = "recording";

    static <T> Table<T> derived(String name, String meaning, Supplier<Stream<T>> rows) {
        return new Table<>(name, meaning, false, List.of(), rows);
    }

    Table<T> with(String column, ColumnType type, String columnMeaning, Function<T, @Nullable Object> getter) {
        List<TableColumn<T>> more = new ArrayList<>(columns);
        more.add(new TableColumn<>(column, type, columnMeaning, getter));
        return new Table<>(name, meaning, isEventType, List.copyOf(more), rows);
    }

    Table<T> withText(String column, String columnMeaning, Function<T, @Nullable Object> getter) {
        return with(column, ColumnType.VARCHAR, columnMeaning, getter);
    }

    Table<T> withNumber(String column, String columnMeaning, Function<T, @Nullable Object> getter) {
        return with(column, ColumnType.BIGINT, columnMeaning, getter);
    }

    Table<T> withFlag(String column, String columnMeaning, Function<T, @Nullable Object> getter) {
        return with(column, ColumnType.BOOLEAN, columnMeaning, getter);
    }

    /** Adds a column that a command's listing declares. Its key is written with underscores, and a list has a line for each item. */
    Table<T> with(Listing<T> listing, String key, String columnMeaning) {
        Attribute<T> column = listing.keyedColumns().stream()
                .filter(one -> one.key().equals(key))
                .findFirst()
                .orElseThrow();
        String sqlName =
                key.equals("time") ? "start" : key.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
        ColumnType type = switch (column.type()) {
            case TEXT -> ColumnType.VARCHAR;
            case TIME -> ColumnType.TIMESTAMPTZ;
            case FRACTION, DECIMAL -> ColumnType.DOUBLE;
            case COUNT, ID, DURATION, BYTES -> ColumnType.BIGINT;
        };
        return with(sqlName, type, columnMeaning, row -> {
            Object value = column.getter().apply(row);
            return value instanceof List<?> items ? Lines.of(items) : value;
        });
    }

    /** The table of a listing: every column that both people and programs get. */
    static <T> Table<T> of(String name, String meaning, Listing<T> listing, Supplier<List<T>> rows) {
        Table<T> table = derived(name, meaning, () -> rows.get().stream());
        for (Attribute<T> column : listing.keyedColumns()) {
            table = column.title().isEmpty() ? table : table.with(listing, column.key(), column.title());
        }
        return table;
    }

    /** Adds {@code start} and {@code duration_nanos}. */
    Table<T> withTime(Function<T, TimeRange> range) {
        return with(
                        "start",
                        ColumnType.TIMESTAMPTZ,
                        "When it began",
                        row -> range.apply(row).startNanos())
                .withNumber(
                        "duration_nanos",
                        "How long it lasted",
                        row -> range.apply(row).lengthNanos());
    }

    /** Adds {@code thread} and {@code thread_id}, which are null for thread 0. */
    Table<T> withThread(Recording recording, ToIntFunction<T> thread) {
        return withText("thread", "The thread's name", row -> nameOf(recording, thread.applyAsInt(row)))
                .withNumber("thread_id", "Tells threads of one name apart", row -> idOf(thread.applyAsInt(row)));
    }

    /** Puts the recording's label before the other columns. */
    Table<T> ofRecording(String label) {
        List<TableColumn<T>> all = new ArrayList<>(columns);
        all.addFirst(
                new TableColumn<>(RECORDING, ColumnType.VARCHAR, "The recording that the row is from", _ -> label));
        return new Table<>(name, meaning, isEventType, List.copyOf(all), rows);
    }

    static @Nullable String nameOf(Recording recording, int thread) {
        return thread == 0 ? null : recording.threadName(thread);
    }

    static @Nullable Integer idOf(int thread) {
        return thread == 0 ? null : thread;
    }

    /** A constant as queries spell it. */
    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
