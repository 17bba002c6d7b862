package contrail.importers.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A folder for temporary copies that only this user can read. It goes when closed, or else when the JVM ends. */
public final class Scratch implements AutoCloseable {
    private final Thread onExit = new Thread(this::remove);
    private @Nullable Path folder;
    private int files;

    /** A name that is not in use. The folder is made on first need. */
    public synchronized Path newFile() throws IOException {
        if (folder == null) {
            Runtime.getRuntime().addShutdownHook(onExit);
            folder = Files.createTempDirectory("contrail-");
        }
        return folder.resolve(Integer.toString(files++));
    }

    @Override
    public void close() {
        remove();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }

    private synchronized void remove() {
        if (folder != null) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
