package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.facts.ClassHistogram;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One class in the first and the last class histogram of a scope. */
public record GrownClass(String name, ClassHistogram.Size first, ClassHistogram.Size last) {
    /** Those that grew most come first. */
    public static List<GrownClass> in(Scope scope) {
        List<ClassHistogram> all = histograms(scope);
        if (all.isEmpty()) {
            return List.of();
        }
        return Stream.of(all.getFirst(), all.getLast())
                .flatMap(one -> one.byClass().keySet().stream())
                .distinct()
                .map(name -> new GrownClass(
                        name,
                        all.getFirst().byClass().getOrDefault(name, ClassHistogram.Size.NONE),
                        all.getLast().byClass().getOrDefault(name, ClassHistogram.Size.NONE)))
                .sorted(Comparator.comparingLong(GrownClass::addedBytes)
                        .thenComparingLong(one -> one.last.bytes())
                        .reversed())
                .toList();
    }

    static List<ClassHistogram> histograms(Scope scope) {
        return scope.facts().all(ClassHistogram.class).stream()
                .filter(one -> scope.range().contains(one.timeNanos()))
                .toList();
    }

    public long addedBytes() {
        return last.bytes() - first.bytes();
    }

    public long addedInstances() {
        return last.instances() - first.instances();
    }

    public static Listing<GrownClass> listing(Scope scope) {
        return Listing.of("histogram", "Classes in the histograms", in(scope), one -> Key.named(one.name))
                .with("class", "Class", ValueType.TEXT, GrownClass::name)
                .with("addedBytes", "Added", ValueType.BYTES, GrownClass::addedBytes)
                .with("addedInstances", "Objects added", ValueType.COUNT, GrownClass::addedInstances)
                .with("bytes", "At the end", ValueType.BYTES, one -> one.last.bytes())
                .with("instances", "Objects", ValueType.COUNT, one -> one.last.instances());
    }
}
