package contrail.app.sources;

import contrail.model.data.text.Units;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * A source file in a folder or an archive.
 *
 * @param container the folder or the archive
 * @param path inside the container, with slashes
 */
record SourceFile(Path container, String path, boolean isInArchive) {
    static final int MOST_BYTES = 4 << 20;

    String fileName() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The folder inside the container, with a slash at each end. */
    String folder() {
        return "/" + path.substring(0, path.lastIndexOf('/') + 1);
    }

    String location() {
        return isInArchive ? container + "!/" + path : container.resolve(path).toString();
    }

    /** Bytes that are not UTF-8 become replacement characters, which leaves the lines where they are. */
    String text() throws IOException {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    byte[] bytes() throws IOException {
        if (!isInArchive) {
            try (InputStream in = Files.newInputStream(container.resolve(path), LinkOption.NOFOLLOW_LINKS)) {
                return limited(in);
            }
        }
        try (ZipFile archive = new ZipFile(container.toFile())) {
            ZipEntry entry = archive.getEntry(path);
            if (entry == null) {
                throw new NoSuchFileException(path);
            }
            return limited(archive.getInputStream(entry));
        }
    }

    private static byte[] limited(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw new IOException("it is larger than " + Units.bytes(MOST_BYTES));
        }
        return bytes;
    }
}
