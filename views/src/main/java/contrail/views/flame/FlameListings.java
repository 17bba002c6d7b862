package contrail.views.flame;

import contrail.model.Names;
import contrail.model.stacks.CallTree;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.util.Locale;

/** The table of a call tree. */
public final class FlameListings {
    private FlameListings() {}

    public static Listing<CallTree.HotMethod> hotMethods(CallTree tree, boolean withPackages) {
        Cell weight = switch (tree.measure()) {
            case CPU, WALL -> Cell.COUNT;
            case BLOCKED, CALLS -> Cell.DURATION;
            case ALLOCATION -> Cell.BYTES;
        };
        return Listing.of(
                        "hot-methods-" + tree.measure().name().toLowerCase(Locale.ROOT),
                        "Hot methods: " + tree.measure(),
                        tree.hotMethods())
                .with("name", "", Cell.TEXT, CallTree.HotMethod::name)
                .with(
                        "",
                        "Method",
                        Cell.TEXT,
                        method -> withPackages ? method.name() : Names.simpleMethod(method.name()))
                .with("self", weight == Cell.COUNT ? "Samples" : "Self", weight, CallTree.HotMethod::self)
                .with(
                        "selfShare",
                        "Share",
                        Cell.FRACTION,
                        method -> method.self() / (double) tree.root().total())
                .with("total", "Total", weight, CallTree.HotMethod::total);
    }
}
