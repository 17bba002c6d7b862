package contrail.app.investigation;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that a recording was read from.
 *
 * @param path relative to the investigation's folder, with forward slashes
 * @param bytes null for a folder
 * @param fingerprint a hash of the file's beginning and end; null for a folder
 */
public record StoredFile(
        String path, @Nullable Long bytes, @Nullable String fingerprint) {
    private static final int HASHED_BYTES = 64 * 1024;
    private static final int FINGERPRINT_BYTES = 8;

    public StoredFile {
        Required.value(path, "path");
    }

    /** The folder is a real path, without links. */
    static StoredFile of(Path file, Path folder) throws IOException {
        if (Files.isDirectory(file)) {
            return new StoredFile(pathFrom(folder, file.toRealPath()), null, null);
        }
        // A link to a recording is named as it is, since it may travel with the folder.
        Path real =
                requireNonNull(file.toAbsolutePath().getParent()).toRealPath().resolve(file.getFileName());
        return new StoredFile(pathFrom(folder, real), Files.size(file), fingerprintOf(file));
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Whether the file seems to be the one that was saved. */
    boolean matches(Path file) {
        if (bytes == null) {
            return Files.isDirectory(file);
        }
        try {
            return Files.size(file) == bytes && (fingerprint == null || fingerprint.equals(fingerprintOf(file)));
        } catch (IOException e) {
            return false;
        }
    }

    /** No relative path leads to another drive. */
    private static String pathFrom(Path folder, Path file) {
        Path path = Objects.equals(folder.getRoot(), file.getRoot()) ? folder.relativize(file) : file;
        String text = path.toString().replace(File.separatorChar, '/');
        return text.isEmpty() ? "." : text;
    }

    private static String fingerprintOf(Path file) throws IOException {
        try (SeekableByteChannel channel = Files.newByteChannel(file);
                InputStream in = Channels.newInputStream(channel)) {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(in.readNBytes(HASHED_BYTES));
            channel.position(Math.max(channel.position(), channel.size() - HASHED_BYTES));
            digest.update(in.readNBytes(HASHED_BYTES));
            return HexFormat.of().formatHex(digest.digest(), 0, FINGERPRINT_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
