package contrail.model;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which threads an analysis looks at: all of them, or a chosen set. Immutable. */
public final class ThreadFilter {
    public static final ThreadFilter ALL = new ThreadFilter(null);

    private final @Nullable BitSet chosen;

    private ThreadFilter(@Nullable BitSet chosen) {
        this.chosen = chosen;
    }

    public static ThreadFilter of(IntStream threads) {
        return new ThreadFilter(threads.collect(BitSet::new, BitSet::set, BitSet::or));
    }

    public static ThreadFilter of(int thread) {
        return of(IntStream.of(thread));
    }

    /** The threads whose whole name matches one of the globs, in which only {@code *} and {@code ?} are special. */
    public static ThreadFilter matching(Recording recording, List<String> globs) {
        Pattern pattern = Pattern.compile(
                globs.stream()
                        .map(glob -> "\\Q"
                                + glob.replace("\\E", "\\E\\\\E\\Q")
                                        .replace("*", "\\E.*\\Q")
                                        .replace("?", "\\E.\\Q") + "\\E")
                        .collect(Collectors.joining("|")),
                Pattern.DOTALL);
        return of(IntStream.range(1, recording.threads().size())
                .filter(thread -> pattern.matcher(recording.threadName(thread)).matches()));
    }

    public boolean isAll() {
        return chosen == null;
    }

    public boolean includes(int thread) {
        return chosen == null || chosen.get(thread);
    }

    /** The chosen threads; none for {@link #ALL}. */
    public IntStream chosen() {
        return chosen == null ? IntStream.empty() : chosen.stream();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ThreadFilter filter && Objects.equals(chosen, filter.chosen);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(chosen);
    }
}
