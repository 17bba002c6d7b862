package contrail.importers.live;

import contrail.importers.files.Scratch;
import contrail.importers.jfr.ChunkHeader;
import contrail.model.Cancellation;
import contrail.model.data.EpochNanos;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The local folder of a watch: chunks whose names sort by time, the last of which grows, and thread dumps. A file gets
 * its name only once it can be read. The oldest files go when the folder passes its limits.
 */
final class ChunkFolder implements AutoCloseable {
    private static final int MOST_WAITING_DUMPS = 10;

    /** A file of the folder, with the time at which its content ends on the JVM's clock. */
    record Entry(Path file, long endNanos, long bytes, boolean isDump) {}

    /** The texts of one moment's dumps. */
    private record Dumps(List<Path> texts, Instant time) {
        void delete() throws IOException {
            for (Path text : texts) {
                Files.delete(text);
            }
        }
    }

    /** A chunk that is being written. */
    final class Growing {
        private final Path name;
        private Path file;
        private long size = ChunkHeader.BYTES;

        private Growing(Path name, Path draft) {
            this.name = name;
            file = draft;
        }

        long size() {
            return size;
        }

        /** Adds the bytes of the same chunk in another file, up to a position. */
        void append(FileChannel source, long end) throws IOException {
            try (FileChannel out = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                out.position(size);
                while (size < end) {
                    long copied = source.transferTo(size, end - size, out);
                    if (copied == 0) {
                        throw new EOFException("A chunk of the recording ends too early.");
                    }
                    size += copied;
                }
            }
        }

        void append(byte[] bytes) throws IOException {
            try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
                out.seek(size);
                out.write(bytes);
                size += bytes.length;
            }
        }

