package contrail.views.pages.flame;

import contrail.model.Scope;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.StackQuery;
import contrail.views.focus.Focus;
import contrail.views.focus.MethodFocus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stacks that the panes of the page show.
 *
 * @param upright holding it keeps a plain tree shared, so inverting does not build it again
 * @param shown the upright tree, or its inversion
 */
record Stacks(
        Scope scope,
        StackQuery query,
        CallTree upright,
        CallTree shown,
        boolean inverted,
        HotMethods hot,
        @Nullable Baseline baseline) {
    /** What the same query finds in the baseline. */
    record Baseline(FlameDifference difference, HotMethods hot) {}

    static Stacks of(Scope scope, StackQuery query, boolean inverted) {
        CallTree upright = query.tree(scope);
        CallTree shown = inverted ? upright.inverted() : upright;
        HotMethods hot = query.isPlain() ? HotMethods.of(scope, query.measure()) : HotMethods.of(upright);
        return new Stacks(scope, query, upright, shown, inverted, hot, null);
    }

    Stacks against(@Nullable ComparedScopes compared) {
        if (compared == null) {
            return this;
        }
        Stacks before = of(compared.before(), query, inverted);
        Baseline found = new Baseline(FlameDifference.of(compared, before.shown, shown), before.hot);
        return new Stacks(scope, query, upright, shown, inverted, hot, found);
    }

    /** The methods of the selection, or for any other scope those of the baseline. */
    HotMethods hotIn(Scope side) {
        return baseline == null || side.equals(scope) ? hot : baseline.hot;
    }

    /** Outermost first. It walks the tree, so it is not for the FX thread. */
    List<String> heaviestStackOf(String method) {
        return upright.heaviest(method::equals).map(CallNode::path).orElse(List.of(method));
    }

    /** The names that lead to a node of the shown tree, outermost first. */
    List<String> stackOf(CallNode node) {
        return inverted ? CallTree.turned(node.path()) : node.path();
    }

    /** Whether only the baseline has the method. */
    boolean hasLost(String method) {
        return baseline != null && !method.isEmpty() && has(baseline.hot, method) && !has(hot, method);
    }

    private static boolean has(HotMethods all, String method) {
        return all.methods().stream().map(CallTree.HotMethod::name).anyMatch(method::equals);
    }

    /** The method with its figures and its heaviest stack, or no focus if these stacks lack it. Not for the FX thread. */
    Focus focusOn(String method) {
        return hot.methods().stream()
                .filter(found -> found.name().equals(method))
                .findFirst()
                .map(found -> MethodFocus.of(upright, found))
                .orElse(Focus.none());
    }
}
