package contrail.importers.xtrace;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the value for a slice of characters without making a string of it. */
final class SliceCache<T> {
    private final Map<Slice, T> values = new HashMap<>();
    private final Slice probe = new Slice();
    private final Function<String, T> maker;

    SliceCache(Function<String, T> maker) {
        this.maker = maker;
    }

    T get(char[] chars, int from, int to) {
        T value = values.get(probe.of(chars, from, to));
        if (value == null) {
            value = maker.apply(new String(chars, from, to - from));
            values.put(new Slice().of(Arrays.copyOfRange(chars, from, to), 0, to - from), value);
        }
        return value;
    }

    private static final class Slice implements Comparable<Slice> {
        private char[] chars = new char[0];
        private int from;
        private int to;

        Slice of(char[] all, int start, int end) {
            chars = all;
            from = start;
            to = end;
            return this;
        }

        @Override
        public int hashCode() {
            int hash = 0;
            int i = from;
            for (; i + 3 < to; i += 4) {
                hash = hash * 923_521 + chars[i] * 29_791 + chars[i + 1] * 961 + chars[i + 2] * 31 + chars[i + 3];
            }
            for (; i < to; i++) {
                hash = hash * 31 + chars[i];
            }
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Slice slice && Arrays.equals(chars, from, to, slice.chars, slice.from, slice.to);
        }

        @Override
        public int compareTo(Slice other) {
            return Arrays.compare(chars, from, to, other.chars, other.from, other.to);
        }
    }
}
