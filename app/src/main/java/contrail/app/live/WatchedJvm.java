package contrail.app.live;

import contrail.importers.Follower;
import contrail.importers.live.JvmConnection;
import contrail.importers.live.Target;
import contrail.importers.live.Watch;
import contrail.model.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A JVM that Contrail records. */
final class WatchedJvm implements LiveSource {
    private final JvmConnection connection;
    private final Watch watch;
    private final Follower follower;

    private WatchedJvm(JvmConnection connection, Watch watch, String name) {
        this.connection = connection;
        this.watch = watch;

        follower = new Follower(watch.folder(), name, WINDOW);
    }

    static WatchedJvm start(Target target, String name) throws IOException {
        JvmConnection connection = JvmConnection.open(target);
        try {
            // Twice the window is kept, so that a pause to investigate does not cost what is on the screen.
            Watch.Limits limits = new Watch.Limits(WINDOW.multipliedBy(2), Watch.Limits.DEFAULT.bytes());
            return new WatchedJvm(connection, connection.watch(limits), name);
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public Optional<Workspace> poll() throws IOException {
        return follower.poll();
    }

    @Override
    public Condition condition() {
        Watch.State state = watch.state();
        return switch (state.phase()) {
            case WATCHING -> new Condition(LiveStatus.LIVE, watch.takenOver().orElse(""));
            case SILENT -> new Condition(LiveStatus.SILENT, state.message());
            case STOPPED -> Condition.STOPPED;
            case LOST -> new Condition(LiveStatus.ENDED, state.message());
        };
    }

    @Override
    public void stop() {
        watch.stop();
    }

    @Override
    public void saveTo(OutputStream out) throws IOException {
        watch.saveTo(out);
    }

    @Override
    public void close() {
        connection.close();
        follower.close();
        watch.close();
    }
}
