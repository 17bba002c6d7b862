package contrail.model.diagnosis.compare;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The series of one side's items of one topic, by name. */
final class Tally {
    private record Entry(Item item, Series series) {}

    private final Side side;
    private final Map<String, Entry> entries = new HashMap<>();

    Tally(Side side) {
        this.side = side;
    }

    /** The first item of a name is its example. */
    Series of(Item item) {
        return entries.computeIfAbsent(item.name(), _ -> new Entry(item, side.series())).series;
    }

    Set<String> names() {
        return entries.keySet();
    }

    /** Empty if this side does not have the name. */
    Series series(String name) {
        return entries.get(name) instanceof Entry entry ? entry.series : side.series();
    }

    Optional<Item> item(String name) {
        return Optional.ofNullable(entries.get(name)).map(Entry::item);
    }
}
