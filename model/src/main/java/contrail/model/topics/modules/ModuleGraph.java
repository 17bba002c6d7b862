package contrail.model.topics.modules;

import contrail.model.Recording;
import contrail.model.data.facts.ModuleDescriptors;
import contrail.model.data.facts.ModuleExports;
import java.lang.module.ModuleDescriptor;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A recording's modules by name, and the edges that its JVM arguments add.
 *
 * @param recorded what the recording holds, with what the descriptors add
 * @param described the exports that only a descriptor gives
 */
public record ModuleGraph(
        ModuleExports recorded,
        NavigableMap<String, ModuleNode> nodes,
        List<ModuleFlag> flags,
        Map<String, ModuleDescriptor> descriptors,
        Set<ModuleExports.Export> described) {
    /** The module that every other reads. */
    public static final String JAVA_BASE = "java.base";

    public static ModuleGraph of(Recording recording) {
        return recording.index(
                ModuleGraph.class,
                _ -> of(
                        recording.facts().modules(),
                        ModuleDescriptors.byName(recording.facts()),
                        recording.origin().jvmArguments()));
    }

    /** Where an export is known from. */
    public String sourceOf(ModuleExports.Export export) {
        return described.contains(export) ? "descriptor" : "recording";
    }

    private static ModuleGraph of(
            ModuleExports fromEvents, Map<String, ModuleDescriptor> descriptors, @Nullable String jvmArguments) {
        ModuleExports recorded = descriptors.isEmpty() ? fromEvents : Declarations.over(fromEvents, descriptors);
        Set<ModuleExports.Export> described = new HashSet<>(recorded.exports());
        fromEvents.exports().forEach(described::remove);
        NavigableMap<String, ModuleNode> nodes = new TreeMap<>();
        for (ModuleExports.JavaModule module : recorded.modules()) {
            nodes.put(module.name(), new ModuleNode(module, new TreeMap<>(), new TreeSet<>(), new TreeSet<>()));
        }
        addExports(nodes, recorded.exports());
        addReads(nodes, recorded.reads());
        return new ModuleGraph(
                recorded,
                nodes,
                ModuleFlag.parse(Objects.requireNonNullElse(jvmArguments, "")),
                descriptors,
                described);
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
