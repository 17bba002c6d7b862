package contrail.model.modules;

import contrail.model.Recording;
import contrail.model.facts.ModuleExports;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What differs from a baseline. A kind of edge that either side does not record is left out, and named in the notes.
 */
public record ModuleChanges(
        Difference<String> modules,
        Difference<ModuleExports.Export> exports,
        Difference<ModuleExports.Read> reads,
        List<String> notes) {
    public record Difference<T>(List<T> added, List<T> removed) {
        static <T> Difference<T> between(List<T> before, List<T> after) {
            return new Difference<>(without(after, before), without(before, after));
        }

        private static <T> List<T> without(List<T> items, List<T> others) {
            return items.stream()
                    .filter(Predicate.not(new HashSet<>(others)::contains))
                    .toList();
        }
    }

    public static ModuleChanges between(Recording baseline, Recording current) {
        List<String> notes = new ArrayList<>();
        boolean qualifiedOnly = baseline.facts().modules().qualifiedOnly()
                || current.facts().modules().qualifiedOnly();
        if (qualifiedOnly) {
            notes.add("Only qualified exports are compared, because one of the VMs records no others.");
        }
        return new ModuleChanges(
                compare(
                        "Modules",
                        baseline,
                        current,
                        graph -> graph.modules().stream()
                                .map(ModuleExports.JavaModule::name)
                                .toList(),
                        notes),
                compare(
                        "Exports",
                        baseline,
                        current,
                        graph -> graph.exports().stream()
                                .filter(export -> !qualifiedOnly || export.target() != null)
                                .toList(),
                        notes),
                compare("Reads", baseline, current, ModuleExports::reads, notes),
                notes);
    }

    private static <T> Difference<T> compare(
            String what,
            Recording baseline,
            Recording current,
            Function<ModuleExports, List<T>> items,
            List<String> notes) {
        List<T> before = items.apply(baseline.facts().modules());
        List<T> after = items.apply(current.facts().modules());
        if (before.isEmpty() || after.isEmpty()) {
            notes.add(what + " are not compared: they are not recorded in "
                    + (before.isEmpty() ? baseline : current).name() + ".");
            return new Difference<>(List.of(), List.of());
        }
        return Difference.between(before, after);
    }
}
