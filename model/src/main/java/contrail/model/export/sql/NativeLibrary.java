package contrail.model.export.sql;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Loads DuckDB's native library. The driver unpacks it into the temporary folder and would remove it only at an orderly
 * exit, so the copy is removed here as soon as it is loaded.
 */
public final class NativeLibrary {
    private static final Path MAPPED_FILES = Path.of("/proc/self/maps");

    private static boolean tried;
    private static @Nullable String failure;

    private NativeLibrary() {}

    /** Call this before any use of the driver. Only the first call does work. */
    public static synchronized void load() throws SQLException {
        if (!tried) {
            tried = true;
            delayExit();
            failure = unpackAndLoad(Path.of(System.getProperty("java.io.tmpdir")));
        }
        if (failure != null) {
            throw new SQLException(failure);
        }
    }

    /** An exit by a signal waits until the copy is gone. */
    private static void delayExit() {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(NativeLibrary::awaitLoading));
        } catch (IllegalStateException e) {
            throw new CancellationException("The program is ending");
        }
    }

    private static synchronized void awaitLoading() {
        // To have entered is enough.
    }

    /** Returns what went wrong, if anything did. */
    private static @Nullable String unpackAndLoad(Path folder) {
        Set<Path> before = copiesIn(folder);
        before.stream().filter(copy -> Files.exists(markOf(copy))).forEach(NativeLibrary::remove);
        try {
            Class.forName("org.duckdb.DuckDBNative");
            return null;
        } catch (ClassNotFoundException | LinkageError e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return "DuckDB's library could not be loaded from the temporary folder " + folder
                    + ", which needs 100 MB free and must allow programs to run."
                    + " Name another with JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=FOLDER. The system said: "
                    + cause.getMessage();
        } finally {
            Set<Path> added = copiesIn(folder);
            added.removeAll(before);
            // Another program may be unpacking its own copy at this moment.
            added.stream().filter(copy -> added.size() == 1 || isMapped(copy)).forEach(NativeLibrary::remove);
        }
    }

    private static Set<Path> copiesIn(Path folder) {
        Set<Path> copies = new HashSet<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "libduckdb_java*.so")) {
            entries.forEach(copies::add);
        } catch (IOException | DirectoryIteratorException e) {
            // If the folder is of no use, loading says so.
        }
        return copies;
    }

    private static boolean isMapped(Path copy) {
        try {
            return Files.readString(MAPPED_FILES, StandardCharsets.ISO_8859_1).contains("/" + copy.getFileName());
        } catch (IOException e) {
            return false;
        }
    }

    private static void remove(Path copy) {
        try {
            // Windows keeps a library that is loaded. The mark then lets the next run know the copy as ours.
            Files.write(markOf(copy), new byte[0]);
            Files.deleteIfExists(copy);
            Files.delete(markOf(copy));
        } catch (IOException e) {
            // It is still in use, and a later run removes it.
        }
    }

    private static Path markOf(Path copy) {
        return copy.resolveSibling(copy.getFileName() + ".contrail");
    }
}
