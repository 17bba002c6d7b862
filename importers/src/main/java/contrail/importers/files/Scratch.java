package contrail.importers.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A folder for temporary copies that only this user can read. It goes when closed, or else when the JVM ends. If that is
 * killed, a later one {@linkplain ScratchClaim#removeAbandoned removes it}.
 */
public final class Scratch implements AutoCloseable {
    static final String PREFIX = "contrail-";

    private final Thread onExit = new Thread(() -> {
        ExitDelay.awaitAll();
        remove();
    });
    private @Nullable ScratchClaim claim;
    private int files;

    /** Returns the folder that all such folders are made in. */
    static Path parent() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** The folder is made on first need. */
    public synchronized Path folder() throws TemporaryFolderException {
        if (claim == null) {
            try {
                claim = ScratchClaim.ofNewFolder();
            } catch (IOException e) {
                throw new TemporaryFolderException(e);
            }
            ExitDelay.unlessExiting(() -> Runtime.getRuntime().addShutdownHook(onExit));
        }
        return claim.folder();
    }

    /** A name that is not in use. */
    public synchronized Path newFile() throws TemporaryFolderException {
        return folder().resolve(Integer.toString(files++));
    }

    /** Copies the bytes to a file of this name. */
    public Path copy(String name, InputStream bytes) throws IOException {
        Path file = folder().resolve(name);
        try (OutputStream out = write(file)) {
            bytes.transferTo(out);
        }
        return file;
    }

    /** Opens a file of the folder for writing. Every failure of the stream is a {@link TemporaryFolderException}. */
    public static OutputStream write(Path file) throws TemporaryFolderException {
        try {
            return new ProxyOutputStream(Files.newOutputStream(file)) {
                @Override
                protected void handleIOException(IOException failure) throws IOException {
                    throw new TemporaryFolderException(failure);
                }
            };
        } catch (IOException e) {
            throw new TemporaryFolderException(e);
        }
    }

    @Override
    public void close() {
        remove();
        ExitDelay.unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(onExit));
    }

    private synchronized void remove() {
        if (claim != null) {
            claim.removeFolder();
        }
    }
}
