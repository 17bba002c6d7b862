package contrail.views.pages.timeline;

import contrail.views.focus.LaneKey;
import contrail.views.selection.Carryover;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How the user wants the lanes laid out.
 *
 * @param toggled the pools and threads that are opened or closed against their default
 */
public record Arrangement(String filter, Order order, Set<LaneKey> toggled, Set<Integer> pinned, Set<Integer> hidden) {
    public static final Arrangement DEFAULT = new Arrangement("", Order.STALLED, Set.of(), Set.of(), Set.of());

    public enum Order {
        STALLED("By stalled time"),
        NAME("By name"),
        START("By start");

        private final String label;

        Order(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    boolean isOpen(LaneKey lane, boolean startsOpen) {
        return startsOpen != toggled.contains(lane);
    }

    Arrangement withFilter(String text) {
        return new Arrangement(text, order, toggled, pinned, hidden);
    }

    Arrangement withOrder(Order other) {
        return new Arrangement(filter, other, toggled, pinned, hidden);
    }

    /** Opens those of the lanes that are closed, and closes the others. */
    Arrangement toggling(List<LaneKey> lanes) {
        return new Arrangement(filter, order, flipped(toggled, lanes), pinned, hidden);
    }

    Arrangement pinningOrUnpinning(List<Integer> threads) {
        return new Arrangement(filter, order, toggled, flipped(pinned, threads), hidden);
    }

    Arrangement hiding(List<Integer> threads) {
        Set<Integer> more = new HashSet<>(hidden);
        more.addAll(threads);
        return new Arrangement(filter, order, toggled, pinned, Set.copyOf(more));
    }

    Arrangement withNoneHidden() {
        return new Arrangement(filter, order, toggled, pinned, Set.of());
    }

    /** The same arrangement with the thread ids of a new snapshot. */
    Arrangement carriedOver(Carryover carryover) {
        Set<LaneKey> lanes = new HashSet<>();
        for (LaneKey lane : toggled) {
            switch (lane) {
                case LaneKey.Pool _ -> lanes.add(lane);
                case LaneKey.OneThread(int thread) ->
                    carryover.thread(thread).ifPresent(id -> lanes.add(new LaneKey.OneThread(id)));
            }
        }
        return new Arrangement(
                filter, order, Set.copyOf(lanes), carried(pinned, carryover), carried(hidden, carryover));
    }

    private static Set<Integer> carried(Set<Integer> threads, Carryover carryover) {
        return carryover
                .threads(threads.stream().mapToInt(Integer::intValue))
                .boxed()
                .collect(Collectors.toUnmodifiableSet());
    }

    private static <T> Set<T> flipped(Set<T> set, List<T> items) {
        Set<T> result = new HashSet<>(set);
        for (T item : items) {
            if (!result.remove(item)) {
                result.add(item);
            }
        }
        return Set.copyOf(result);
    }
}
