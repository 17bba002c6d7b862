package contrail.importers.dump.listed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One dump while it is read. Every layout fills this, and {@code ParsedDump} is made of it. */
public final class ListedDump {
    public final DumpHeader header;
    public final List<ListedThread> threads = new ArrayList<>();
    /** The owners that the dump names outside the text of any thread, by the id of the lock. */
    public final Map<Long, NamedOwner> owners = new HashMap<>();

    public ListedDump(DumpHeader header) {
        this.header = header;
    }
}
