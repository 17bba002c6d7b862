package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.data.text.Units;

/** Puts a scope's allocation into a sentence. */
public final class AllocationWording {
    private AllocationWording() {}

    /** Empty without samples. */
    public static String summary(Scope scope) {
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
