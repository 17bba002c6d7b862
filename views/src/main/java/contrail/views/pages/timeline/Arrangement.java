package contrail.views.pages.timeline;

import contrail.views.focus.LaneKey;
import java.util.Set;

/**
 * How the user wants the lanes laid out.
 *
 * @param toggled the pools (by name) and threads (by id) that are opened or closed against their default
 */
public record Arrangement(String filter, Order order, Set<LaneKey> toggled, Set<Integer> pinned, Set<Integer> hidden) {
    public static final Arrangement DEFAULT = new Arrangement("", Order.BLOCKED, Set.of(), Set.of(), Set.of());

    public enum Order {
        BLOCKED("By blocked time"),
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
}
