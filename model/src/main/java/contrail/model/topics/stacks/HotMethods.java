package contrail.model.topics.stacks;

import contrail.model.Scope;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.threads.waits.CodeOwners;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The methods of a call tree. They are small beside the tree, so they stay cached after it has gone.
 *
 * @param total the weight of the whole tree
 * @param methods most self weight first
 */
public record HotMethods(Measure measure, long total, List<CallTree.HotMethod> methods) {
    private static final double LEAST_LEADING_SHARE = 0.01;

    public static HotMethods of(Scope scope, Measure measure) {
        return scope.cached(HotMethods.class, measure, _ -> of(CallTree.of(scope, measure)));
    }

    public static HotMethods of(CallTree tree) {
        return new HotMethods(tree.measure(), tree.root().total(), tree.hotMethods());
    }

    /** The user's own methods lead, by the weight of themselves and of the libraries that they call. */
    public static HotMethods ownFirst(Scope scope, Measure measure) {
        MyCode mine = MyCodeGuess.unless(
                scope.facts().all(MyCode.class).stream().findFirst().orElse(null), scope.recording());
        CodeOwners owners = CodeOwners.of(scope.recording());
        Map<String, Long> withLibraries = new HashMap<>();
        Map<CallNode, String> ownCallers = new HashMap<>();
        for (CallNode node : CallTree.of(scope, measure).root().depthFirst()) {
            boolean isOwn = mine.isMine(node.name()) && owners.isWritten(Method.named(node.name()));
            String own = isOwn ? node.name() : ownCallers.get(node.parent());
            if (own != null) {
                ownCallers.put(node, own);
                withLibraries.merge(own, node.self(), Long::sum);
            }
        }
        HotMethods hot = of(scope, measure);
        withLibraries.values().removeIf(weight -> weight < LEAST_LEADING_SHARE * hot.total);
        Comparator<CallTree.HotMethod> order =
                Comparator.comparingLong(method -> -withLibraries.getOrDefault(method.name(), 0L));
        return new HotMethods(
                measure, hot.total, hot.methods.stream().sorted(order).toList());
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
