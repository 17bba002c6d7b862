package contrail.app.live;

import contrail.model.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;

/** Where a live recording's snapshots come from. Its methods are slow, except {@link #condition}. */
interface LiveSource extends AutoCloseable {
    /** How much of the past a snapshot holds. The property exists for measuring. */
    Duration WINDOW = Duration.ofSeconds(Long.getLong("contrail.live.seconds", 300));

    /** Whether data arrives, with a sentence for the user if it does not. */
    record Condition(LiveStatus status, String message) {
        static final Condition LIVE = new Condition(LiveStatus.LIVE, "");
        static final Condition STOPPED = new Condition(LiveStatus.ENDED, "");
    }

    /** Empty if nothing has arrived since the last call. */
    Optional<Workspace> poll() throws IOException;

    Condition condition();

    /** What has arrived can still be polled and saved. */
    void stop();

    void saveTo(OutputStream out) throws IOException;

    @Override
    void close();
}
