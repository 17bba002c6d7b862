package contrail.model.modules;

import contrail.model.Recording;
import contrail.model.facts.ModuleExports;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A recording's modules by name, and the edges that its JVM arguments add. */
public record ModuleGraph(ModuleExports recorded, SortedMap<String, ModuleNode> nodes, List<ModuleFlag> flags) {
    public static ModuleGraph of(Recording recording) {
        return recording.index(
                ModuleGraph.class,
                _ -> of(recording.facts().modules(), recording.origin().jvmArguments()));
    }

    public static ModuleGraph of(ModuleExports recorded, @Nullable String jvmArguments) {
        SortedMap<String, ModuleNode> nodes = new TreeMap<>();
        recorded.modules()
                .forEach(module -> nodes.put(
                        module.name(), new ModuleNode(module, new TreeMap<>(), new TreeSet<>(), new TreeSet<>())));
        // Exports to everyone come last, so that they win over qualified ones of the same package.
        recorded.exports().stream()
                .sorted(Comparator.comparing(export -> export.target() == null))
                .forEach(export -> Optional.ofNullable(nodes.get(export.module()))
                        .ifPresent(node -> {
                            SortedSet<String> targets =
                                    node.exports().computeIfAbsent(export.packageName(), _ -> new TreeSet<>());
                            if (export.target() == null) {
                                targets.clear();
                            } else {
                                targets.add(export.target());
                            }
                        }));
        for (ModuleExports.Read read : recorded.reads()) {
            Optional.ofNullable(nodes.get(read.source()))
                    .ifPresent(node -> node.reads().add(read.target()));
            Optional.ofNullable(nodes.get(read.target()))
                    .ifPresent(node -> node.readBy().add(read.source()));
        }
        return new ModuleGraph(recorded, nodes, ModuleFlag.parse(Objects.requireNonNullElse(jvmArguments, "")));
    }
}
