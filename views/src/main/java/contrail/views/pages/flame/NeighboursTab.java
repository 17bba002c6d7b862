package contrail.views.pages.flame;

import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Split;
import contrail.views.kit.Background;
import contrail.views.kit.ViewContext;
import java.util.List;

/** The callers or the merged callees of the selected method. Opening a row selects its method. */
final class NeighboursTab extends StackTab {
    private final TreeTable table;
    private final boolean showsCallers;
    private final Background.Latest merging = job("");

    NeighboursTab(String title, boolean showsCallers, ViewContext context, StackState state, FrameMenu menu) {
        super(title, context, state);
        this.showsCallers = showsCallers;
        table = new TreeTable(title, context, state.search(), freshness(this::clear));
        if (!showsCallers) {
            table.showSelf();
        }
        table.onOpen(node -> {
            if (!Split.isHeading(node.name())) {
                state.method().set(node.name());
            }
        });
        table.offer(menu, node -> showsCallers ? List.of(node.name()) : node.path());
        root().setCenter(table.node());
        followStacks(this::merge, state.method());
        follow(table.node()::refresh, state.search(), context.display());
    }

    private void clear() {
        table.clear("");
    }

    private void merge(Stacks stacks) {
        String method = state().method().get();
        CallTree all = stacks.upright();
        merging.start(
                () -> showsCallers ? all.callersOf(method) : all.calleesOf(method),
                tree -> table.show(tree, all.root().total(), whyEmpty(method)));
    }
}
