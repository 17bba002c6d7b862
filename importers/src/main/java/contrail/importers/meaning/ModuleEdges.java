package contrail.importers.meaning;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.facts.ModuleExports;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects exports and reads without repeats. */
public final class ModuleEdges {
    private final Map<String, ModuleExports.JavaModule> modules = new TreeMap<>();
    private final Set<ModuleExports.Export> exports = new HashSet<>();
    private final Set<ModuleExports.Read> reads = new HashSet<>();

    /** Notes a module and returns the name that it goes by. One without a name is told by its loader. */
    public String module(
            @Nullable String name, @Nullable String version, @Nullable String loader, @Nullable String location) {
        String given = orNull(name);
        String unnamed = loader == null ? "unnamed" : "unnamed (" + loader + ")";
        String key = requireNonNullElse(given, unnamed);
        modules.computeIfAbsent(
                key, _ -> new ModuleExports.JavaModule(key, given != null, orNull(version), loader, orNull(location)));
        return key;
    }

    public String module(@Nullable String name) {
        return module(name, null, null, null);
    }

    public void export(String module, String packageName, @Nullable String target) {
        exports.add(new ModuleExports.Export(module, packageName.replace('/', '.'), target));
    }

    public void read(String source, String target) {
        reads.add(new ModuleExports.Read(source, target));
    }

    public void addAll(ModuleEdges other) {
        other.modules.forEach(modules::putIfAbsent);
        exports.addAll(other.exports);
        reads.addAll(other.reads);
    }

    /**
     * OpenJ9's recorder looks a package up as if it were a class, and so writes all packages of one parent under one name.
     * Only that parent can be believed.
     */
    public ModuleExports buildSketch() {
        List<ModuleExports.Export> named = List.copyOf(exports);
        exports.clear();
        named.forEach(
                export -> export(export.module(), export.packageName().replaceFirst("[^.]*$", "*"), export.target()));
        return build(true, false);
    }

    public ModuleExports build(boolean allUnnamedIsAmbiguous) {
        return build(false, allUnnamedIsAmbiguous);
    }

    private ModuleExports build(boolean sketchy, boolean allUnnamedIsAmbiguous) {
        return new ModuleExports(
                List.copyOf(modules.values()),
                exports.stream()
                        .sorted(Comparator.comparing(ModuleExports.Export::module)
                                .thenComparing(ModuleExports.Export::packageName)
                                .thenComparing(export -> requireNonNullElse(export.target(), "")))
                        .toList(),
                reads.stream()
                        .sorted(Comparator.comparing(ModuleExports.Read::source)
                                .thenComparing(ModuleExports.Read::target))
                        .toList(),
                sketchy,
                allUnnamedIsAmbiguous);
    }

    private static @Nullable String orNull(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }
}
