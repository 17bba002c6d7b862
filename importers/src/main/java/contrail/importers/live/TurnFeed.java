package contrail.importers.live;

import contrail.importers.jfr.ChunkHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Records in short turns, for a JVM that hands over only recordings that have stopped. A moment is lost between turns. */
final class TurnFeed implements Feed {

    private final JmxLink link;
    private final ChunkFolder folder;
    private final Duration lease;
    private @Nullable Long running;

    TurnFeed(JmxLink link, ChunkFolder folder, Duration lease) throws IOException {
        this.link = link;
        this.folder = folder;
        this.lease = lease;
        running = link.startRecording(lease);
    }

    @Override
    public void renew() throws IOException {
        finish();
        running = link.startRecording(lease);
    }

    @Override
    public void finish() throws IOException {
        if (running == null) {
            return;
        }
        long id = running;
        running = null;
        Path draft = folder.draft();
        try (OutputStream out = Files.newOutputStream(draft)) {
            link.run(() -> link.recorder().stopRecording(id));
            link.download(id, out);
        } finally {
            link.run(() -> link.recorder().closeRecording(id));
        }
        if (Files.size(draft) > ChunkHeader.BYTES) {
            folder.addRecording(draft, link.now());
        }
    }
}
