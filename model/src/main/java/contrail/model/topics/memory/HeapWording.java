package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** Sums the heap and its collections up. */
public final class HeapWording {
    private HeapWording() {}

    /** Empty if neither collections nor the heap's size are recorded. */
    public static String headline(Scope scope) {
        List<String> sentences = new ArrayList<>();
        if (scope.facts().coverage(Topic.COLLECTIONS).recorded()) {
            sentences.add(collections(scope));
        }
        allocationStalls(scope).ifPresent(sentences::add);
        long peak = MemorySeries.of(scope.recording()).peakBytes(MemoryReadings.Kind.HEAP_USED, scope.range());
        if (peak != Column.ABSENT) {
            sentences.add("The heap in use reached " + ofLimit(peak, scope.facts()) + ".");
        }
        return String.join(" ", sentences);
    }

    /** As in "150 MiB of 160 MiB", or without the limit if that is not recorded. */
    public static String ofLimit(long bytes, Facts facts) {
        HeapLimit limit = HeapLimit.of(facts);
        return Units.bytes(bytes) + (limit.isKnown() ? " of " + Units.bytes(limit.maxBytes()) : "");
    }

    private static Optional<String> allocationStalls(Scope scope) {
        LongSummaryStatistics nanos = new LongSummaryStatistics();
        Scope everyone = scope.with(ThreadFilter.ALL);
        for (Waits waits : scope.facts().waits()) {
            if (waits.kind() == Waits.Kind.ALLOCATION) {
                everyone.forEachRow(waits.table(), row -> nanos.accept(scope.clippedNanos(waits.table(), row)));
            }
        }
        return nanos.getSum() == 0
                ? Optional.empty()
                : Optional.of("Threads waited " + Units.duration(nanos.getSum()) + " for free heap.");
    }

    private static String collections(Scope scope) {
        long count = CauseTotal.in(scope).stream().mapToLong(CauseTotal::count).sum();
        PauseTotal pauses = PauseTotal.in(scope);
        if (count == 0) {
            return "No collection in this time.";
        } else if (pauses.count() == 0) {
            return Units.count(count, "collection") + ".";
        }
        return Units.count(count, "collection") + " stopped every thread for " + Units.duration(pauses.nanos()) + ", "
                + Units.percent(pauses.shareOf(scope.loggedRange())) + " of the time; the longest pause took "
                + Units.duration(pauses.longestNanos()) + ".";
    }

    /** Empty without samples. */
    public static String allocated(Scope scope) {
        Allocations allocations = Allocations.of(scope);
        long samples = allocations.byThread().stream()
                .mapToLong(Allocations.Share::samples)
                .sum();
        if (samples == 0) {
            return "";
        }
        long nanos = scope.recordedRange().lengthNanos();
        String rate =
                nanos == 0 ? "" : ", " + Units.bytes(Math.round(allocations.totalBytes() * 1e9 / nanos)) + " a second";
        return "About " + Units.bytes(allocations.totalBytes()) + " allocated" + rate + ", estimated from "
                + Units.count(samples, "sample") + ".";
    }
}
