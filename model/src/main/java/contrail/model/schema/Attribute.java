package contrail.model.schema;

import contrail.model.TextOptions;
import contrail.model.data.table.Column;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of a listing. Its values leave only through {@link #format} and {@link #data}, which mask secrets.
 *
 * @param key a dot in it nests the value in JSON; empty for a column that only people get
 * @param title empty for a column that only programs get
 */
public record Attribute<T>(String key, String title, ValueType type, Function<T, @Nullable Object> getter) {
    public boolean isRecorded(T row) {
        return raw(row) != null;
    }

    /** The value as people read it. */
    public String format(T row, TextOptions options) {
        Object value = getter.apply(row);
        return value instanceof NoValue none ? none.word() : type.format(recorded(value), options);
    }

    /** The value for programs, or null if it is not recorded. */
    public @Nullable Object data(T row, TextOptions options) {
        return type.data(raw(row), options);
    }

    /** NaN and the model's absent number become null, which stands for "not recorded". */
    @Nullable
    Object raw(T row) {
        return recorded(getter.apply(row));
    }

    private static @Nullable Object recorded(@Nullable Object value) {
        boolean notANumber = value instanceof Number number && Double.isNaN(number.doubleValue());
        boolean absent = value instanceof Long number && number == Column.ABSENT;
        return notANumber || absent || value instanceof NoValue ? null : value;
    }
}
