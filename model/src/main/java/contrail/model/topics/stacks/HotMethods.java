package contrail.model.topics.stacks;

import contrail.model.Scope;
import contrail.model.data.text.Names;
import java.util.List;

/**
 * The methods of a call tree. They are small beside the tree, so they stay cached after it has gone.
 *
 * @param total the weight of the whole tree
 * @param methods most self weight first
 */
public record HotMethods(Measure measure, long total, List<CallTree.HotMethod> methods) {
    public static HotMethods of(Scope scope, Measure measure) {
        return scope.cached(HotMethods.class, measure, _ -> of(CallTree.of(scope, measure)));
    }

    public static HotMethods of(CallTree tree) {
        return new HotMethods(tree.measure(), tree.root().total(), tree.hotMethods());
    }

    /** Only the methods whose names hold the text. */
    public HotMethods containing(String text) {
        return new HotMethods(
                measure,
                total,
                methods.stream()
                        .filter(method -> Names.contains(method.name(), text))
                        .toList());
    }
}
