package contrail.importers.dump;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One dump while it is read. Every layout fills this, and {@link ParsedDump} is made of it. */
final class ListedDump {
    final DumpHeader header;
    final List<ListedThread> threads = new ArrayList<>();
    /** The owners that the dump names outside the text of any thread, by the id of the lock. */
    final Map<Long, NamedOwner> owners = new HashMap<>();

    ListedDump(DumpHeader header) {
        this.header = header;
    }
}
