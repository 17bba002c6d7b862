package contrail.importers.xtrace;

import contrail.model.data.facts.Activities;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Facts;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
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

    // Tracepoints of j9scar. The last two are each written twice for a mount and its unmount, with flags 1 and 0.
    private static final Set<Integer> MOUNT_ENDS = Set.of(235, 252);
    private static final Set<Integer> UNMOUNT_BEGINNINGS = Set.of(237, 254);
    private static final int FIRST_OF_PAIR = 248;
    private static final int SECOND_OF_PAIR = 250;

    private static final String UNNAMED = "virtual thread";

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
            int id = point.id;
            String flag = match.group("flag");
            if (MOUNT_ENDS.contains(id)) {
                transitions.change(point, UNNAMED);
            } else if (UNMOUNT_BEGINNINGS.contains(id)) {
                transitions.change(point, null);
            } else if ((id == FIRST_OF_PAIR || id == SECOND_OF_PAIR) && flag != null) {
                flagged(point, flag);
            }
        });
    }

    /**
     * 248 with flag 1 begins a mount, and 250 with flag 0 ends an unmount. The thread runs between the other two lines,
     * whose order JDK 26 has swapped. So whichever comes first mounts it, and the other unmounts it.
     */
    private void flagged(Tracepoint point, String flag) {
        boolean isOuter = flag.equals(point.id == FIRST_OF_PAIR ? "1" : "0");
        if (isOuter) {
            // If a thread seems to be mounted here, the log began with its unmount.
            transitions.mounted().remove(point.thread);
        } else {
            transitions.change(point, transitions.mounted().containsKey(point.thread) ? null : UNNAMED);
        }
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
                    ? mounted.remove(point.thread)
                    : mounted.put(point.thread, new Mount(point.seen(), label));
            if (before != null) {
                before.seen()
                        .addTo(table, point.nanos)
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
