package contrail.app.handover;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Takes the files of later starts. Of the windows with one address, only the one that holds the lock listens. */
public final class Receiver implements AutoCloseable {
    /** The window, as the receiver's threads see it. */
    public interface Opener {
        /** Waits for the window's thread, and returns false if the window has been closed. */
        boolean isAlive() throws InterruptedException, ExecutionException;

        void open(List<Path> files);
    }

    private final Address address;
    private final FileChannel lockFile;
    private final CompletableFuture<Opener> window = new CompletableFuture<>();
    private @Nullable FileLock lock;
    private @Nullable ServerSocketChannel server;

    public Receiver(Address address) throws IOException {
        this.address = address;
        lockFile = FileChannel.open(address.lockFile(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Takes the address if no other process has it, and returns whether it did. */
    public boolean claim() throws IOException {
        lock = lockFile.tryLock();
        return lock != null;
    }

    /** Returns at once. If another window has the address, this one takes over when that one ends. */
    public void listen() {
        Thread.ofPlatform().name("contrail-handover").daemon().start(this::serve);
    }

    /** Files that came while the window was being made are opened now. */
    public void deliverTo(Opener opener) {
        window.complete(opener);
    }

    @Override
    public synchronized void close() {
        try (lockFile) {
            if (server != null) {
                server.close();
                Files.deleteIfExists(address.socket());
            }
        } catch (IOException e) {
            // The next window removes the socket.
        }
    }

    private void serve() {
        try {
            if (lock == null) {
                lock = lockFile.lock();
            }
            ServerSocketChannel listening = bind();
            while (true) {
                SocketChannel caller = listening.accept();
                Thread.ofPlatform().name("contrail-handover").daemon().start(() -> answer(caller));
            }
        } catch (IOException | UnsupportedOperationException e) {
            // It was closed, or cannot listen. Without the lock, later starts do not wait for an answer.
            close();
        }
    }

    private synchronized ServerSocketChannel bind() throws IOException {
        if (!lockFile.isOpen()) {
            throw new ClosedChannelException();
        }
        // A socket that is there was left by a process that died.
        Files.deleteIfExists(address.socket());
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        return server.bind(UnixDomainSocketAddress.of(address.socket()));
    }

    private void answer(SocketChannel caller) {
        try (caller) {
            Exchange exchange = new Exchange(caller);
            List<Path> files = exchange.readOffer(address);
            boolean isStarting = !window.isDone();
            if ((isStarting || window.get().isAlive()) && exchange.accept()) {
                window.get().open(files);
            }
        } catch (IOException | InvalidPathException | ExecutionException e) {
            // The sender opens a window of its own.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
