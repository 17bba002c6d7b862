package contrail.model.topics.memory;

import static java.util.Objects.requireNonNull;

import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.table.Column;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import contrail.model.topics.readings.JvmSeries;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What the process's memory went to at the end of a scope. The parts add up to the resident size, or to more where the JVM has not touched all that it took.
 *
 * @param residentBytes {@code Column.ABSENT} if it is not recorded
 * @param limitBytes the container's; 0 if there is none or it is not recorded
 */
public record Budget(List<Part> parts, long residentBytes, long limitBytes) {
    static final String HEAP = "Heap";
    static final String REST = "Not explained";

    /** A part with its size at the start of the scope and at its end. */
    public record Part(String name, long firstBytes, long bytes) {
        public long addedBytes() {
            return bytes - firstBytes;
        }
    }

    public static Budget of(Scope scope) {
        MemorySeries series = MemorySeries.of(scope.recording());
        List<Part> parts = new ArrayList<>();
        part(HEAP, series.size(MemoryReadings.Kind.HEAP_COMMITTED), scope).ifPresent(parts::add);
        List<String> categories = scope.facts().all(MemoryReadings.class).stream()
                .filter(one -> one.kind() == MemoryReadings.Kind.PART)
                .map(MemoryReadings::name)
                .toList();
        // The JVM's own categories have the metaspace, the code and the direct buffers in them.
        List<String> names = categories.isEmpty()
                ? List.of(MemoryReadings.Kind.METASPACE.label(), MemoryReadings.Kind.DIRECT.label())
                : categories;
        names.stream()
                .filter(series.sizes()::containsKey)
                .forEach(name -> part(name, requireNonNull(series.sizes().get(name)), scope)
                        .ifPresent(parts::add));
        if (categories.isEmpty()) {
            part("Code", JvmSeries.of(scope.recording()).codeCacheBytes(), scope)
                    .ifPresent(parts::add);
        }
        Optional<Part> resident = part("", series.size(MemoryReadings.Kind.RESIDENT), scope);
        resident.map(all -> new Part(
                        REST,
                        Math.max(
                                0,
                                all.firstBytes
                                        - parts.stream()
                                                .mapToLong(Part::firstBytes)
                                                .sum()),
                        Math.max(
                                0,
                                all.bytes
                                        - parts.stream().mapToLong(Part::bytes).sum())))
                .ifPresent(parts::add);
        parts.removeIf(part -> part.bytes == 0 && part.firstBytes == 0);
        parts.sort(Comparator.comparingLong(Part::bytes).reversed());
        return new Budget(parts, resident.map(Part::bytes).orElse(Column.ABSENT), (long)
                JvmDetails.of(scope.facts()).limit(JvmDetails.Detail.CONTAINER_MEMORY));
    }

    /** A size holds until its next reading. */
    private static Optional<Part> part(String name, TimeSeries series, Scope scope) {
        int last = series.firstAt(scope.range().endNanos() + 1) - 1;
        int first = Math.min(last, series.firstAt(scope.range().startNanos()));
        return last < 0
                ? Optional.empty()
                : Optional.of(new Part(name, (long) series.value(first), (long) series.value(last)));
    }

    long outsideHeapBytes() {
        return parts.stream()
                .filter(part -> !part.name.equals(HEAP))
                .mapToLong(Part::bytes)
                .sum();
    }

    public Listing<Part> listing() {
        return Listing.of("budget", "Where the memory is", parts, part -> Key.named(part.name))
                .with("name", "Part", ValueType.TEXT, Part::name)
                .with("bytes", "At the end", ValueType.BYTES, Part::bytes)
                .with("addedBytes", "Added", ValueType.BYTES, Part::addedBytes)
                .with(
                        "shareOfResident",
                        "Of the resident size",
                        ValueType.FRACTION,
                        part -> residentBytes > 0 ? part.bytes / (double) residentBytes : Double.NaN)
                .with(
                        "shareOfLimit",
                        "Of the container's limit",
                        ValueType.FRACTION,
                        part -> limitBytes > 0 ? part.bytes / (double) limitBytes : Double.NaN);
    }
}
