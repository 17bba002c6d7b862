package contrail.views.pages.flame;

import contrail.model.data.facts.Topic;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.schema.Rates;
import contrail.model.schema.ValueType;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.FlameListings;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Colours and words the bars of a flame graph by how their stacks changed since the baseline. Both trees are the
 * answer to one query.
 *
 * @param byBaseline whether the bars are those of the tree before, which shows what has vanished
 */
record FlameDifference(ComparedScopes compared, Side before, Side after, boolean byBaseline) {
    /** A bar is neutral unless it changed by this share of itself. */
    private static final double LEAST_OWN_SHARE = 0.1;
    /** It must also have changed by this share of the whole graph. */
    private static final double LEAST_GRAPH_SHARE = 0.002;
    /** Counts of samples must differ by this many standard deviations of chance. */
    private static final double LEAST_DEVIATIONS = 2;

    private static final double FAINTEST = 0.25;
    private static final double NEUTRAL = 0.2;

    /** A tree, and what its weights are divided by: NaN if they were not recorded. */
    record Side(CallTree tree, double units) {
        double rate(@Nullable CallNode node) {
            return weight(node) / units;
        }

        double variance(@Nullable CallNode node) {
            return weight(node) / (units * units);
        }

        private static double weight(@Nullable CallNode node) {
            return node == null ? 0 : node.total();
        }
    }

    static FlameDifference of(ComparedScopes compared, CallTree before, CallTree after) {
        // Stalls come from every kind of wait, so no one topic speaks for them.
        Topic topic =
                after.measure() == Measure.STALLED ? null : after.measure().topic();
        return new FlameDifference(
                compared,
                new Side(before, compared.unitsBefore(topic, before.root().total() > 0)),
                new Side(after, compared.unitsAfter(topic, after.root().total() > 0)),
                false);
    }

    FlameDifference withWidths(boolean ofBaseline) {
        return new FlameDifference(compared, before, after, ofBaseline);
    }

    /** The tree whose nodes are the bars. */
    CallTree drawn() {
        return byBaseline ? before.tree : after.tree;
    }

    List<Drawing.Key> keys(Palette palette) {
        if (!isKnown()) {
            return List.of(new Drawing.Key("Not recorded on both sides", neutral(palette)));
        }
        return List.of(
                new Drawing.Key("Grew", palette.grew()),
                new Drawing.Key("Shrank", palette.shrank()),
                new Drawing.Key("About the same", neutral(palette)));
    }

    String remark() {
        String widths = "Width is " + after.tree.measure().inSentence() + (byBaseline ? " before" : " after");
        return isKnown() ? widths + " · in all " + figures(drawn().root(), otherRoot()) : widths;
    }

    /** Gives the colours of the bars of one frame. It remembers what it has looked up, so it is for one thread. */
    ToIntFunction<CallNode> colours(Palette palette) {
        Map<CallNode, @Nullable CallNode> known = new HashMap<>();
        return node -> colour(node, counterpart(node, known), palette);
    }

    /** Before, after and the change. */
    String describe(CallNode node) {
        return isKnown() ? figures(node, counterpart(node, new HashMap<>())) : "Not recorded on both sides";
    }

    private boolean isKnown() {
        return before.units > 0 && after.units > 0;
    }

    private CallNode otherRoot() {
        return (byBaseline ? after : before).tree.root();
    }

    /** The node with the same path in the other tree, if there is one. */
    private @Nullable CallNode counterpart(CallNode node, Map<CallNode, @Nullable CallNode> known) {
        Deque<CallNode> unknown = new ArrayDeque<>();
        CallNode top = node;
        while (!known.containsKey(top) && top.parent() instanceof CallNode caller) {
            unknown.push(top);
            top = caller;
        }
        CallNode other = known.getOrDefault(top, otherRoot());
        for (CallNode step : unknown) {
            other = other == null ? null : other.find(step.name());
            known.put(step, other);
        }
        return other;
    }

    private String figures(CallNode node, @Nullable CallNode other) {
        double old = before.rate(byBaseline ? node : other);
        double now = after.rate(byBaseline ? other : node);
        ValueType type = FlameListings.weightType(after.tree.measure());
        return Rates.format(old, type) + " before, " + Rates.format(now, type) + " after, " + compared.per() + ": "
                + Rates.change(old, now, type);
    }

    /** The colour is the stronger, the more of the bar's weight came or went. */
    private int colour(CallNode node, @Nullable CallNode other, Palette palette) {
        CallNode old = byBaseline ? node : other;
        CallNode now = byBaseline ? other : node;
        double change = after.rate(now) - before.rate(old);
        double ownShare = Math.abs(change) / Math.max(after.rate(now), before.rate(old));
        if (!isKnown() || ownShare < LEAST_OWN_SHARE || Math.abs(change) <= leastChange(old, now)) {
            return neutral(palette);
        }
        return palette.tint(
                change > 0 ? palette.grew() : palette.shrank(), FAINTEST + (1 - FAINTEST) * ownShare * ownShare);
    }

    private double leastChange(@Nullable CallNode old, @Nullable CallNode now) {
        double ofGraph = LEAST_GRAPH_SHARE * Math.max(before.rate(before.tree.root()), after.rate(after.tree.root()));
        boolean areSamples = FlameListings.weightType(after.tree.measure()) == ValueType.COUNT;
        double byChance = areSamples ? LEAST_DEVIATIONS * Math.sqrt(before.variance(old) + after.variance(now)) : 0;
        return Math.max(ofGraph, byChance);
    }

    private static int neutral(Palette palette) {
        return palette.tint(palette.muted(), NEUTRAL);
    }
}
