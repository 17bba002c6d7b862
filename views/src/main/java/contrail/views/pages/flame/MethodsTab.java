package contrail.views.pages.flame;

import contrail.model.data.Key;
import contrail.model.schema.Listing;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.FlameListings;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import contrail.views.kit.Background;
import contrail.views.kit.ListingTable;
import contrail.views.kit.ViewContext;
import java.util.List;

/** Every method with its own and its total weight, narrowed by the search. */
final class MethodsTab extends StackTab {
    private final ListingTable<CallTree.HotMethod> table = table("Hot methods");
    private final Background.Latest listing = job("");
    private final Background.Latest finding = job("");

    MethodsTab(ViewContext context, StackState state, FrameMenu menu) {
        super("Methods", context, state);
        table.onSelect(this::selected);
        table.getStyleClass().add("method-names");
        table.offerMenu(method -> menu.items(List.of(method.name())));
        table.hideFilter();
        root().setCenter(table);
        followStacks(this::list, state.search());
        follow(() -> table.select(Key.named(state.method().get())), state.method());
    }

    /** The table's function holds the stacks of both sides. */
    @Override
    protected void forget() {
        table.comparesBy(null);
    }

    private void list(Stacks stacks) {
        String search = state().search().get();
        listing.start(() -> FlameListings.methods(stacks.hot().containing(search), false), methods -> {
            table.comparesBy(side -> toCompare(stacks.hotIn(side), search));
            if (stacks.hot().methods().isEmpty() && stacks.query().isPlain()) {
                table.show(methods, stacks.query().measure().topic());
            } else {
                table.show(methods, search.isEmpty() ? NO_STACKS : "No method matches the search.");
            }
        });
    }

    private void selected(CallTree.HotMethod method) {
        state().method().set(method.name());
        if (state().stacks().get() instanceof Stacks stacks) {
            finding.start(() -> stacks.focusOn(method.name()), context()::focus);
        }
    }

    /** All callers of a method that changed would lead a list by totals, so only what is searched for is compared by its total. */
    private static Listing<CallTree.HotMethod> toCompare(HotMethods hot, String search) {
        Listing<CallTree.HotMethod> methods = FlameListings.methods(hot.containing(search), false);
        Measure measure = hot.measure();
        if (search.isEmpty()) {
            return methods.comparedBy("self", "Own " + measure.inSentence(), measure.topic());
        }
        return methods.comparedBy("total", "Total " + measure.inSentence(), measure.topic());
    }
}
