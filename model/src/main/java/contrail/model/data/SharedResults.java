package contrail.model.data;

import contrail.model.Cancellation;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Results that are computed once. A thread that asks while another computes waits for that thread's result. */
public final class SharedResults {
    private final Map<Object, FutureTask<Object>> tasks = new ConcurrentHashMap<>();

    /** Each key always goes with a computation of one type. */
    @SuppressWarnings("unchecked")
    public <T> T get(Object key, Supplier<T> computation) {
        while (true) {
            FutureTask<Object> task = tasks.computeIfAbsent(key, _ -> new FutureTask<>(computation::get));
            task.run();
            try {
                return (T) task.get();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } catch (ExecutionException e) {
                tasks.remove(key, task);
                if (e.getCause() instanceof Error error) {
                    throw error;
                } else if (!(e.getCause() instanceof CancellationException)) {
                    throw new IllegalStateException("Could not compute " + key, e);
                }
                // The thread that was computing it was cancelled. Unless that is this one, start again here.
                Cancellation.check();
            }
        }
    }
}
