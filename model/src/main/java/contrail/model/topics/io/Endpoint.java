package contrail.model.topics.io;

import contrail.model.Recording;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSite;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A file, a peer or a native library that threads wait for.
 *
 * @param name the path, or host:port; null if not recorded
 * @param site the code that waited. It tells inferred waits apart, which have no name, and is null for others
 */
public record Endpoint(
        Kind kind, @Nullable String name, @Nullable Method site) {
    /** Their names in JSON are a promise to programs. */
    public enum Kind {
        FILE,
        SOCKET,
        PROCESS,
        NATIVE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Null for an inferred wait for work, such as that of a selector. */
    static @Nullable Endpoint of(Recording recording, Waits waits, int row) {
        Kind kind = waits.kind().isOnSocket() ? Kind.SOCKET : Kind.FILE;
        if (!waits.inferred()) {
            return new Endpoint(
                    kind, waits.table().symbols().text(waits.subject().getInt(row)), null);
        }
        WaitSite spot = WaitIndex.of(recording).spotOf(waits.table(), row);
        WaitPlace place = spot.place();
        if (spot.verdict() == WaitSite.Verdict.IDLE) {
            return null;
        }
        Kind told = switch (place.resource().type()) {
            case CHILD_PROCESS -> Kind.PROCESS;
            case NATIVE_CALL -> Kind.NATIVE;
            default -> kind;
        };
        return new Endpoint(told, null, place.caller() == null ? place.site() : place.caller());
    }

    /** The name, or else the code that waited. */
    public String label() {
        if (name != null) {
            return name;
        }
        return site == null ? "unknown" : "in " + site.sourceName();
    }
}
