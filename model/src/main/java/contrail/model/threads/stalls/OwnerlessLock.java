package contrail.model.threads.stalls;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.ThreadDump;
import contrail.model.threads.waits.DumpedWait;
import contrail.model.threads.waits.Resource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a dump names no holder for a lock that threads wait for.
 *
 * @param writer the thread that waits for the write lock; 0 unless that is the reason
 */
public record OwnerlessLock(Reason reason, int writer) {
    public enum Reason {
        /** The waiters want a read lock, and queue behind a thread that wants the write lock. */
        BEHIND_WRITER,
        /** The waiters want a write lock that nobody owns, so readers have it. */
        READERS,
        /** The dump lists what each thread owns, and none owns this. */
        OWNER_GONE,
        /** The dump does not list the owners of such locks. */
        OWNERS_NOT_LISTED,
        /** The JVM runs virtual threads that the dump leaves out. */
        MAYBE_VIRTUAL
    }

    /** Judged by the last dump of the stall's window. Empty if no reason is known. */
    public static Optional<OwnerlessLock> of(Stall stall, Recording recording) {
        ThreadDump dump = ThreadDump.lastIn(
                        Scope.of(recording).with(stall.incident().window()))
                .filter(_ -> stall.isFromDumps())
                .orElse(null);
        if (dump == null) {
            return Optional.empty();
        }
        return dump.entries().stream()
                .filter(entry -> entry.thread() == stall.example().thread() && entry.owner() == 0)
                .findFirst()
                .map(waiter -> explain(stall.resource().type(), waiter, dump, recording));
    }

    private static @Nullable OwnerlessLock explain(
            Resource.Type type, ThreadDump.Entry waiter, ThreadDump dump, Recording recording) {
        // A stamped lock or a home-made one never has an owner.
        boolean isReentrant = requireNonNullElse(waiter.lockClass(), "").contains(".locks.Reentrant");
        boolean hidesVirtual = UnlistedVirtualThreads.in(dump, recording);
        if (type == Resource.Type.MONITOR || !isReentrant) {
            return type == Resource.Type.MONITOR && hidesVirtual ? new OwnerlessLock(Reason.MAYBE_VIRTUAL, 0) : null;
        } else if (type == Resource.Type.READ_LOCK && writerAhead(waiter, dump, recording) != 0) {
            return new OwnerlessLock(Reason.BEHIND_WRITER, writerAhead(waiter, dump, recording));
        } else if (!dump.listsLockOwners()) {
            return new OwnerlessLock(Reason.OWNERS_NOT_LISTED, 0);
        } else if (type == Resource.Type.WRITE_LOCK) {
            return new OwnerlessLock(Reason.READERS, 0);
        }
        return new OwnerlessLock(hidesVirtual ? Reason.MAYBE_VIRTUAL : Reason.OWNER_GONE, 0);
    }

    private static int writerAhead(ThreadDump.Entry reader, ThreadDump dump, Recording recording) {
        return dump.entries().stream()
                .filter(entry -> entry.lockId() == reader.lockId())
                .filter(entry -> DumpedWait.of(recording, entry)
                        .filter(wait -> wait.place().resource().type() == Resource.Type.WRITE_LOCK)
                        .isPresent())
                .mapToInt(ThreadDump.Entry::thread)
                .findFirst()
                .orElse(0);
    }
}
