package contrail.importers.files;

import static java.util.Objects.requireNonNullElse;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.util.Native;
import contrail.model.Cancellation;
import contrail.model.data.Problem;
import contrail.model.data.text.Units;
import contrail.model.export.fleet.DataSet;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.tukaani.xz.XZInputStream;

/** Opens folders, archives and compressed files by their content. What precedes damage is kept. */
public final class Unpacker {
    private static final int DEEPEST_NESTING = 4;
    private static final int MOST_FILES = 20_000;
    private static final long MOST_UNPACKED_BYTES = 64L << 30;

    /** No recording or log compresses nearly this well, so past the allowance it marks a decompression bomb. */
    private static final int HIGHEST_RATIO = 500;

    private static final long ALLOWANCE_BYTES = 1L << 30;

    // The first bytes of each kind of container, in hexadecimal.
    private static final String GZIP = "1f8b";
    private static final String LZ4 = "04224d18";
    private static final String BZIP2_PATTERN = "425a683[1-9]";
    private static final String ZIP = "504b0304";
    private static final String XZ = "fd377a58";
    private static final String ZSTANDARD = "28b52ffd";
    private static final String SEVEN_ZIP = "377abcaf";
    private static final int TAR_HEADER_BYTES = 512;

    private final Scratch scratch;
    private final List<Problem> problems;
    private final List<Input> inputs = new ArrayList<>();
    private long bytesLeft;
    private int filesLeft = MOST_FILES;

    private Unpacker(Scratch scratch, List<Problem> problems) {
        this.scratch = scratch;
        this.problems = problems;
    }

    /** The plain files in or under a path. What cannot be read is added to the problems. */
    public static List<Input> unpack(Path path, Scratch scratch, List<Problem> problems) {
        Unpacker unpacker = new Unpacker(scratch, problems);
        try {
            unpacker.visit(path, true);
        } catch (LimitPassed e) {
            problems.add(new Problem(nameOf(path), "Not opened: " + e.getMessage() + "."));
            return List.of();
        }
        return unpacker.inputs;
    }

    public static String nameOf(Path path) {
        return requireNonNullElse(path.toAbsolutePath().normalize().getFileName(), path)
                .toString();
    }

