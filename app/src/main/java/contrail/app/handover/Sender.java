package contrail.app.handover;

import contrail.app.files.TemporaryInputs;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Offers files to the running window. */
public final class Sender {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final long RETRY_MILLIS = 20;

    private Sender() {}

    /**
     * Whether another process can open them. It cannot read what was piped in, which goes when this process ends.
     */
    public static boolean canSend(List<Path> files) {
        for (Path file : files) {
            Path absolute = file.toAbsolutePath().normalize();
            boolean isDescriptor = absolute.startsWith("/dev/fd")
                    || absolute.startsWith("/dev/stdin")
                    || absolute.startsWith("/proc/self");
            boolean isPipe = Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
            if (isDescriptor || isPipe || TemporaryInputs.contains(file)) {
                return false;
            }
        }
        return !files.isEmpty();
    }

    /** Returns whether the window has taken them. It returns false after two seconds without an answer. */
    public static boolean send(Address address, List<Path> files) {
        return send(address, files, PATIENCE);
    }

    static boolean send(Address address, List<Path> files, Duration patience) {
        FutureTask<SocketChannel> offering = new FutureTask<>(() -> offer(address, files));
        Thread.ofPlatform().name("contrail-handover").daemon().start(offering);
        try (SocketChannel channel = offering.get(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            new Exchange(channel).confirm();
            return true;
        } catch (IOException | ExecutionException | TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            // The interrupt closes a channel that is still waiting.
            offering.cancel(true);
        }
    }

    /** Returns the channel once the window is ready. */
    private static SocketChannel offer(Address address, List<Path> files) throws IOException, InterruptedException {
        SocketChannel channel = connect(address);
        try {
            if (!new Exchange(channel).offer(address, files)) {
                throw new IOException("The window declined");
            }
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Of two starts at once, the one that got the lock may not be listening yet. */
    private static SocketChannel connect(Address address) throws InterruptedException {
        while (true) {
            try {
                return SocketChannel.open(UnixDomainSocketAddress.of(address.socket()));
            } catch (IOException e) {
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }
}
