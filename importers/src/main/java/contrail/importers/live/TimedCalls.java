package contrail.importers.live;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/**
 * Makes calls to a JVM one after the other, and gives up on one that takes too long. Neither an attach nor RMI can be
 * interrupted, so they run on a thread of their own, which a frozen JVM may hold until it thaws.
 */
final class TimedCalls implements AutoCloseable {
    static final Duration USUAL = Duration.ofSeconds(10);

    /** For calls that load the recorder or walk the heap. It leaves time to renew a recording. */
    static final Duration SLOW = Duration.ofSeconds(25);

    /** For copying a whole recording. */
    static final Duration LONG = Duration.ofMinutes(5);

    private static final long CHECK_MILLIS = 500;

    /** The JVM did not answer in time. It may still do what it was asked. */
    static final class NoAnswer extends IOException {
        private static final long serialVersionUID = 1;

        NoAnswer(String message) {
            super(message);
        }
    }

    private final String name;
    private final BooleanSupplier frozen;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().name("contrail-jvm-calls").factory());

    TimedCalls(String name, BooleanSupplier frozen) {
        this.name = name;
        this.frozen = frozen;
    }

    <T> T call(Duration patience, Callable<T> call) throws IOException {
        Future<T> answer;
        try {
            answer = thread.submit(call);
        } catch (RejectedExecutionException e) {
            throw new IOException("The connection to " + name + " is closed.", e);
        }
        try {
            return await(answer, patience);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            throw ConnectionFailures.explain(name, requireNonNull(e.getCause()));
        } finally {
            answer.cancel(false);
        }
    }

    private <T> T await(Future<T> answer, Duration patience) throws InterruptedException, ExecutionException, NoAnswer {
        for (long waited = 0; waited < patience.toMillis(); waited += CHECK_MILLIS) {
            try {
                return answer.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (frozen.getAsBoolean()) {
                    throw new NoAnswer(name + " is frozen by a signal or a debugger.");
                }
            }
        }
        throw new NoAnswer(name + " has not answered for " + patience.toSeconds()
                + " s. It may be frozen, in a long pause, or out of reach.");
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
