package contrail.model.topics.modules;

import contrail.model.data.facts.ModuleExports;
import contrail.model.data.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A module with its edges.
 *
 * @param exports by package, the modules that it is exported to; an empty set means everyone
 */
public record ModuleNode(
        ModuleExports.JavaModule module,
        SortedMap<String, SortedSet<String>> exports,
        SortedSet<String> reads,
        SortedSet<String> readBy) {
    public enum Kind {
        APPLICATION("Application"),
        UNNAMED("Unnamed"),
        JDK("JDK");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public String name() {
        return module.name();
    }

    /** Told by name, because a linked image holds application modules in the same place as the JDK's. */
    public Kind kind() {
        if (!module.named()) {
            return Kind.UNNAMED;
        }
        return Stream.of("java.", "jdk.", "openj9.", "oracle.", "ibm.").anyMatch(name()::startsWith)
                ? Kind.JDK
                : Kind.APPLICATION;
    }

    public int qualifiedCount() {
        return (int)
                exports.values().stream().filter(targets -> !targets.isEmpty()).count();
    }

    /** For each module that a qualified export names, the packages that it gets. */
    public SortedMap<String, List<String>> packagesByTarget() {
        SortedMap<String, List<String>> packages = new TreeMap<>();
        exports.forEach((name, targets) -> targets.forEach(target ->
                packages.computeIfAbsent(target, _ -> new ArrayList<>()).add(name)));
        return packages;
    }

    /** Whether its name or one of its exported packages holds the text, in any case. */
    public boolean matches(String query) {
        return Names.contains(name(), query) || exports.keySet().stream().anyMatch(name -> Names.contains(name, query));
    }
}
