package contrail.model.data;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Does pieces of work at once that may wait for each other's shared results. */
public final class Parallel {
    private Parallel() {}

    /** The results are in the order of the items. Interrupting the caller cancels every piece. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        if (items.size() < 2) {
            return items.stream().map(work).toList();
        }
        // A piece that waits gives its processor to another.
        return map(items, work, Executors.newVirtualThreadPerTaskExecutor());
    }

    /** Likewise on these threads, which it shuts down. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work, ExecutorService threads) {
        try {
            List<Future<R>> futures = items.stream()
                    .map(item -> threads.submit(() -> work.apply(item)))
                    .toList();
            return futures.stream().map(Parallel::await).toList();
        } finally {
            threads.shutdownNow();
        }
    }

    /** Throws what the work threw. An interrupt cancels the caller. */
    public static <R> R await(Future<R> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case RuntimeException failure -> throw failure;
                case Error error -> throw error;
                case null, default -> throw new IllegalStateException(e);
            }
        }
    }
}
