package contrail.model.data.facts;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names one kind of fact, and says what happens to it when a log is laid over a recording. Keys are compared by
 * identity, so each is a constant.
 */
public final class FactKey<F extends Fact<F>> {
    /** Chooses among the facts of the base recording and those of a log. */
    private interface Merge<F> {
        List<F> apply(Facts base, List<F> ours, List<F> theirs);
    }

    private final Class<F> type;
    private final Merge<F> merge;
    private final Comparator<F> order;

    private FactKey(Class<F> type, Merge<F> merge, Comparator<F> order) {
        this.type = type;
        this.merge = merge;
        this.order = order;
    }

    /** For facts that add up: those of the recording and those of the log are all kept. */
    public static <F extends Fact<F>> FactKey<F> fromBoth(Class<F> type) {
        return unsorted(type, (_, ours, theirs) -> concat(ours, theirs));
    }

    /** For facts that would count twice: the log's are used only if the recording has none. */
    public static <F extends Fact<F>> FactKey<F> fromOne(Class<F> type) {
        return unsorted(type, (_, ours, theirs) -> ours.isEmpty() ? theirs : ours);
    }

    /** Like {@link #fromOne(Class)}, but the test says whether the recording's own facts stand. */
    public static <F extends Fact<F>> FactKey<F> fromOne(Class<F> type, Predicate<Facts> baseStands) {
        return unsorted(type, (base, ours, theirs) -> baseStands.test(base) ? ours : theirs);
    }

    /** For a fact of which there is one: the log's stands only if it is the greater. */
    public static <F extends Fact<F>> FactKey<F> fromBetter(Class<F> type, Comparator<F> quality) {
        return unsorted(
                type,
                (_, ours, theirs) ->
                        concat(ours, theirs).stream().max(quality).stream().toList());
    }

    /** Like {@link #fromOne(Class)}, but decided for each kind by itself. */
    public static <F extends Fact<F>> FactKey<F> fromOnePerKind(Class<F> type, Function<F, Enum<?>> kindOf) {
        return unsorted(type, (_, ours, theirs) -> {
            Set<Enum<?>> known = ours.stream().map(kindOf).collect(Collectors.toSet());
            List<F> added = theirs.stream()
                    .filter(fact -> !known.contains(kindOf.apply(fact)))
                    .toList();
            return concat(ours, added);
        });
    }

    /** Returns a key whose facts are kept in this order, and not in the order in which they were added. */
    public FactKey<F> sortedBy(Comparator<F> comparator) {
        return new FactKey<>(type, merge, comparator);
    }

    /** Returns the base's facts of this kind together with the log's, which are first moved into its place. */
    List<F> merged(Facts base, Facts log, long shiftNanos, int[] threadMap) {
        List<F> moved = log.all(this).stream()
                .map(fact -> fact.moved(shiftNanos, threadMap))
                .toList();
        return merge.apply(base, base.all(this), moved);
    }

    List<F> sorted(List<Fact<?>> facts) {
        return facts.stream().map(type::cast).sorted(order).toList();
    }

    @Override
    public String toString() {
        return type.getSimpleName();
    }

    private static <F extends Fact<F>> FactKey<F> unsorted(Class<F> type, Merge<F> merge) {
        return new FactKey<>(type, merge, (_, _) -> 0);
    }

    private static <F> List<F> concat(List<F> first, List<F> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