    /** The entries of a folder by name, without the hidden ones. */
    public static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !nameOf(child).startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private void visit(Path path, boolean asked) {
        Cancellation.check();
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            bytesLeft = Math.min(MOST_UNPACKED_BYTES, ALLOWANCE_BYTES + file.size() * HIGHEST_RATIO);
            Input input = Input.of(path, file, asked);
            if (file.isRegularFile()) {
                open(input, 0);
            } else if (Files.isRegularFile(path.resolve("lib/modules"))
                    && Files.isRegularFile(path.resolve("release"))) {
                // Of a JDK, only its modules are of interest.
                Path image = path.resolve("lib/modules");
                inputs.add(new Input(input.name(), path, image, Files.size(image), input.modified(), asked));
            } else if (DataSet.isAt(path)) {
                if (asked) {
                    problems.add(new Problem(
                            nameOf(path), "This is a data set of Parquet files. Query it with contrail sql."));
                }
            } else if (file.isDirectory() && (asked || !Files.isSymbolicLink(path))) {
                count();
                children(path).forEach(child -> visit(child, false));
            } else if (asked) {
                // This is a pipe or a device. It can be read only once, so it is copied.
                bytesLeft = MOST_UNPACKED_BYTES;
                try (InputStream in = Files.newInputStream(path)) {
                    extract(in, input, 0);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            Cancellation.check();
            problems.add(new Problem(nameOf(path), "Cannot be read: " + Failures.describe(e) + "."));
        }
    }

    private void open(Input input, int depth) throws IOException {
        count();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(input.content()), 1 << 16)) {
            in.mark(TAR_HEADER_BYTES);
            byte[] head = in.readNBytes(TAR_HEADER_BYTES);
            in.reset();
            String magic = HexFormat.of().formatHex(head, 0, Math.min(4, head.length));
            if (magic.startsWith(GZIP)) {
                extract(new GZIPInputStream(in, 1 << 16), input, depth + 1);
            } else if (magic.equals(LZ4)) {
                extract(new LZ4FrameInputStream(in), input, depth + 1);
            } else if (magic.matches(BZIP2_PATTERN)) {
                extract(new CompressorStreamFactory(true).createCompressorInputStream("bzip2", in), input, depth + 1);
            } else if (magic.equals(XZ)) {
                extract(new XZInputStream(in), input, depth + 1);
            } else if (magic.equals(ZSTANDARD)) {
                loadZstandard();
                try (InputStream unpacked = new ZstdInputStream(in)) {
                    extract(unpacked, input, depth + 1);
                }
            } else if (magic.equals(SEVEN_ZIP)) {
                problems.add(new Problem(input.name(), "This is packed with 7-Zip. Unpack it first."));
            } else if (magic.equals(ZIP) && !input.name().matches("(?is).*\\.[jwe]ar")) {
                openArchive(new ZipArchiveInputStream(in, "UTF-8", true, true), input, depth);
            } else if (TarArchiveInputStream.matches(head, head.length)) {
                openArchive(new TarArchiveInputStream(in), input, depth);
            } else {
                inputs.add(input);
            }
        }
    }

    /** The library copies its native code to the temporary folder. */
    private static void loadZstandard() throws TemporaryFolderException {
        try {
            Native.load();
        } catch (LinkageError e) {
            throw new TemporaryFolderException(new IOException("the reader of Zstandard does not load from it", e));
        }
    }

    /** Reads from the front, so that an archive whose download broke off gives what it has. */
    private void openArchive(ArchiveInputStream<?> archive, Input input, int depth) throws TemporaryFolderException {
        int firstInput = inputs.size();
        int firstProblem = problems.size();
        int entries = 0;
        try {
            for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                if (!entry.isDirectory() && isContent(entry.getName())) {
                    entries++;
                    Input packed = new Input(
                            input.name() + "!/" + entry.getName(),
                            input.origin(),
                            input.content(),
                            0,
                            entry.getLastModifiedDate().toInstant(),
                            false);
                    extract(archive, packed, depth + 1);
                }
            }
        } catch (TemporaryFolderException e) {
            throw e;
        } catch (IOException e) {
            Cancellation.check();
            if (problems.size() == firstProblem) {
                problems.add(new Problem(
                        input.name(),
                        "The archive is cut short or damaged after " + Units.count(entries, "file") + ": "
                                + Failures.describe(e) + ". The rest is lost."));
            }
        }
        // An archive of a single file goes by its own name.
        if (entries == 1 && inputs.size() == firstInput + 1) {
            Input only = inputs.getLast();
            inputs.set(firstInput, only.named(input.name(), input.asked()));
        }
    }

    /** Leaves out the attribute files that macOS adds to archives. */
    private static boolean isContent(String entryName) {
        return !("/" + entryName).contains("/._");
    }

    private void extract(InputStream in, Input packed, int depth) throws IOException {
        if (depth > DEEPEST_NESTING) {
            throw new LimitPassed("archives are nested more than " + DEEPEST_NESTING + " deep");
        }
        Path copy = scratch.newFile();
        long size = 0;
        try (OutputStream out = Scratch.write(copy)) {
            byte[] buffer = new byte[1 << 16];
            for (int count = read(in, buffer, packed, size); count >= 0; count = read(in, buffer, packed, size)) {
                Cancellation.check();
                size += count;
                bytesLeft -= count;
                if (bytesLeft < 0) {
                    throw new LimitPassed("it unpacks to more than " + Units.bytes(MOST_UNPACKED_BYTES)
                            + ", or more than " + HIGHEST_RATIO + " times its size");
                }
                out.write(buffer, 0, count);
            }
        }
        open(packed.withContent(copy), depth);
    }

    private int read(InputStream in, byte[] buffer, Input packed, long soFar) {
        try {
            return in.read(buffer);
        } catch (IOException | RuntimeException e) {
            Cancellation.check();
            problems.add(new Problem(
                    packed.name(),
                    "Unpacking stopped after " + Units.count(soFar, "byte") + ": " + Failures.describe(e)
                            + ". The rest is lost."));
            return -1;
        }
    }

    private void count() {
        if (--filesLeft < 0) {
            throw new LimitPassed("it holds more than " + Units.count(MOST_FILES, "file"));
        }
    }

    private static final class LimitPassed extends RuntimeException {
        private static final long serialVersionUID = 1;

        LimitPassed(String message) {
            super(message);
        }
    }
}
