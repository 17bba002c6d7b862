package contrail.app.handover;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where the window of one user, settings folder and display listens.
 *
 * @param identity the settings folder and the display in full, since the socket's name holds only their hash
 */
public record Address(Path socket, String identity) {
    /** macOS allows 104 bytes, and the other systems 108. */
    private static final int LONGEST_PATH_BYTES = 100;

    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    /** Empty if there is no private folder with a short enough path. */
    public static Optional<Address> usual(Path settingsFolder) {
        List<Path> parents = Stream.of(
                        System.getenv("XDG_RUNTIME_DIR"),
                        System.getProperty("java.io.tmpdir"),
                        System.getenv("LOCALAPPDATA"),
                        "/tmp")
                .filter(Objects::nonNull)
                .map(Path::of)
                .filter(Path::isAbsolute)
                .toList();
        return below(parents, settingsFolder, Objects.requireNonNullElse(System.getenv("DISPLAY"), ""));
    }

    /** Takes the first of the parents that will do, and makes the user's folder in it. */
    static Optional<Address> below(List<Path> parents, Path settingsFolder, String display) {
        // ":0" and ":0.0" are the same screen.
        String screen = display.endsWith(".0") ? display.substring(0, display.length() - 2) : display;
        String identity = settingsFolder.toAbsolutePath().normalize() + "\n" + screen;
        for (Path parent : parents) {
            Path folder = parent.resolve("contrail." + hash(System.getProperty("user.name")));
            Path socket = folder.resolve(hash(identity));
            if (socket.toString().getBytes(UTF_8).length <= LONGEST_PATH_BYTES && makePrivate(folder)) {
                return Optional.of(new Address(socket, identity));
            }
        }
        return Optional.empty();
    }

    /** Whoever has locked this file owns the socket. The system releases the lock of a process that dies. */
    Path lockFile() {
        return socket.resolveSibling(socket.getFileName() + ".lock");
    }

    private static String hash(String text) {
        return Integer.toHexString(text.hashCode());
    }

    private static boolean makePrivate(Path folder) {
        try {
            if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                // On Windows the parent lies in the user's profile, whose access rules the folder inherits.
                Files.createDirectories(folder);
                return true;
            }
            createIfMissing(folder);
            PosixFileAttributes found =
                    Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return found.isDirectory() && found.permissions().equals(OWNER_ONLY) && isMine(folder, found);
        } catch (IOException e) {
            return false;
        }
    }

    private static void createIfMissing(Path folder) throws IOException {
        try {
            Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        } catch (FileAlreadyExistsException e) {
            // The caller checks whose it is.
        }
    }

    /** Only root can write to another user's private folder, so only root needs to ask for the owner. */
    private static boolean isMine(Path folder, PosixFileAttributes found) {
        boolean isRoot = System.getProperty("user.name").equals("root");
        return isRoot ? found.owner().getName().equals("root") : Files.isWritable(folder);
    }
}
