package contrail.importers.dump.listed;

import contrail.model.ThreadState;
import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a dump says of one thread, in terms that hold for every layout. An id is 0 if the dump has none. */
public final class ListedThread {
    public String name;
    public long javaId;
    public long osId;
    /** The address of the VM's structure for the thread. */
    public long address;

    public boolean virtual;

    public @Nullable ListedThread carrier;

    /** The state as written, which {@code StateRule} refines by the stack. */
    public ThreadState state = ThreadState.UNKNOWN;
    /** Set where no state is written, but the layout would show it if the thread were blocked. */
    public boolean runsUnlessWaiting;

    public final List<Frame> stack = new ArrayList<>();
    /** Innermost first. */
    public final List<Lock> held = new ArrayList<>();
    /** Whether the first of them is listed under the top frame. */
    public boolean topFrameLocks;
    /** Whether its text has come to the list of the synchronizers that it holds. */
    public boolean listsSynchronizers;

    public @Nullable Lock awaited;

    public @Nullable NamedOwner owner;

    public boolean awaitsClass;

    public @Nullable String awaitedClass;

    public long cpuNanos = Column.ABSENT;
    public long ageNanos = Column.ABSENT;
    /** How often it has blocked or waited since it began. */
    public long waitCount = Column.ABSENT;

    public String heading = "";
    public final List<String> lines = new ArrayList<>();

    public ListedThread(String name) {
        this.name = name;
    }

    public void hold(@Nullable Lock lock) {
        if (lock != null) {
            held.add(lock);
        }
    }

    /** Whether only its name tells it from other threads. */
    public boolean hasNoId() {
        return javaId == 0 && osId == 0 && address == 0;
    }
}
