package contrail.model.export.fleet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Changes to folders that another process may be making at the same moment. */
public final class Folders {
    private Folders() {}

    /** Forces a file to disk. Otherwise a power cut after its rename may leave it empty. */
    public static void force(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    /** Renames a folder in one step. Returns false if the name is taken by a folder with something in it. */
    static boolean moveIfAbsent(Path from, Path to) throws IOException {
        Files.createDirectories(requireNonNull(to.getParent()));
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (FileSystemException e) {
            if (DataSet.entries(to).isEmpty()) {
                throw e;
            }
            return false;
        }
    }

    /** Puts a file in its place in one step, over any that is there. */
    static void replace(Path from, Path to) throws IOException {
        force(from);
        Files.createDirectories(requireNonNull(to.getParent()));
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Follows no link. */
    static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : DataSet.entries(path)) {
                delete(entry);
            }
        }
        Files.deleteIfExists(path);
    }
}
