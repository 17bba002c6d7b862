package contrail.app.live;

import contrail.importers.Follower;
import contrail.model.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A growing recording, repository or trace log. */
final class FollowedPath implements LiveSource {
    private final Path path;
    private final Follower follower;
    private volatile Condition condition = Condition.LIVE;
    private boolean hasRead;

    FollowedPath(Path path) {
        this.path = path;
        follower = new Follower(path, WINDOW);
    }

    @Override
    public Optional<Workspace> poll() throws IOException {
        if (condition.equals(Condition.STOPPED)) {
            return Optional.empty();
        }
        Optional<Workspace> snapshot = follower.poll();
        hasRead |= snapshot.isPresent();
        boolean isGone = !Files.exists(path);
        if (isGone && !hasRead) {
            throw new IOException("There is no " + path + ".");
        }
        condition = isGone
                ? new Condition(LiveStatus.SILENT, path + " is gone. Following goes on if it comes back.")
                : Condition.LIVE;
        return snapshot;
    }

    @Override
    public Condition condition() {
        return condition;
    }

    @Override
    public void stop() {
        condition = Condition.STOPPED;
    }

    @Override
    public void saveTo(OutputStream out) throws IOException {
        follower.writeTo(out);
    }

    @Override
    public void close() {
        follower.close();
    }
}
