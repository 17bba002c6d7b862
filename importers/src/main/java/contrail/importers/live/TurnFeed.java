package contrail.importers.live;

import contrail.importers.jfr.ChunkHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Records in short turns, for a JVM that hands over only recordings that have stopped. A moment is lost between turns. */
final class TurnFeed implements Feed {
    /** Starts a recording that ends by itself. */
    interface Starter {
        Turn start() throws IOException;
    }

    /** A running recording. */
    interface Turn {
        void stopInto(OutputStream out) throws IOException;
    }

    private final Link link;
    private final ChunkFolder folder;
    private final Starter starter;
    private @Nullable Turn turn;

    private TurnFeed(Link link, ChunkFolder folder, Starter starter) {
        this.link = link;
        this.folder = folder;
        this.starter = starter;
    }

    static Feed start(Link link, ChunkFolder folder, Starter starter) throws IOException {
        Feed feed = new TurnFeed(link, folder, starter);
        feed.renew();
        return feed;
    }

    @Override
    public boolean streams() {
        return false;
    }

    @Override
    public void copy() {}

    @Override
    public void renew() throws IOException {
        finish();
        turn = starter.start();
    }

    @Override
    public void finish() throws IOException {
        Turn last = turn;
        turn = null;
        if (last == null) {
            return;
        }
        Path draft = folder.draft();
        try (OutputStream out = Files.newOutputStream(draft)) {
            last.stopInto(out);
        }
        if (Files.size(draft) > ChunkHeader.BYTES) {
            folder.addRecording(draft, link.now());
        }
    }
}
