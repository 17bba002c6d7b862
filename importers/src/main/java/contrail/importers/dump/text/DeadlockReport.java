package contrail.importers.dump.text;

import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.NamedOwner;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one of HotSpot's reports of a deadlock. Without {@code -l}, nothing else names the owner of a synchronizer. */
final class DeadlockReport {
    static final String TITLE = "Found one Java-level deadlock";

    private static final Pattern LOCK = Pattern.compile("(?:\\(object |ownable synchronizer )0x(\\p{XDigit}{1,16})");
    private static final String HELD_BY = "which is held by \"";

    private record Link(String waiter, long lockId, String owner) {}

    private final List<Link> links = new ArrayList<>();
    private String waiter = "";
    private long lockId;

    void line(String line) {
        Matcher lock = LOCK.matcher(line);
        int heldBy = line.indexOf(HELD_BY);
        if (line.startsWith("\"") && line.endsWith("\":") && line.length() > 2) {
            waiter = line.substring(1, line.length() - 2);
            lockId = 0;
        } else if (line.startsWith("waiting ") && lock.find()) {
            lockId = Long.parseUnsignedLong(lock.group(1), 16);
        } else if (heldBy >= 0 && lockId != 0 && line.length() > heldBy + HELD_BY.length()) {
            links.add(new Link(waiter, lockId, line.substring(heldBy + HELD_BY.length(), line.length() - 1)));
        }
    }

    /** Each owner is the next thread in the report. The last one's is an earlier thread, where the ring closes. */
    void addOwnersTo(ListedDump dump) {
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            long awaitedByOwner = i + 1 < links.size() ? links.get(i + 1).lockId() : lockThatClosesRing(link);
            dump.owners.putIfAbsent(link.lockId(), new NamedOwner(link.owner(), 0, 0, awaitedByOwner));
        }
    }

    private long lockThatClosesRing(Link last) {
        return links.stream()
                .filter(link -> link.waiter().equals(last.owner()) && link.lockId() != last.lockId())
                .mapToLong(Link::lockId)
                .findFirst()
                .orElse(0);
    }
}
