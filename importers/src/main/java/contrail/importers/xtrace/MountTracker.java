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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Virtual threads as spans on their carriers, from whichever of the two families of tracepoints is there. */
final class MountTracker {
    private static final Pattern CONTINUATION =
            Pattern.compile("\\w+Continuation: (Mounted|Unmounted) continuation (?:0x)?0*(\\p{XDigit}+)");
    private static final Pattern TRANSITION = Pattern.compile("thread = \\w+(?:, (\\w+) = (\\d))?");
    private static final Field LABEL = new Field("virtualThread", "Virtual thread", Field.Type.TEXT);
    private static final EventType TYPE = new EventType(
            "mount", "Mounted virtual thread", List.of(), List.of(LABEL, Calls.NO_EXIT, Field.FILE, Field.LINE));

    private final Family continuations;
    private final Family transitions;

    MountTracker(Symbols symbols) {
        continuations = new Family(new TableBuilder(TYPE, symbols), new LinkedHashMap<>());
        transitions = new Family(new TableBuilder(TYPE, symbols), new LinkedHashMap<>());
    }

    void continuation(Point point) {
        point.match(CONTINUATION)
                .ifPresent(match -> continuations.change(
                        point,
                        match.group(1).equals("Mounted")
                                ? "continuation 0x" + match.group(2).toLowerCase(Locale.ROOT)
                                : null));
    }

    /** Their messages are alike, so only the id tells a mount's end from an unmount's beginning. */
    void transition(Point point) {
        point.match(TRANSITION).ifPresent(match -> {
            int id = point.id();
            if ((id == 248 && "0".equals(match.group(2))) || id == 252 || id == 235) {
                transitions.change(point, "virtual thread");
            } else if ((id == 250 && "1".equals(match.group(2))) || id == 254 || id == 237) {
                transitions.change(point, null);
            }
        });
    }

    void finish(long logEndNanos, Facts.Builder facts) {
        EventTable precise = continuations.build(logEndNanos);
        EventTable table = precise.size() > 0 ? precise : transitions.build(logEndNanos);
        facts.add(new Activities(Activities.Kind.MOUNT, table, table.column(LABEL)));
    }

    private record Family(TableBuilder table, Map<Integer, Map.Entry<Point.Seen, String>> mounted) {
        /** A null label is an unmount. */
        void change(Point point, @Nullable String label) {
            Map.Entry<Point.Seen, String> before = label == null
                    ? mounted.remove(point.thread())
                    : mounted.put(point.thread(), Map.entry(point.seen(), label));
            if (before != null) {
                before.getKey()
                        .addTo(table, point.nanos())
                        .set(LABEL, before.getValue())
                        .set(Calls.NO_EXIT, label == null ? 0 : 1);
            }
        }

        EventTable build(long logEndNanos) {
            mounted.values()
                    .forEach(mount -> mount.getKey()
                            .addTo(table, logEndNanos)
                            .set(LABEL, mount.getValue())
                            .set(Calls.NO_EXIT, 1));
            return table.build();
        }
    }
}
