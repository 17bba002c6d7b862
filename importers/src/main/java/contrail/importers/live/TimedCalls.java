package contrail.importers.live;

import static java.util.Objects.requireNonNull;

import contrail.importers.files.Failures;
import contrail.model.data.text.Secrets;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.rmi.ConnectIOException;
import java.rmi.NotBoundException;
import java.security.cert.CertificateException;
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
import javax.management.InstanceNotFoundException;
import org.jspecify.annotations.Nullable;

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
            throw explain(requireNonNull(e.getCause()));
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

    /** Puts the failures of attaching, RMI and TLS into words. */
    private IOException explain(Throwable failure) {
        if (failure.getClass() == IOException.class
                && String.valueOf(failure.getMessage()).contains(name)) {
            return (IOException) failure;
        }
        String reason = "";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String known = known(cause);
            if (known != null) {
                return new IOException(name + " " + known, failure);
            }
            reason = Failures.describe(cause);
        }
        return new IOException("The connection to " + name + " failed: " + Secrets.mask(reason) + ".", failure);
    }

    private static @Nullable String known(Throwable cause) {
        return switch (cause) {
            case SecurityException _
            when String.valueOf(cause.getMessage()).contains("Access denied") ->
                "does not let this user record. It needs the right readwrite.";
            case SecurityException _ -> "did not accept the user and password.";
            case UnknownHostException _ -> "cannot be reached: the host " + cause.getMessage() + " is unknown.";
            case ConnectException _ ->
                "cannot be reached: nothing listens there, or at the address that its java.rmi.server.hostname gives.";
            case CertificateException _
            when String.valueOf(cause.getMessage()).matches("No (subject alternative|name matching).*") ->
                "has a certificate for another host: " + Failures.describe(cause);
            case CertificateException _ -> "has a certificate that is not trusted. Name the certificate to trust.";
            case EOFException _ -> "closed the connection. It has ended, is not a JMX server, or needs TLS.";
            case NotBoundException _ -> "is an RMI registry without a JMX server.";
            case InstanceNotFoundException _ -> "has no flight recorder or diagnostic commands over JMX.";
            case ConnectIOException _ when cause.getCause() == null -> "is not a JMX server, or it needs TLS.";
            default -> null;
        };
    }
}
