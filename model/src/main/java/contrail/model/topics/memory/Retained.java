package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.data.table.Link;
import contrail.model.data.table.Method;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The old objects of one class that one site allocated and one field keeps.
 *
 * @param objects oldest first, and at least one
 */
public record Retained(List<OldObject> objects) {
    private record Group(
            @Nullable Method site,
            @Nullable String className,
            @Nullable Link keeper) {}

    /** The largest group first. */
    public static List<Retained> of(Scope scope) {
        return groups(OldObject.of(scope), object -> new Group(object.site(), object.className(), object.keeper()));
    }

    /** The largest group first, and of equal ones the oldest. */
    static List<Retained> groups(List<OldObject> objects, Function<OldObject, Object> key) {
        return objects.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Retained::new)
                .sorted(Comparator.comparingInt(Retained::samples).reversed())
                .toList();
    }

    public int samples() {
        return objects.size();
    }

    /** The one with the shortest path, which says the same as the others in the fewest steps. */
    public OldObject example() {
        return Collections.min(
                objects, Comparator.comparingInt(object -> object.path().size()));
    }

    /** Those of them that have the most usual site, and of these the most usual class. */
    public Retained largestPart() {
        Retained ofSite =
                groups(objects, object -> Optional.ofNullable(object.site())).getFirst();
        return groups(ofSite.objects, object -> Optional.ofNullable(object.className()))
                .getFirst();
    }

    public long oldestNanos() {
        return objects.getFirst().ageNanos();
    }

    public long medianAgeNanos() {
        return objects.get(objects.size() / 2).ageNanos();
    }

    public long youngestNanos() {
        return objects.getLast().ageNanos();
    }
}
