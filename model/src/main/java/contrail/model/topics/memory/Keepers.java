package contrail.model.topics.memory;

import contrail.model.data.table.Link;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks the field that keeps an old object. The paths to the objects of one site run together as far as the
 * collection that holds them all, so the keeper is the user's last field before they part.
 */
final class Keepers {
    /** Fewer objects may well lie in one element of the collection. */
    private static final int FEWEST_TO_PART = 4;

    private record Group(@Nullable Method site, Link firstGuess) {}

    private record Shared(List<Link> steps, int objects) {}

    private final CodeOwners owners;
    private final Map<Group, Shared> shared = new HashMap<>();

    Keepers(CodeOwners owners) {
        this.owners = owners;
    }

    /** Every path is added before any keeper is asked for. */
    void add(@Nullable Method site, List<Link> path) {
        if (!path.isEmpty()) {
            List<Link> steps = fromLastStatic(path);
            shared.merge(new Group(site, firstGuess(steps)), new Shared(steps, 1), Keepers::common);
        }
    }

    @Nullable
    Link of(@Nullable Method site, List<Link> path) {
        if (path.isEmpty()) {
            return null;
        }
        List<Link> steps = fromLastStatic(path);
        Link guess = firstGuess(steps);
        Shared common = shared.get(new Group(site, guess));
        if (common == null || common.objects < FEWEST_TO_PART) {
            return guess;
        }
        return lastOwn(common.steps).map(Link::general).orElse(guess);
    }

    /** A static field keeps its value whatever leads to its class. */
    private static List<Link> fromLastStatic(List<Link> path) {
        int start = 0;
        for (int step = 0; step < path.size(); step++) {
            if (path.get(step).kind() == Link.Kind.STATIC_FIELD) {
                start = step;
            }
        }
        return path.subList(start, path.size());
    }

    /** The user's first field, or else a library's, or else the step at the top. */
    private Link firstGuess(List<Link> steps) {
        return steps.stream()
                .filter(this::isOwn)
                .findFirst()
                .or(() -> steps.stream().filter(this::isOutsideJdk).findFirst())
                .orElse(steps.getFirst())
                .general();
    }

    /** A class that comes twice is a node of a list or a tree, and so belongs to the collection. */
    private Optional<Link> lastOwn(List<Link> steps) {
        Map<String, Long> times = steps.stream()
                .filter(link -> link.kind() == Link.Kind.FIELD)
                .collect(Collectors.groupingBy(Link::owner, Collectors.counting()));
        return steps.reversed().stream()
                .filter(this::isOwn)
                .filter(link -> link.kind() == Link.Kind.STATIC_FIELD || times.getOrDefault(link.owner(), 0L) == 1)
                .findFirst();
    }

    private static Shared common(Shared first, Shared second) {
        int length = 0;
        int shorter = Math.min(first.steps.size(), second.steps.size());
        while (length < shorter && first.steps.get(length).equals(second.steps.get(length))) {
            length++;
        }
        return new Shared(first.steps.subList(0, length), first.objects + second.objects);
    }

    private boolean isOwn(Link link) {
        return isOutsideJdk(link) && !owners.is(KnownFrames.LIBRARY, new Method(link.owner(), link.name(), ""));
    }

    private boolean isOutsideJdk(Link link) {
        boolean isField = link.kind() == Link.Kind.FIELD || link.kind() == Link.Kind.STATIC_FIELD;
        return isField
                && !link.name().isEmpty()
                && !link.owner().contains("$$Lambda")
                && !owners.is(KnownFrames.JDK, new Method(link.owner(), link.name(), ""));
    }
}
