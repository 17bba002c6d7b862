package contrail.model.topics.modules;

import contrail.model.Recording;
import contrail.model.data.facts.ModuleExports;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What differs from a baseline. What either side does not record is left out, and listed in the omissions. */
public record ModuleChanges(
        Difference<String> modules,
        Difference<ModuleExports.Export> exports,
        Difference<ModuleExports.Read> reads,
        List<Omission> omissions) {
    /** The parts of a module graph that are compared. */
    public enum Part {
        MODULES,
        EXPORTS,
        READS
    }

    /** Something that could not be compared. */
    public sealed interface Omission {
        /** One of the VMs does not name the packages that it exports. */
        record SketchyExports() implements Omission {}

        /** The recording of this name does not hold the part. */
        record NotRecorded(Part part, String recordingName) implements Omission {}
    }

    public record Difference<T>(List<T> added, List<T> removed) {
        static <T> Difference<T> between(List<T> before, List<T> after) {
            return new Difference<>(without(after, before), without(before, after));
        }

        private static <T> List<T> without(List<T> items, List<T> others) {
            Set<T> excluded = new HashSet<>(others);
            return items.stream().filter(item -> !excluded.contains(item)).toList();
        }
    }

    public static ModuleChanges between(Recording baseline, Recording current) {
        Comparison comparison = new Comparison(baseline, current, new ArrayList<>());
        boolean sketchy = ModuleGraph.of(baseline).recorded().sketchy()
                || ModuleGraph.of(current).recorded().sketchy();
        if (sketchy) {
            comparison.omissions.add(new Omission.SketchyExports());
        }
        Difference<String> modules = comparison.compare(Part.MODULES, ModuleChanges::moduleNames);
        Difference<ModuleExports.Export> exports = sketchy
                ? new Difference<>(List.of(), List.of())
                : comparison.compare(Part.EXPORTS, ModuleExports::exports);
        Difference<ModuleExports.Read> reads = comparison.compare(Part.READS, ModuleExports::reads);
        return new ModuleChanges(modules, exports, reads, List.copyOf(comparison.omissions));
    }

    private static List<String> moduleNames(ModuleExports graph) {
        return graph.modules().stream().map(ModuleExports.JavaModule::name).toList();
    }

    private record Comparison(Recording baseline, Recording current, List<Omission> omissions) {
        <T> Difference<T> compare(Part part, Function<ModuleExports, List<T>> items) {
            List<T> before = items.apply(ModuleGraph.of(baseline).recorded());
            List<T> after = items.apply(ModuleGraph.of(current).recorded());
            if (before.isEmpty() || after.isEmpty()) {
                Recording lacking = before.isEmpty() ? baseline : current;
                omissions.add(new Omission.NotRecorded(part, lacking.name()));
                return new Difference<>(List.of(), List.of());
            }
            return Difference.between(before, after);
        }
    }
}
