package contrail.importers.live;

import contrail.importers.jfr.ChunkHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * A recording in an OpenJ9 JVM. Each {@code JFR.dump} appends to its file, so waits that span two dumps are kept.
 *
 * <p>The recording is given no duration. OpenJ9 never cancels that timer, so it would stop a later recording, and the JVM
 * aborts if the timer meets a {@code JFR.stop}. A guard process stops the recording if Contrail is killed.
 */
final class OpenJ9Feed implements Feed {
    private static final Pattern IN_PROGRESS = Pattern.compile("in progress \\[.*/(" + Link.OWN_PREFIX + "[^/]*)/");

    private final OpenJ9Link link;
    private final ChunkFolder folder;
    private final ExchangeFolder exchange;
    private final Process guard;
    private long copiedBytes;

    OpenJ9Feed(OpenJ9Link link, ProcessFiles files, ChunkFolder folder) throws IOException {
        this.link = link;
        this.folder = folder;
        exchange = new ExchangeFolder(files);
        try {
            start();
            guard = link.runWhenContrailEnds("JFR.stop");
        } catch (IOException e) {
            exchange.close();
            throw e;
        }
    }

    /** OpenJ9 has one recording at most. Only one that a killed Contrail has left is stopped to make room. */
    private void start() throws IOException {
        String file = "filename=" + exchange.pathThere(ExchangeFolder.RECORDING);
        copiedBytes = 0;
        try {
            link.run("JFR.start", file);
        } catch (IOException e) {
            Matcher other = IN_PROGRESS.matcher(String.valueOf(e.getMessage()));
            if (!other.find() || !ExchangeFolder.isAbandoned(other.group(1))) {
                throw e;
            }
            link.run("JFR.stop");
            link.run("JFR.start", file);
        }
    }

    /** The JVM's file only grows, so the recording starts anew when that is large. */
    @Override
    public void renew() throws IOException {
        boolean isLarge = copiedBytes >= MOST_BYTES;
        link.run(isLarge ? "JFR.stop" : "JFR.dump");
        copyNewChunks();
        if (isLarge) {
            start();
        }
    }

    /** What the JVM wrote by itself is kept, also if it has ended. */
    @Override
    public void finish() throws IOException {
        guard.toHandle().destroyForcibly();
        try (exchange) {
            try {
                link.run("JFR.stop");
            } finally {
                copyNewChunks();
            }
        }
    }

    /** The JVM also appends a chunk whenever its buffer is full, so the last one may not be whole yet. */
    private void copyNewChunks() throws IOException {
        if (!exchange.has(ExchangeFolder.RECORDING)) {
            return;
        }
        try (FileChannel file = exchange.open(ExchangeFolder.RECORDING)) {
            long end = copiedBytes;
            for (long size = sizeAt(file, end); size > 0 && size <= file.size() - end; size = sizeAt(file, end)) {
                end += size;
            }
            if (end > copiedBytes) {
                Path draft = folder.draft();
                try (OutputStream out = Files.newOutputStream(draft)) {
                    IOUtils.copyLarge(Channels.newInputStream(file.position(copiedBytes)), out, 0, end - copiedBytes);
                }
                folder.addRecording(draft, link.now());
                copiedBytes = end;
            }
        }
    }

    /** The size of the chunk at this position, or 0 if its header is not there. */
    private static long sizeAt(FileChannel file, long position) throws IOException {
        return ChunkHeader.read(file, position).size();
    }
}
