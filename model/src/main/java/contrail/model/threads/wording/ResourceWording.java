package contrail.model.threads.wording;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.text.Names;
import contrail.model.threads.waits.Resource;
import org.jspecify.annotations.Nullable;

/** Names a resource by what it is for. */
public final class ResourceWording {
    private ResourceWording() {}

    /** Fits after "waited for", as in "a connection". */
    public static String of(Resource resource) {
        String name = resource.name();
        return switch (resource.type()) {
            case MONITOR ->
                name == null || name.equals("java.lang.Object") || name.startsWith("[")
                        ? "a monitor"
                        : "the monitor of " + Names.shortest(name);
            case MAP_ENTRY -> "a map or cache entry being computed";
            case LOCK -> "a lock" + owner(name);
            case READ_LOCK -> "a read lock" + owner(name);
            case WRITE_LOCK -> "a write lock" + owner(name);
            case CONNECTION -> "a connection";
            case POOLED_OBJECT -> "a pooled object";
            case PERMIT -> "a semaphore's permit";
            case QUEUE_ITEM -> "an item from a queue or pool";
            case QUEUE_SPACE -> "room in a full queue";
            case CACHE_LOAD -> "a cache load";
            case FUTURE -> "the result of a task";
            case LATCH -> "a latch";
            case CLASS_INIT -> "a class to be initialised";
            case SIGNAL -> "a signal from another thread";
            case PINNED_CARRIER -> "a pinned carrier" + (name == null ? "" : " (" + name + ")");
            case TRACED_PARK -> "a lock or a signal";
            case SLEEP -> "a sleep";
            case RETRY -> "the next retry of a failed call";
            case DIRECT_MEMORY -> "direct buffer memory, which is at its limit";
            case RESPONSE -> "a response";
            case SOCKET_READ -> "data from " + requireNonNullElse(name, "a socket");
            case SOCKET_WRITE -> "a write to " + requireNonNullElse(name, "a socket");
            case CONNECT -> "a peer to accept a connection";
            case NAME_LOOKUP -> "a name lookup";
            case CHILD_PROCESS -> "a child process";
            case NATIVE_CALL -> "a native call";
            case STREAM_READ -> "data from a file or pipe";
            case FILE_READ -> "a read of " + requireNonNullElse(name, "a file");
            case FILE_WRITE -> "a write to " + requireNonNullElse(name, "a file");
            case FREE_HEAP -> "free heap";
            case GC_PAUSE -> "the garbage collector";
            case SAFEPOINT -> "a safepoint";
        };
    }

    /** For a node of a graph, as in "connection" or "db:5432". */
    public static String label(Resource resource) {
        if (resource.type() == Resource.Type.MONITOR && resource.name() != null) {
            return Names.shortest(resource.name());
        }
        return of(resource).replaceFirst("^(an?|the|data from) ", "");
    }

    /** Says who has the resource, and fits before the holder's name. */
    static String heldBy(Resource resource) {
        return switch (resource.type()) {
            case CONNECTION -> "The connections were held by";
            case POOLED_OBJECT, QUEUE_ITEM -> "They were held by";
            case PERMIT -> "The permits were held by";
            case QUEUE_SPACE -> "The queue was emptied by";
            case CACHE_LOAD, MAP_ENTRY -> "It was being loaded by";
            case CLASS_INIT -> "It was being initialised by";
            case FUTURE, LATCH, SIGNAL, TRACED_PARK -> "They waited on";
            default -> "It was held by";
        };
    }

    private static String owner(@Nullable String className) {
        return className == null ? "" : " of " + Names.simple(className);
    }
}
