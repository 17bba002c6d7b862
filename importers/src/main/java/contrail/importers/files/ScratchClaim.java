package contrail.importers.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Marks a temporary folder as Contrail's, and as in use. The mark is a file that stays locked. The system lifts a lock
 * however its process ends, so a mark that can be locked belongs to a Contrail that was killed.
 */
public final class ScratchClaim {
    private static final String MARK_NAME = ".claim";

    /** The mark gets its text only once it is locked, so a folder that is just being made never looks abandoned. */
    private static final String MARK_TEXT = "A temporary folder of Contrail, in use while this file is locked.\n";

    /** The names of this process's folders. To open and close one of their marks again would lift its lock. */
    private static final Set<String> OWN = new HashSet<>();

    private final Path folder;
    private final FileChannel mark;

    private ScratchClaim(Path folder, FileChannel mark) {
        this.folder = folder;
        this.mark = mark;
    }

    static synchronized ScratchClaim ofNewFolder() throws IOException {
        Path folder = Files.createTempDirectory(Scratch.parent(), Scratch.PREFIX);
        FileChannel mark = null;
        try {
            mark = FileChannel.open(folder.resolve(MARK_NAME), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            if (lock(mark)) {
                mark.write(StandardCharsets.UTF_8.encode(MARK_TEXT));
            }
        } catch (IOException e) {
            IOUtils.closeQuietly(mark);
            Files.deleteIfExists(folder.resolve(MARK_NAME));
            Files.delete(folder);
            throw e;
        }
        OWN.add(Unpacker.nameOf(folder));
        return new ScratchClaim(folder, mark);
    }

    /** On a file system without locks, the folder works but stays unmarked. */
    private static boolean lock(FileChannel mark) {
        try {
            return mark.lock().isValid();
        } catch (IOException e) {
            return false;
        }
    }

    Path folder() {
        return folder;
    }

    /** The mark goes last, so that a removal that is cut short is taken up again. */
    void removeFolder() {
        Path markFile = folder.resolve(MARK_NAME);
        try (Stream<Path> entries = Files.walk(folder)) {
            // The walk follows no link, and the reverse order puts a folder after its content.
            for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
                if (!entry.equals(markFile) && !entry.equals(folder)) {
                    Files.deleteIfExists(entry);
                }
            }
            mark.close();
            Files.deleteIfExists(markFile);
            Files.deleteIfExists(folder);
        } catch (IOException | UncheckedIOException e) {
            // What is left keeps its mark, so a later start tries again.
            IOUtils.closeQuietly(mark);
        }
        forget(folder);
    }

    private static synchronized void forget(Path folder) {
        OWN.remove(Unpacker.nameOf(folder));
    }

    /** Removes the folders that killed Contrails of this user have left. What cannot be examined stays. */
    public static synchronized void removeAbandoned() {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Scratch.parent(), ScratchClaim::isCandidate)) {
            entries.forEach(ScratchClaim::removeIfAbandoned);
        } catch (IOException | DirectoryIteratorException e) {
            // A temporary folder that cannot be used is reported when it is needed.
        }
    }

    private static boolean isCandidate(Path entry) {
        String name = String.valueOf(entry.getFileName());
        return name.startsWith(Scratch.PREFIX)
                && !OWN.contains(name)
                && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                && Files.isRegularFile(entry.resolve(MARK_NAME), LinkOption.NOFOLLOW_LINKS);
    }

    private static void removeIfAbandoned(Path folder) {
        try {
            if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(thisUser())) {
                return;
            }
            try (FileChannel mark =
                    FileChannel.open(folder.resolve(MARK_NAME), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                if (mark.tryLock() != null && hasMarkText(mark)) {
                    new ScratchClaim(folder, mark).removeFolder();
                }
            }
        } catch (IOException e) {
            // Another start may be removing it at this moment.
        }
    }

    private static boolean hasMarkText(FileChannel mark) throws IOException {
        ByteBuffer text = ByteBuffer.allocate(MARK_TEXT.length() + 1);
        mark.read(text);
        return text.flip().equals(StandardCharsets.UTF_8.encode(MARK_TEXT));
    }

    /** In a container the user may have no name, so a new file is asked for its owner. */
    private static UserPrincipal thisUser() throws IOException {
        Path file = Files.createTempFile(Scratch.parent(), Scratch.PREFIX, null);
        try {
            return Files.getOwner(file);
        } finally {
            Files.delete(file);
        }
    }
}
