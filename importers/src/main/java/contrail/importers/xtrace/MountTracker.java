package contrail.importers.xtrace;

import contrail.model.facts.Activities;
import contrail.model.facts.Calls;
import contrail.model.facts.Facts;
import contrail.model.table.EventTable;
import contrail.model.table.EventType;
import contrail.model.table.Field;
import contrail.model.table.Symbols;
import contrail.model.table.TableBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Virtual threads as spans on their carriers, from whichever of the two families of tracepoints is there. */
final class MountTracker {
    private static final Pattern CONTINUATION = Pattern.compile(
            "\\w+Continuation: (?<change>Mounted|Unmounted) continuation (?:0x)?0*(?<address>\\p{XDigit}+)");
    private static final Pattern TRANSITION = Pattern.compile("thread = \\w+(?:, \\w+ = (?<flag>\\d))?");
    private static final Field LABEL = new Field("virtualThread", "Virtual thread", Field.Type.TEXT);
    private static final EventType TYPE = new EventType(
            "mount", "Mounted virtual thread", List.of(), List.of(LABEL, Calls.NO_EXIT, Field.FILE, Field.LINE));

    // Tracepoints of j9scar. The last two are written twice, and their flag tells the beginning from the end.
    private static final Set<Integer> MOUNT_ENDS = Set.of(235, 252);
    private static final Set<Integer> UNMOUNT_BEGINNINGS = Set.of(237, 254);
    private static final int MOUNT = 248;
    private static final int UNMOUNT = 250;

    private record Mount(Tracepoint.Seen seen, String label) {}

    private final Family continuations;
    private final Family transitions;

    MountTracker(Symbols symbols) {
        continuations = new Family(new TableBuilder(TYPE, symbols), new LinkedHashMap<>());
        transitions = new Family(new TableBuilder(TYPE, symbols), new LinkedHashMap<>());
    }

    void continuation(Tracepoint point) {
        point.match(CONTINUATION)
                .ifPresent(match -> continuations.change(
                        point,
                        match.group("change").equals("Mounted")
                                ? "continuation 0x" + match.group("address").toLowerCase(Locale.ROOT)
                                : null));
    }

    /** Their messages are alike, so only the id tells a mount's end from an unmount's beginning. */
    void transition(Tracepoint point) {
        point.match(TRANSITION).ifPresent(match -> {
            int id = point.id();
            String flag = match.group("flag");
            if (MOUNT_ENDS.contains(id) || (id == MOUNT && "0".equals(flag))) {
                transitions.change(point, "virtual thread");
            } else if (UNMOUNT_BEGINNINGS.contains(id) || (id == UNMOUNT && "1".equals(flag))) {
                transitions.change(point, null);
            }
        });
    }

    void finish(long logEndNanos, Facts.Builder facts) {
        EventTable precise = continuations.build(logEndNanos);
        EventTable table = precise.size() > 0 ? precise : transitions.build(logEndNanos);
        facts.add(new Activities(Activities.Kind.MOUNT, table, table.column(LABEL)));
    }

    private record Family(TableBuilder table, Map<Integer, Mount> mounted) {
        /** A null label is an unmount. */
        void change(Tracepoint point, @Nullable String label) {
            Mount before = label == null
                    ? mounted.remove(point.thread())
                    : mounted.put(point.thread(), new Mount(point.seen(), label));
            if (before != null) {
                before.seen()
                        .addTo(table, point.nanos())
                        .set(LABEL, before.label())
                        .set(Calls.NO_EXIT, label == null ? 0 : 1);
            }
        }

        EventTable build(long logEndNanos) {
            mounted.values()
                    .forEach(mount -> mount.seen()
                            .addTo(table, logEndNanos)
                            .set(LABEL, mount.label())
                            .set(Calls.NO_EXIT, 1));
            return table.build();
        }
    }
}
