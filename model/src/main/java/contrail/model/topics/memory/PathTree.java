package contrail.model.topics.memory;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.table.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The paths from the roots to old objects, joined where they take the same steps. */
public final class PathTree {
    /**
     * One line of the tree.
     *
     * @param link null for the objects themselves, which end a path
     * @param repeats whether the step comes several times in a row, as in a linked list
     * @param objects those that the paths through this line lead to
     */
    public record Node(@Nullable Link link, boolean repeats, Retained objects, int depth) {}

    private record Step(Link link, boolean repeats) {}

    private final IdentityHashMap<OldObject, List<Step>> steps = new IdentityHashMap<>();
    private final List<Node> nodes = new ArrayList<>();

    private PathTree() {}

    /** Each node is followed by its children, the largest first. Objects without a path are left out. */
    public static List<Node> of(Scope scope) {
        PathTree tree = new PathTree();
        List<OldObject> objects = OldObject.of(scope).stream()
                .filter(object -> !object.path().isEmpty())
                .toList();
        objects.forEach(object -> tree.steps.put(object, folded(object.path())));
        tree.addChildren(objects, 0);
        return List.copyOf(tree.nodes);
    }

    private static List<Step> folded(List<Link> path) {
        List<Step> folded = new ArrayList<>();
        for (Link link : path) {
            Link general = link.general();
            boolean continues = !folded.isEmpty() && continues(folded.getLast().link, general);
            if (continues) {
                folded.set(
                        folded.size() - 1,
                        new Step(new Link(general.kind(), general.owner(), general.name(), "", 0), true));
            } else {
                folded.add(new Step(general, false));
            }
        }
        return folded;
    }

    /** Where the JVM leaves steps out, it does not name the field. */
    private static boolean continues(Link before, Link link) {
        boolean isSameField = before.name().equals(link.name()) || link.skipped() > 0 || before.skipped() > 0;
        return before.kind() == link.kind()
                && before.owner().equals(link.owner())
                && isSameField
                && link.kind() != Link.Kind.STATIC_FIELD;
    }

    private void addChildren(List<OldObject> objects, int depth) {
        Cancellation.check();
        for (Retained group : Retained.groups(objects, object -> keyAt(object, depth))) {
            Step step = stepAt(group.objects().getFirst(), depth);
            if (step == null) {
                nodes.add(new Node(null, false, group, depth));
                continue;
            }
            boolean repeats = group.objects().stream()
                    .map(object -> stepAt(object, depth))
                    .anyMatch(one -> one != null && one.repeats);
            nodes.add(new Node(step.link, repeats, group, depth));
            addChildren(group.objects(), depth + 1);
        }
    }

    private Object keyAt(OldObject object, int depth) {
        Step step = stepAt(object, depth);
        return step == null ? Arrays.asList(object.className(), object.site()) : step.link;
    }

    private @Nullable Step stepAt(OldObject object, int depth) {
        List<Step> path = steps.getOrDefault(object, List.of());
        return depth < path.size() ? path.get(depth) : null;
    }
}
