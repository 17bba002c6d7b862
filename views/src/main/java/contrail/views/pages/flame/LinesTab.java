package contrail.views.pages.flame;

import contrail.model.topics.stacks.FlameListings;
import contrail.model.topics.stacks.HotLine;
import contrail.model.topics.stacks.StackQuery;
import contrail.views.kit.Background;
import contrail.views.kit.ListingTable;
import contrail.views.kit.ViewContext;
import java.util.List;

/** The lines of the selected method, the heaviest first. */
final class LinesTab extends StackTab {
    private final ListingTable<HotLine> table = table("Hot lines");
    private final Background.Latest listing = job("");

    LinesTab(ViewContext context, StackState state, FrameMenu menu) {
        super("Lines", context, state);
        table.offerMenu(_ -> menu.items(List.of(state.method().get())));
        table.hideFilter();
        table.getStyleClass().add("method-names");
        root().setCenter(table);
        followStacks(this::list, state.method());
    }

    private void list(Stacks stacks) {
        String method = state().method().get();
        StackQuery query = stacks.query();
        listing.start(
                () -> method.isEmpty() ? List.<HotLine>of() : query.lines(stacks.scope(), method),
                lines -> table.show(FlameListings.lines(method, lines, query.measure()), whyEmpty(method)));
    }
}
