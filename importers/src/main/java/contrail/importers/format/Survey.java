package contrail.importers.format;

import contrail.importers.files.Input;
import contrail.model.data.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * A format's look through a whole file. Any text may hide a trace, a GC log or a dump, so every format has to read a
 * log to its end. The surveys of several formats and files do that at the same time.
 */
public final class Survey<T> {
    /** Must leave the load as it is, because an earlier format may yet take the file. */
    public interface Reading<T> {
        T read(Input input) throws IOException;
    }

    private final Reading<T> reading;
    private final Map<Input, Future<T>> started = new HashMap<>();

    public Survey(Reading<T> reading) {
        this.reading = reading;
    }

    public void start(Input input, ExecutorService threads) {
        started.computeIfAbsent(input, _ -> threads.submit(() -> readUnchecked(input)));
    }

    /** Waits for the result if the survey was started, and otherwise reads the file now. */
    public T of(Input input) throws IOException {
        Future<T> result = started.remove(input);
        try {
            return result == null ? reading.read(input) : Parallel.await(result);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    public void cancel(Input input) {
        Future<T> result = started.remove(input);
        if (result != null) {
            result.cancel(true);
        }
    }

    private T readUnchecked(Input input) {
        try {
            return reading.read(input);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
