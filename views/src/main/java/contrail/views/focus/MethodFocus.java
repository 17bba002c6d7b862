package contrail.views.focus;

import contrail.model.data.text.Units;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import java.util.List;

/** Puts a method's figures into the focus. */
public final class MethodFocus {
    private MethodFocus() {}

    /** The method with its heaviest stack. It walks the tree, so it is not for the FX thread. */
    public static Focus of(CallTree tree, CallTree.HotMethod method) {
        List<String> stack =
                tree.heaviest(method.name()::equals).map(CallNode::path).orElse(List.of(method.name()));
        return new Focus.Code(stack, summary(tree, method.self(), method.total()) + ". This is its heaviest stack.");
    }

    /** The weight of a node or a method in words. */
    public static String summary(CallTree tree, long self, long total) {
        Measure measure = tree.measure();
        String share = Units.percent(total / (double) tree.root().total());
        return measure.format(total) + " (" + share + "), self " + measure.format(self);
    }
}
