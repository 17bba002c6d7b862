package contrail.model.io;

import contrail.model.facts.Waits;
import org.jspecify.annotations.Nullable;

/**
 * A file or a peer that is read or written.
 *
 * @param name the path, or host:port; null if not recorded
 */
public record Endpoint(boolean socket, @Nullable String name) {
    static Endpoint of(Waits waits, int row) {
        boolean socket = waits.kind() == Waits.Kind.SOCKET_READ || waits.kind() == Waits.Kind.SOCKET_WRITE;
        return new Endpoint(socket, waits.table().symbols().text(waits.subject().getInt(row)));
    }
}
