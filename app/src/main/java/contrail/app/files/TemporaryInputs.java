package contrail.app.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps what was piped in or pasted as a file, so that it can be read like any other, and again. */
public final class TemporaryInputs {
    private static final Set<Path> KEPT = ConcurrentHashMap.newKeySet();

    private TemporaryInputs() {}

    /** Copies the bytes to a file of this name, which only this user can read and which goes when the JVM ends. */
    public static Path keep(String name, InputStream bytes) throws IOException {
        Path folder = Files.createTempDirectory("contrail-");
        folder.toFile().deleteOnExit();
        Path file = folder.resolve(name);
        file.toFile().deleteOnExit();
        KEPT.add(file);
        Files.copy(bytes, file);
        return file;
    }

    public static boolean contains(Path file) {
        return KEPT.contains(file);
    }
}
