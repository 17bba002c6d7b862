package contrail.model.threads.stalls;

import contrail.model.data.Key;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitSite;
import org.jspecify.annotations.Nullable;

/**
 * What the waits of one stall have in common. It holds only names, so it survives a new snapshot.
 *
 * @param site null where the resource alone tells stalls apart
 */
public record StallId(Resource resource, @Nullable Method site) {
    /** With more peers or paths than this at one place, they are not told apart. */
    private static final int MOST_TARGETS = 8;

    public static StallId of(WaitSite spot, int row) {
        Resource resource = spot.place().resource();
        if (isByTarget(spot) && spot.source().subject(row) instanceof String target) {
            return new StallId(new Resource(resource.type(), target), null);
        }
        // Whoever allocates next waits for free heap, so the place says nothing about the cause.
        if (resource.type() == Resource.Type.FREE_HEAP) {
            return new StallId(resource, null);
        }
        // Without a peer or a path, the code that asked says more than the driver's innermost method.
        if (resource.kind() == StallKind.IO && spot.place().caller() != null) {
            return new StallId(resource, spot.place().caller());
        }
        boolean namesItself = resource.type() == Resource.Type.MONITOR
                && resource.name() != null
                && !resource.name().startsWith("java.")
                && !resource.name().startsWith("[");
        return new StallId(resource, namesItself ? null : spot.place().site());
    }

    /** Whether the spot's waits belong to different stalls by their peer or path. */
    static boolean isByTarget(WaitSite spot) {
        return switch (spot.place().resource().type()) {
            case SOCKET_READ, SOCKET_WRITE, FILE_READ, FILE_WRITE ->
                spot.subjectCount() <= MOST_TARGETS && !spot.isSpreadOverSubjects();
            default -> false;
        };
    }

    public Key key() {
        return Key.named(resource.type().name(), resource.name(), site == null ? null : site.qualifiedName());
    }

    /** Whether one thread at a time holds the resource. A writer may wait for many readers. */
    boolean isExclusive() {
        StallKind kind = resource.kind();
        return (kind == StallKind.LOCK || kind == StallKind.MONITOR) && resource.type() != Resource.Type.WRITE_LOCK;
    }
}
