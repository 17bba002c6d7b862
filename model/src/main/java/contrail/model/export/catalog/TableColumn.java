package contrail.model.export.catalog;

import contrail.model.data.table.Column;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table. Its name and type are a promise to programs.
 *
 * @param meaning a few words for people; may be empty
 * @param getter gives a value of the type, {@link Lines} or a {@code Secrets.Secret}. Text is masked where it leaves, not here
 */
public record TableColumn<T>(String name, ColumnType type, String meaning, Function<T, @Nullable Object> getter) {
    /** NaN and the model's absent number become null, which stands for "not recorded". */
    public @Nullable Object valueOf(T row) {
        return switch (getter.apply(row)) {
            case Long number when number == Column.ABSENT -> null;
            case Double number when number.isNaN() -> null;
            case null -> null;
            case Object value -> value;
        };
    }
}
