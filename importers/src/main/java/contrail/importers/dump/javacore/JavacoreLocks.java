package contrail.importers.dump.javacore;

import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.importers.dump.listed.NamedOwner;
import contrail.model.ThreadState;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the LOCKS section of a javacore. In those of old releases, nothing else says who waits for whom. */
final class JavacoreLocks {
    private record Wait(Lock lock, boolean entering) {}

    private final ListedDump dump;
    private final Map<Long, Wait> waitsByThread = new HashMap<>();
    private @Nullable Lock lock;
    private long deadlockedThread;

    JavacoreLocks(ListedDump dump) {
        this.dump = dump;
    }

    void line(String tag, String text) {
        switch (tag) {
            case "3LKMONOBJECT" -> {
                lock = Lock.parse(text);
                ownedBy(OpenJ9Text.threadAddress(text));
            }
            case "3LKWAITER" -> awaitedBy(OpenJ9Text.threadAddress(text), true);
            case "3LKWAITNOTIFY" -> awaitedBy(OpenJ9Text.threadAddress(text), false);
            case "2LKMONINUSE", "2LKREGMON", "1LKDEADLOCK", "3LKDEADLOCKWTR" -> lock = null;
            case "2LKDEADLOCKTHR" -> {
                // A deadlock is written as a thread, the lock that it waits for, that lock's owner, and so on.
                deadlockedThread = OpenJ9Text.threadAddress(text);
                ownedBy(deadlockedThread);
            }
            case "4LKDEADLOCKOBJ" -> {
                lock = Lock.parse(text);
                awaitedBy(deadlockedThread, false);
            }
            default -> {
                // The other lines are titles and totals.
            }
        }
    }

    /** Gives the threads the waits that their own text leaves out. */
    void finish() {
        for (ListedThread thread : dump.threads) {
            Wait wait = waitsByThread.get(thread.address);
            if (wait != null && thread.awaited == null) {
                if (wait.entering()) {
                    thread.state = ThreadState.BLOCKED;
                }
                OpenJ9Text.await(wait.lock(), thread);
            }
        }
    }

    private void ownedBy(long thread) {
        if (lock != null && thread != 0) {
            dump.owners.put(lock.id(), NamedOwner.atAddress(thread));
        }
    }

    private void awaitedBy(long thread, boolean entering) {
        if (lock != null && thread != 0) {
            waitsByThread.putIfAbsent(thread, new Wait(lock, entering));
        }
    }
}
