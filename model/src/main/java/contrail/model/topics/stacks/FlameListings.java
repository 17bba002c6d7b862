package contrail.model.topics.stacks;

import contrail.model.data.Key;
import contrail.model.data.text.Names;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.util.List;
import java.util.Locale;

/** The tables of a call tree. */
public final class FlameListings {
    private FlameListings() {}

    public static Listing<CallTree.HotMethod> hotMethods(HotMethods hot, boolean withPackages) {
        ValueType weight = weightType(hot.measure());
        String key = "hot-methods-" + hot.measure().name().toLowerCase(Locale.ROOT);
        return named(key, "Hot methods: ", hot, withPackages)
                .comparedBy(
                        "self",
                        "Own " + hot.measure().inSentence(),
                        hot.measure().topic())
                .with("self", "Self", weight, CallTree.HotMethod::self)
                .with(
                        "selfShare",
                        withPackages ? "Self share" : "",
                        ValueType.FRACTION,
                        method -> method.self() / (double) hot.total())
                .with("total", "Total", weight, CallTree.HotMethod::total)
                .withDisplay("Total share", ValueType.FRACTION, method -> method.total() / (double) hot.total());
    }

    public static ValueType weightType(Measure measure) {
        return switch (measure) {
            case CPU, WALL, DUMPS -> ValueType.COUNT;
            case BLOCKED, STALLED, CALLS -> ValueType.DURATION;
            case ALLOCATION -> ValueType.BYTES;
        };
    }

    public static Listing<CallTree.HotMethod> methods(HotMethods hot, boolean withPackages) {
        ValueType weight = weightType(hot.measure());
        return named("methods", "Methods: ", hot, withPackages)
                .with("self", "Self", weight, CallTree.HotMethod::self)
                .with("total", "Total", weight, CallTree.HotMethod::total)
                .with(
                        "selfShare",
                        withPackages ? "Self share" : "",
                        ValueType.FRACTION,
                        method -> method.self() / (double) hot.total())
                .with("totalShare", "Total share", ValueType.FRACTION, method -> method.total() / (double) hot.total());
    }

    /** Shares are of the sum of the lines' totals. */
    public static Listing<HotLine> lines(String method, List<HotLine> lines, Measure measure) {
        double total = lines.stream().mapToLong(HotLine::total).sum();
        return Listing.of("lines", "Lines of " + method, lines, line -> Key.named(method, String.valueOf(line.line())))
                .withData("line", ValueType.COUNT, line -> line.line() == 0 ? null : (long) line.line())
                .withDisplay(
                        "Line",
                        ValueType.TEXT,
                        line -> Names.simpleMethod(method)
                                + (line.line() == 0 ? ", line not recorded" : ":" + line.line()))
                .with("self", "Self", weightType(measure), HotLine::self)
                .with("total", "Total", weightType(measure), HotLine::total)
                .withDisplay("Of method", ValueType.FRACTION, line -> line.total() / total);
    }

    private static Listing<CallTree.HotMethod> named(String key, String title, HotMethods hot, boolean withPackages) {
        return Listing.of(key, title + hot.measure(), hot.methods(), method -> Key.named(method.name()))
                .withData("name", ValueType.TEXT, CallTree.HotMethod::name)
                .withDisplay(
                        "Method",
                        ValueType.TEXT,
                        method -> withPackages ? method.name() : Names.simpleMethod(method.name()));
    }
}
