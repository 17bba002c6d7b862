package contrail.importers.dump;

import contrail.model.ThreadState;
import contrail.model.table.Column;
import contrail.model.table.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a dump says of one thread, in terms that hold for every layout. An id is 0 if the dump has none. */
final class ListedThread {
    String name;
    long javaId;
    long osId;
    /** The address of the VM's structure for the thread. */
    long address;

    boolean virtual;

    @Nullable
    ListedThread carrier;

    /** The state as written, which {@link StateRule} refines by the stack. */
    ThreadState state = ThreadState.UNKNOWN;
    /** Set where no state is written, but the layout would show it if the thread were blocked. */
    boolean runsUnlessWaiting;

    final List<Frame> stack = new ArrayList<>();
    /** Innermost first. */
    final List<Lock> held = new ArrayList<>();
    /** Whether the first of them is listed under the top frame. */
    boolean topFrameLocks;

    @Nullable
    Lock awaited;

    @Nullable
    NamedOwner owner;

    boolean awaitsClass;

    @Nullable
    String awaitedClass;

    long cpuNanos = Column.ABSENT;
    long ageNanos = Column.ABSENT;
    /** How often it has blocked or waited since it began. */
    long waitCount = Column.ABSENT;

    String heading = "";
    final List<String> lines = new ArrayList<>();

    ListedThread(String name) {
        this.name = name;
    }

    void hold(@Nullable Lock lock) {
        if (lock != null) {
            held.add(lock);
        }
    }

    /** Whether only its name tells it from other threads. */
    boolean hasNoId() {
        return javaId == 0 && osId == 0 && address == 0;
    }
}
