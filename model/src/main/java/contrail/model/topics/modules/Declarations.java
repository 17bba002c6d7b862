package contrail.model.topics.modules;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.facts.ModuleExports;
import java.lang.module.ModuleDescriptor;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Adds what descriptors declare to what a recording holds. */
final class Declarations {
    private Declarations() {}

    /** Of a JDK, only the modules that the JVM had count. A descriptor replaces what OpenJ9's recorder sketched of its module. */
    static ModuleExports over(ModuleExports recorded, Map<String, ModuleDescriptor> descriptors) {
        Map<String, ModuleExports.JavaModule> modules = new TreeMap<>();
        recorded.modules().forEach(module -> modules.put(module.name(), module));
        List<ModuleDescriptor> used = descriptors.values().stream()
                .filter(one -> recorded.reads().isEmpty()
                        || modules.containsKey(one.name())
                        || !ModuleNode.isOfJdk(one.name()))
                .toList();
        used.forEach(one -> modules.putIfAbsent(
                one.name(),
                new ModuleExports.JavaModule(one.name(), true, one.rawVersion().orElse(null), null, null)));

        Set<ModuleExports.Export> exports = new LinkedHashSet<>(recorded.exports());
        exports.removeIf(export -> recorded.sketchy() && descriptors.containsKey(export.module()));
        Set<ModuleExports.Read> reads = new LinkedHashSet<>(recorded.reads());
        for (ModuleDescriptor one : used) {
            exportsOf(one)
                    .filter(export -> export.target() == null
                            || modules.containsKey(export.target())
                            || !ModuleNode.isOfJdk(export.target()))
                    .forEach(exports::add);
            Set<String> read = new TreeSet<>(one.isAutomatic() ? modules.keySet() : Set.of());
            one.requires().forEach(required -> addWithImplied(required.name(), descriptors, read));
            read.stream()
                    .filter(name -> !name.equals(one.name()))
                    .forEach(name -> reads.add(new ModuleExports.Read(one.name(), name)));
        }
        List<ModuleExports.Export> sorted = exports.stream()
                .sorted(Comparator.comparing(ModuleExports.Export::module)
                        .thenComparing(ModuleExports.Export::packageName)
                        .thenComparing(export -> requireNonNullElse(export.target(), "")))
                .toList();
        return new ModuleExports(
                List.copyOf(modules.values()),
                sorted,
                List.copyOf(reads),
                recorded.sketchy() && !descriptors.containsKey(ModuleGraph.JAVA_BASE),
                recorded.allUnnamedIsAmbiguous());
    }

    private static Stream<ModuleExports.Export> exportsOf(ModuleDescriptor module) {
        if (module.isAutomatic()) {
            return module.packages().stream().map(name -> new ModuleExports.Export(module.name(), name, null));
        }
        return module.exports().stream()
                .flatMap(export -> export.isQualified()
                        ? export.targets().stream()
                                .map(target -> new ModuleExports.Export(module.name(), export.source(), target))
                        : Stream.of(new ModuleExports.Export(module.name(), export.source(), null)));
    }

    /** Who requires a module also reads what that requires transitively. */
    private static void addWithImplied(String name, Map<String, ModuleDescriptor> descriptors, Set<String> read) {
        if (read.add(name) && descriptors.get(name) instanceof ModuleDescriptor descriptor) {
            descriptor.requires().stream()
                    .filter(required -> required.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
                    .forEach(required -> addWithImplied(required.name(), descriptors, read));
        }
    }
}
