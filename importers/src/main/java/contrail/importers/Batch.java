package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.jfr.Chunk;
import contrail.importers.jfr.ChunkHeader;
import contrail.model.export.fleet.Piece;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import org.apache.commons.io.IOUtils;

/** Files that are loaded together because they may be one recording. They can be read only while the batch is being visited. */
public final class Batch {
    private static final int HEAD_BYTES = 256;
    private static final String CHUNK = "chunk-";

    /** Where a piece lies. */
    private record Place(Piece piece, Path file, long offset) {}

    private final Path path;
    private final List<Input> inputs;
    private final Map<String, List<Place>> placesByHead = new TreeMap<>();

    private final Set<Long> skippedStarts = new HashSet<>();

    /** Reads every byte once, for the hashes. */
    Batch(Path path, List<Input> inputs) throws IOException {
        this.path = path;
        this.inputs = inputs;
        for (Input input : inputs) {
            List<Chunk> chunks = Chunk.in(input);
            for (Chunk chunk : chunks) {
                // Unlike the header, the bytes after it never change once written.
                long header = Math.min(ChunkHeader.BYTES, chunk.length());
                add(input.content(), chunk.offset() + header, chunk.length() - header, CHUNK + chunk.startNanos());
            }
            if (chunks.isEmpty()) {
                add(input.content(), 0, input.size(), "text");
            }
        }
    }

    /** The file, or the folder of several. */
    public Path path() {
        return path;
    }

    public List<Piece> pieces() {
        return placesByHead.values().stream()
                .flatMap(List::stream)
                .map(Place::piece)
                .distinct()
                .sorted(Comparator.comparing(Piece::hash))
                .toList();
    }

    /** A hash of the content. It does not depend on names, on compression, or on how chunks are spread over files. */
    public String content() {
        MessageDigest digest = newDigest();
        pieces().forEach(piece -> digest.update((piece.head() + piece.hash()).getBytes(StandardCharsets.UTF_8)));
        return text(digest);
    }

    /** Whether the batch has this piece, as it is or grown. */
    public boolean holds(Piece piece) throws IOException {
        for (Place place : placesByHead.getOrDefault(piece.head(), List.of())) {
            boolean isLonger = place.piece().length() > piece.length();
            if (place.piece().equals(piece)
                    || (isLonger
                            && hash(place.file(), place.offset(), piece.length())
                                    .equals(piece.hash()))) {
                return true;
            }
        }
        return false;
    }

    public static boolean isChunk(Piece piece) {
        return piece.head().startsWith(CHUNK);
    }

    /** Leaves out chunks that are stored already. They are no longer among the {@linkplain #pieces pieces}. */
    public void skip(Collection<Piece> chunks) {
        for (Piece chunk : chunks) {
            placesByHead.remove(chunk.head());
            skippedStarts.add(Long.parseLong(
                    chunk.head().substring(CHUNK.length(), chunk.head().lastIndexOf('-'))));
        }
    }

    public LoadResult load(DoubleConsumer progress) {
        return Importers.load(path, inputs, skippedStarts, progress);
    }

    private void add(Path file, long offset, long length, String kind) throws IOException {
        String head = kind + "-" + hash(file, offset, Math.min(HEAD_BYTES, length));
        Piece piece = new Piece(head, length, hash(file, offset, length));
        placesByHead.computeIfAbsent(head, _ -> new ArrayList<>()).add(new Place(piece, file, offset));
    }

    private static String hash(Path file, long offset, long length) throws IOException {
        MessageDigest digest = newDigest();

        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            IOUtils.copyLarge(in, new DigestOutputStream(OutputStream.nullOutputStream(), digest), 0, length);
        }
        return text(digest);
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    private static String text(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest(), 0, 16);
    }
}
