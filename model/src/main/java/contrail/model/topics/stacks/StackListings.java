package contrail.model.topics.stacks;

import contrail.model.data.Key;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The tables of the {@code stacks} command beside its methods. */
public final class StackListings {
    /** A node that lies so many calls from the method that was asked about. */
    private record Step(CallNode node, int depth) {}

    private record Member(String group, CallTree.HotMethod method) {}

    private StackListings() {}

    /** The methods as they were asked for, with the measure and its total. */
    public static Result result(Query query, StackQuery asked, CallTree tree) {
        Measure measure = tree.measure();
        List<String> notes = new ArrayList<>(tree.root().total() == 0 ? query.missing(measure.topic()) : List.of());
        if (measure.isLowerBoundIn(query.scope().facts())) {
            notes.add("The JVM recorded only a sample of some waits, so each figure is a lower bound.");
        }
        List<String> lead = new ArrayList<>();
        if (tree.root().total() > 0 || notes.isEmpty()) {
            lead.add(measure + ": " + measure.format(tree.root().total()) + " in all.");
        }
        if (!asked.isPlain()) {
            lead.add("Steps: " + String.join(" > ", asked.trail()) + ".");
        }
        lead.addAll(notes);
        List<Listing<?>> listings = new ArrayList<>(List.of(FlameListings.methods(HotMethods.of(tree), true)));
        if (asked.split() != Split.NONE) {
            listings.add(groups(tree));
        }
        Map<String, Object> values = Map.of(
                "measure", measure.name().toLowerCase(Locale.ROOT),
                "unit", unit(measure),
                "total", tree.root().total(),
                "notes", notes);
        return new Result(
                query.source(), lead, values, listings, listings.getLast().key());
    }

    public static Result result(Query query) {
        StackQuery asked = StackQuery.of(Measure.firstIn(query.scope().facts()));
        return result(query, asked, asked.tree(query.scope()));
    }

    /** Who called the method, up to so many calls away. Each row is followed by its own callers. */
    public static Listing<?> callers(CallTree tree, String method, int depth) {
        return steps("callers", "Callers of " + method, tree.callersOf(method), depth);
    }

    /** Likewise, what the method called. */
    public static Listing<?> callees(CallTree tree, String method, int depth) {
        return steps("callees", "Callees of " + method, tree.calleesOf(method), depth)
                .with("self", "Self", FlameListings.weightType(tree.measure()), step -> step.node.self());
    }

    private static Listing<Step> steps(String key, String title, CallTree tree, int deepest) {
        List<Step> rows = new ArrayList<>();
        Deque<Step> pending = new ArrayDeque<>();
        tree.root().children().forEach(method -> pending.push(new Step(method, 0)));
        while (!pending.isEmpty()) {
            Step step = pending.pop();
            if (step.depth > 0) {
                rows.add(step);
            }
            if (step.depth < deepest) {
                step.node.heaviestFirst().reversed().forEach(child -> pending.push(new Step(child, step.depth + 1)));
            }
        }
        return Listing.of(key, title, rows, step -> Key.named(String.join(";", step.node.path())))
                .withData("name", ValueType.TEXT, step -> step.node.name())
                .withData("depth", ValueType.COUNT, step -> (long) step.depth)
                .withDisplay("Method", ValueType.TEXT, step -> "  ".repeat(step.depth - 1) + step.node.name())
                .with("total", "Total", FlameListings.weightType(tree.measure()), step -> step.node.total())
                .withDisplay(
                        "Of method",
                        ValueType.FRACTION,
                        step -> step.node.total() / (double) tree.root().total());
    }

    /** The methods of each thread or pool, most self weight first. */
    private static Listing<Member> groups(CallTree tree) {
        List<Member> rows = new ArrayList<>();
        for (CallNode heading : tree.root().children()) {
            String group = Split.groupOf(heading.name());
            new CallTree(tree.measure(), heading, tree.trail())
                    .hotMethods()
                    .forEach(method -> rows.add(new Member(group, method)));
        }
        rows.sort(Comparator.comparingLong((Member row) -> row.method.self()).reversed());
        ValueType weight = FlameListings.weightType(tree.measure());
        return Listing.of("groups", "Methods by thread or pool", rows, row -> Key.named(row.group, row.method.name()))
                .with("group", "Threads", ValueType.TEXT, Member::group)
                .with("name", "Method", ValueType.TEXT, row -> row.method.name())
                .with("self", "Self", weight, row -> row.method.self())
                .with("total", "Total", weight, row -> row.method.total());
    }

    private static String unit(Measure measure) {
        return switch (measure) {
            case CPU, WALL -> "samples";
            case BLOCKED, STALLED, CALLS -> "nanoseconds";
            case ALLOCATION -> "bytes";
            case DUMPS -> "stacks";
        };
    }
}
