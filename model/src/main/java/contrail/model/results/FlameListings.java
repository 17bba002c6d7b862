package contrail.model.results;

import contrail.model.Key;
import contrail.model.Names;
import contrail.model.listing.Listing;
import contrail.model.listing.ValueType;
import contrail.model.stacks.CallTree;
import contrail.model.stacks.HotMethods;
import java.util.Locale;

/** The table of a call tree. */
public final class FlameListings {
    private FlameListings() {}

    public static Listing<CallTree.HotMethod> hotMethods(HotMethods hot, boolean withPackages) {
        ValueType weight = switch (hot.measure()) {
            case CPU, WALL, DUMPS -> ValueType.COUNT;
            case BLOCKED, STALLED, CALLS -> ValueType.DURATION;
            case ALLOCATION -> ValueType.BYTES;
        };
        return Listing.of(
                        "hot-methods-" + hot.measure().name().toLowerCase(Locale.ROOT),
                        "Hot methods: " + hot.measure(),
                        hot.methods(),
                        method -> Key.named(method.name()))
                .withData("name", ValueType.TEXT, CallTree.HotMethod::name)
                .withDisplay(
                        "Method",
                        ValueType.TEXT,
                        method -> withPackages ? method.name() : Names.simpleMethod(method.name()))
                .with("self", weight == ValueType.COUNT ? "Samples" : "Self", weight, CallTree.HotMethod::self)
                .with("selfShare", "Share", ValueType.FRACTION, method -> method.self() / (double) hot.total())
                .with("total", "Total", weight, CallTree.HotMethod::total);
    }
}
