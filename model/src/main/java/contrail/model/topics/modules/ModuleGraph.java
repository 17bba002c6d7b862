package contrail.model.topics.modules;

import contrail.model.Recording;
import contrail.model.data.facts.ModuleExports;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A recording's modules by name, and the edges that its JVM arguments add. */
public record ModuleGraph(ModuleExports recorded, SortedMap<String, ModuleNode> nodes, List<ModuleFlag> flags) {
    /** The module that every other reads. */
    public static final String JAVA_BASE = "java.base";

    public static ModuleGraph of(Recording recording) {
        return recording.index(
                ModuleGraph.class,
                _ -> of(recording.facts().modules(), recording.origin().jvmArguments()));
    }

    public static ModuleGraph of(ModuleExports recorded, @Nullable String jvmArguments) {
        SortedMap<String, ModuleNode> nodes = new TreeMap<>();
        for (ModuleExports.JavaModule module : recorded.modules()) {
            nodes.put(module.name(), new ModuleNode(module, new TreeMap<>(), new TreeSet<>(), new TreeSet<>()));
        }
        addExports(nodes, recorded.exports());
        addReads(nodes, recorded.reads());
        return new ModuleGraph(recorded, nodes, ModuleFlag.parse(Objects.requireNonNullElse(jvmArguments, "")));
    }

    /** An export to everyone wins over qualified exports of the same package, in whichever order they come. */
    private static void addExports(Map<String, ModuleNode> nodes, List<ModuleExports.Export> exports) {
        for (ModuleExports.Export export : exports) {
            ModuleNode node = nodes.get(export.module());
            if (node == null) {
                continue;
            }
            SortedSet<String> targets = node.exports().get(export.packageName());
            if (export.target() == null) {
                node.exports().put(export.packageName(), new TreeSet<>());
            } else if (targets == null) {
                node.exports().put(export.packageName(), new TreeSet<>(List.of(export.target())));
            } else if (!targets.isEmpty()) {
                targets.add(export.target());
            }
        }
    }

    private static void addReads(Map<String, ModuleNode> nodes, List<ModuleExports.Read> reads) {
        for (ModuleExports.Read read : reads) {
            ModuleNode source = nodes.get(read.source());
            if (source != null) {
                source.reads().add(read.target());
            }
            ModuleNode target = nodes.get(read.target());
            if (target != null) {
                target.readBy().add(read.source());
            }
        }
    }
}
