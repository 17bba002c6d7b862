package contrail.importers.files;

import contrail.model.data.Problem;
import contrail.model.data.text.Units;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts faults that may recur for each event, so that they are reported and logged only once. Not thread-safe. */
public final class FaultCount {
    private @Nullable RuntimeException first;
    private long count;

    public void add(RuntimeException failure) {
        if (first == null) {
            first = failure;
        }
        count++;
    }

    /** Logs the first fault, if there was one. The unit is what each fault cost, such as "event". */
    public Optional<Problem> report(String source, String unit) {
        return Optional.ofNullable(first)
                .map(failure -> Faults.report(source, "Left out: " + Units.count(count, unit) + ".", failure));
    }
}
