package contrail.importers.files;

import contrail.model.data.Problem;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Tells Contrail's own faults from damage to a file, and reports them. */
public final class Faults {
    private static final System.Logger LOG = System.getLogger("contrail");

    private Faults() {}

    /**
     * Says whether Contrail's code is to blame for a failure. That holds for an unchecked exception that was thrown by
     * Contrail, or by a basic JDK class that Contrail called. One from inside a parser or a decompressor is damage.
     */
    public static boolean isOurs(Throwable failure) {
        if (failure instanceof IOException
                || failure instanceof UncheckedIOException
                || failure instanceof CancellationException) {
            return false;
        }
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (!"java.base".equals(frame.getModuleName())
                    && !frame.getClassName().startsWith("it.unimi.")) {
                return frame.getClassName().startsWith("contrail.");
            }
        }
        return false;
    }

    /**
     * Logs the failure with its stack trace, and returns the problem to show.
     *
     * @param loss a sentence that says what is missing as a result
     */
    public static Problem report(String source, String loss, Throwable failure) {
        LOG.log(System.Logger.Level.ERROR, "A fault while reading " + source + ". " + loss, failure);
        String kind = failure.getClass().getSimpleName();
        String message = "This is a fault in Contrail (" + kind + "), not damage to the file. " + loss;
        return new Problem(source, message, Problem.Cause.CONTRAIL);
    }

    /** Counts faults that may recur for each event, so that they are reported and logged only once. Not thread-safe. */
    public static final class Count {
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
}
