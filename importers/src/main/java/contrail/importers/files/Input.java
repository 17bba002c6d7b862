package contrail.importers.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * One unpacked file, which may be a temporary copy that lives only as long as the load.
 *
 * @param name the name of the user's file; for one of several entries of an archive, "bundle.zip!/entry.jfr"
 * @param origin the user's file
 * @param content the plain bytes
 * @param asked whether the user named this very file, so that it is a problem if it is no recording
 */
public record Input(String name, Path origin, Path content, long size, Instant modified, boolean asked) {
    /** The {@linkplain #magic magic} of a flight recording: "FLR" and a zero byte. */
    public static final String JFR_MAGIC = "464c5200";

    private static final int ENDS_BYTES = 128;
    private static final Pattern JAVACORE_END = Pattern.compile("\\nNULL +-+ END OF DUMP -+\\s*$");

    /** A file as it lies on the disk. */
    public static Input of(Path path, BasicFileAttributes file, boolean asked) {
        return new Input(
                Unpacker.nameOf(path),
                path,
                path,
                file.size(),
                file.lastModifiedTime().toInstant(),
                asked);
    }

    /** Returns the first four bytes in hexadecimal, or as many as there are. */
    public String magic() throws IOException {
        try (InputStream in = Files.newInputStream(content)) {
            return HexFormat.of().formatHex(in.readNBytes(4));
        }
    }

    /** Whether the file is a javacore from its first line to its last, so that nothing else need be looked for in it. */
    public boolean isBareJavacore() throws IOException {
        try (InputStream in = Files.newInputStream(content)) {
            String head = new String(in.readNBytes(ENDS_BYTES), StandardCharsets.ISO_8859_1);
            if (!head.startsWith("0SECTION ") || size < 2 * ENDS_BYTES) {
                return false;
            }
            in.skipNBytes(size - 2 * ENDS_BYTES);
            String tail = new String(in.readNBytes(ENDS_BYTES), StandardCharsets.ISO_8859_1);
            return JAVACORE_END.matcher(tail).find();
        }
    }

    /** The same file, with its plain bytes in another place. */
    public Input withContent(Path copy) throws IOException {
        return new Input(name, origin, copy, Files.size(copy), modified, asked);
    }

    public Input named(String newName, boolean isAsked) {
        return new Input(newName, origin, content, size, modified, isAsked);
    }
}
