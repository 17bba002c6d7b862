package contrail.importers.xtrace;

import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Blocking monitor enters. No tracepoint names an owner, so it is inferred: the last other thread to leave that object. */
final class MonitorTracker {
    private static final Pattern BLOCKS = Pattern.compile("objectMonitorEnterBlocking");
    private static final Pattern ACQUIRED =
            Pattern.compile("objectMonitorEnterBlocking -- result = (?:0x)?(\\p{XDigit}{1,16})");
    private static final Pattern RELEASED = Pattern.compile("objectMonitorExit ?\\(obj=(?:0x)?(\\p{XDigit}{1,16})");
    private static final Field OBJECT = new Field("address", "Object address", Field.Type.ADDRESS);
    private static final Field OWNER = new Field("owner", "Released by (inferred)", Field.Type.THREAD);

    private final TableBuilder waits;
    private final Map<Integer, Tracepoint.Seen> blocked = new LinkedHashMap<>();
    private final Map<Long, Tracepoint.Seen> releases = new HashMap<>();

    MonitorTracker(Symbols symbols) {
        waits = new TableBuilder(
                new EventType(
                        "monitorEnter",
                        "Blocking monitor enter",
                        List.of(),
                        List.of(OBJECT, OWNER, Field.FILE, Field.LINE)),
                symbols);
    }

    void blocks(Tracepoint point) {
        point.match(BLOCKS).ifPresent(_ -> blocked.put(point.thread, point.seen()));
    }

    void releases(Tracepoint point) {
        if (!blocked.isEmpty()) {
            point.match(RELEASED)
                    .ifPresent(match -> releases.put(Long.parseUnsignedLong(match.group(1), 16), point.seen()));
        }
    }

    void acquires(Tracepoint point) {
        Tracepoint.Seen began = blocked.remove(point.thread);
        if (began != null) {
            long object = point.match(ACQUIRED)
                    .map(match -> Long.parseUnsignedLong(match.group(1), 16))
                    .orElse(Column.ABSENT);
            Tracepoint.Seen release = releases.get(object);
            int owner = 0;
            if (release != null && release.nanos() >= began.nanos() && release.thread() != point.thread) {
                owner = release.thread();
            }
            began.addTo(waits, point.nanos).set(OBJECT, object).set(OWNER, owner);
        }
    }

    /** Returns how many threads were still blocked when the log ended. */
    int finish(Facts.Builder facts) {
        EventTable table = waits.build();
        facts.add(Facts.OwnerRule.INFERRED_RELEASER)
                .add(new Waits(
                        Waits.Kind.MONITOR_ENTER,
                        table,
                        Column.constant(table.size(), 0),
                        table.column(OBJECT),
                        table.column(OWNER),
                        Column.constant(table.size(), Column.ABSENT),
                        false));
        return blocked.size();
    }
}