        /** Lets readers see what has been added. As in a repository, the state tells them when the header is changing. */
        void publish(ChunkHeader header) throws IOException {
            synchronized (ChunkFolder.this) {
                try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
                    out.seek(ChunkHeader.STATE_AT);
                    out.write(ChunkHeader.BEING_UPDATED);
                    out.seek(0);
                    out.write(header.withState(ChunkHeader.BEING_UPDATED).toArray());
                    out.seek(ChunkHeader.STATE_AT);
                    out.write(header.state());
                }
                if (!file.equals(name)) {
                    file = Files.move(file, name);
                }
                note(new Entry(name, header.endNanos(), size, false));
                setClock(header);
            }
        }
    }

    private final Scratch scratch = new Scratch();
    private final Path folder;
    private final Watch.Limits limits;
    private final Map<Path, Entry> entries = new LinkedHashMap<>();
    private final Deque<Dumps> waitingForClock = new ArrayDeque<>();
    private @Nullable ChunkHeader clock;
    private long earliestNanos = Long.MAX_VALUE;
    private int chunks;
    private boolean droppedAny;
    private boolean closed;
    private volatile long lastArrival = System.nanoTime();

    ChunkFolder(Watch.Limits limits) throws IOException {
        this.limits = limits;
        folder = Files.createDirectory(scratch.folder().resolve("live"));
    }

    Path path() {
        return folder;
    }

    /** A file outside the folder, to be written and then added. */
    Path draft() throws IOException {
        return scratch.newFile();
    }

    private synchronized Path nextChunkName() {
        return folder.resolve(String.format(Locale.ROOT, "chunk-%08d.jfr", chunks++));
    }

    Growing begin() throws IOException {
        return new Growing(nextChunkName(), draft());
    }

    /** Adds a finished recording. */
    synchronized void addRecording(Path draft, Instant end) throws IOException {
        ChunkHeader header;
        try (FileChannel file = FileChannel.open(draft)) {
            header = ChunkHeader.read(file, 0);
        }
        add(draft, nextChunkName(), end, false);
        setClock(header);
    }

    /** Takes over the drafts. They become a chunk, for which the JVM's clock must be known from one of its own. */
    synchronized void addDumps(List<Path> drafts, Instant time) throws IOException {
        if (waitingForClock.size() == MOST_WAITING_DUMPS) {
            waitingForClock.removeFirst().delete();
        }
        waitingForClock.add(new Dumps(drafts, time));
        if (clock != null) {
            setClock(clock);
        }
    }

    private void setClock(ChunkHeader latest) throws IOException {
        clock = latest;
        earliestNanos = Math.min(earliestNanos, latest.startNanos());
        while (!waitingForClock.isEmpty()) {
            Dumps dumps = waitingForClock.removeFirst();
            Path draft = draft();
            try (OutputStream out = Files.newOutputStream(draft)) {
                DumpChunk.write(dumps.texts(), EpochNanos.of(dumps.time()), latest, out);
            }
            add(draft, folder.resolve("dump-" + dumps.time().toEpochMilli() + ".jfr"), dumps.time(), true);
            dumps.delete();
        }
    }

    private void add(Path draft, Path name, Instant time, boolean isDump) throws IOException {
        Files.move(draft, name, StandardCopyOption.REPLACE_EXISTING);
        note(new Entry(name, EpochNanos.of(time), Files.size(name), isDump));
    }

    private void note(Entry entry) {
        entries.put(entry.file(), entry);
        if (!entry.isDump()) {
            lastArrival = System.nanoTime();
        }
        dropOldest(entry.endNanos() - limits.age().toNanos());
    }

    private void dropOldest(long oldestNanos) {
        long bytes = bytes();
        List<Entry> byAge = entries.values().stream()
                .sorted(Comparator.comparingLong(Entry::endNanos))
                .toList();
        Optional<Path> growing =
                byAge.stream().filter(entry -> !entry.isDump()).map(Entry::file).max(Comparator.naturalOrder());
        for (Entry entry : byAge) {
            boolean tooMuch = bytes > limits.bytes() || entry.endNanos() < oldestNanos;
            // A file that a reader holds open cannot be deleted on Windows, and is tried again the next time.
            if (tooMuch
                    && !growing.equals(Optional.of(entry.file()))
                    && entry.file().toFile().delete()) {
                entries.remove(entry.file());
                bytes -= entry.bytes();
                droppedAny = true;
            }
        }
    }

    synchronized long bytes() {
        return entries.values().stream().mapToLong(Entry::bytes).sum();
    }

    /** When the first chunk began; the largest number while there is none. */
    synchronized long earliestNanos() {
        return earliestNanos;
    }

    synchronized boolean hasDroppedAny() {
        return droppedAny;
    }

    synchronized boolean hasChunks() {
        return entries.values().stream().anyMatch(entry -> !entry.isDump());
    }

    /** Starting a recording can be slow, and that time is no silence. */
    void expectDataFromNow() {
        lastArrival = System.nanoTime();
    }

    Duration sinceLastChunkData() {
        return Duration.ofNanos(System.nanoTime() - lastArrival);
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            scratch.close();
        }
    }

    /**
     * Joins the chunks and dumps of a watch into one ordinary recording. Nothing is published or dropped meanwhile.
     */
    synchronized void saveTo(OutputStream out) throws IOException {
        Deque<Entry> dumps =
                entries.values().stream().filter(Entry::isDump).collect(Collectors.toCollection(ArrayDeque::new));
        List<Entry> chunks = entries.values().stream()
                .filter(entry -> !entry.isDump())
                .sorted(Comparator.comparing(Entry::file))
                .toList();
        if (chunks.isEmpty()) {
            throw new IOException("nothing has arrived from the JVM");
        }
        for (Entry chunk : chunks) {
            writeFinished(chunk, out);
            boolean isLast = chunk.equals(chunks.getLast());
            while (!dumps.isEmpty() && (isLast || dumps.getFirst().endNanos() <= chunk.endNanos())) {
                writeFinished(dumps.removeFirst(), out);
            }
        }
    }

    /** A chunk that still grows is whole up to its last flush, and only needs to be marked as finished. */
    private static void writeFinished(Entry chunk, OutputStream out) throws IOException {
        Cancellation.check();
        try (InputStream in = Files.newInputStream(chunk.file())) {
            ChunkHeader header = ChunkHeader.of(ByteBuffer.wrap(in.readNBytes(ChunkHeader.BYTES)), 0);
            out.write(header.withState(ChunkHeader.FINISHED).toArray());
            IOUtils.copyLarge(in, out, 0, chunk.bytes() - ChunkHeader.BYTES);
        }
    }
}
