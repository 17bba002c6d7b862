package contrail.model.topics.modules;

import contrail.model.data.facts.ModuleExports;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * A module with its edges.
 *
 * @param exports by package, the modules that it is exported to; an empty set means everyone
 */
public record ModuleNode(
        ModuleExports.JavaModule module,
        NavigableMap<String, SortedSet<String>> exports,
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
        return isOfJdk(name()) ? Kind.JDK : Kind.APPLICATION;
    }

    static boolean isOfJdk(String name) {
        return Stream.of("java.", "jdk.", "openj9.", "oracle.", "ibm.").anyMatch(name::startsWith);
    }

    public int qualifiedCount() {
        return (int)
                exports.values().stream().filter(targets -> !targets.isEmpty()).count();
    }
}
