package contrail.views.listing;

import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import javafx.collections.ObservableListBase;

/** A list whose rows are made when they are asked for. */
public final class Rows<T> extends ObservableListBase<T> implements RandomAccess {
    private final int size;
    private final IntFunction<T> row;

    private Rows(int size, IntFunction<T> row) {
        this.size = size;
        this.row = row;
    }

    public static <T> Rows<T> of(int size, IntFunction<T> row) {
        return new Rows<>(size, row);
    }

    @Override
    public T get(int index) {
        return row.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
