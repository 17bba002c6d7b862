package contrail.views.pages.modules;

import contrail.model.data.facts.ModuleExports;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleNode;
import contrail.model.topics.modules.ModuleWording;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How the other modules stand to the selected one. */
record Relations(ModuleGraph graph, ModuleNode selected, Set<String> namedTargets) {
    /** One way of being related, with a colour that stays apart from the others under colour blindness. */
    enum Kind {
        NAMED_EXPORT("Qualified exports to", "Gets a qualified export from "),
        OPEN_EXPORT("Unqualified exports to", "Gets what is exported to everyone by "),
        READ("Reads", "Is read by ");

        private final String label;
        private final String phrase;

        Kind(String label, String phrase) {
            this.label = label;
            this.phrase = phrase;
        }

        int colour(Palette palette) {
            return switch (this) {
                case NAMED_EXPORT -> palette.tint(palette.grew(), 0.66);
                case OPEN_EXPORT -> palette.tint(palette.system(), 0.28);
                case READ -> palette.tint(palette.shrank(), 0.58);
            };
        }
    }

    static Relations of(ModuleGraph graph, ModuleNode selected) {
        Set<String> targets = new HashSet<>(selected.packagesByTarget().keySet());
        for (ModuleFlag flag : graph.flags()) {
            if (flag.module().equals(selected.name()) && flag.packageName() != null) {
                targets.add(flag.target());
            }
        }
        return new Relations(graph, selected, targets);
    }

    boolean isSelected(ModuleNode node) {
        return node.name().equals(selected.name());
    }

    /** At most one kind of export, and then whether the selected module reads the other. */
    List<Kind> to(ModuleNode other) {
        List<Kind> kinds = new ArrayList<>();
        if (isSelected(other)) {
            return kinds;
        }
        if (isAmong(other, namedTargets)) {
            kinds.add(Kind.NAMED_EXPORT);
        } else if (reads(other, selected)
                && selected.exports().values().stream().anyMatch(Set::isEmpty)) {
            kinds.add(Kind.OPEN_EXPORT);
        }
        if (reads(selected, other)) {
            kinds.add(Kind.READ);
        }
        return kinds;
    }

    /** A line for each relation, for a tooltip. */
    List<String> describe(ModuleNode other) {
        return to(other).stream().map(kind -> kind.phrase + selected.name()).toList();
    }

    /** The selected module, then each kind with the number of its modules. */
    List<Drawing.Key> keys(Palette palette) {
        List<Kind> all = graph.nodes().values().stream()
                .flatMap(node -> to(node).stream())
                .toList();
        List<Drawing.Key> keys = new ArrayList<>();
        keys.add(new Drawing.Key(selected.name(), selectedColour(palette)));
        for (Kind kind : Kind.values()) {
            int count = Collections.frequency(all, kind);
            if (count > 0) {
                keys.add(new Drawing.Key(kind.label + ": " + count, kind.colour(palette)));
            }
        }
        return keys;
    }

    String remark() {
        if (graph.recorded().reads().isEmpty()) {
            return "Reads are not recorded";
        }
        return graph.recorded().sketchy() ? ModuleWording.SKETCHY_IN_SHORT : "Esc clears";
    }

    /** The fills of a tile, side by side. One that has nothing to do with the selected module fades. */
    List<Integer> colours(ModuleNode node, Palette palette) {
        if (isSelected(node)) {
            return List.of(selectedColour(palette));
        }
        List<Integer> colours =
                to(node).stream().map(kind -> kind.colour(palette)).toList();
        return colours.isEmpty() ? List.of(palette.panel()) : colours;
    }

    private static int selectedColour(Palette palette) {
        return palette.text();
    }

    /** Every module reads java.base, and an unnamed one reads all, though no event says so. */
    private static boolean reads(ModuleNode reader, ModuleNode read) {
        return !reader.module().named() || read.name().equals(ModuleGraph.JAVA_BASE) || isAmong(read, reader.reads());
    }

    private static boolean isAmong(ModuleNode node, Set<String> names) {
        return names.contains(node.name()) || (!node.module().named() && names.contains(ModuleExports.ALL_UNNAMED));
    }
}
