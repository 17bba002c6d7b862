package contrail.model.threads.wording;

import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Throttled;
import contrail.model.data.text.Units;
import java.util.List;
import java.util.stream.Collectors;

/** Says that figures are lower bounds, because the JVM kept only a sample of their events. */
public final class ThrottleWording {
    private ThrottleWording() {}

    /** One sentence and its advice, or none if no type is given. */
    public static List<String> notes(List<Throttled> types) {
        if (types.isEmpty()) {
            return List.of();
        }
        String limits = types.stream()
                .map(type -> type.label() + " at " + Units.count(Math.round(type.perSecond())) + " a second")
                .collect(Collectors.joining(", "));
        String options =
                types.stream().map(type -> type.type() + "#throttle=off").collect(Collectors.joining(","));
        return List.of("The JVM throttled some events (" + limits + ") and kept a sample, so their counts and totals"
                + " are lower bounds. To keep all, record with -XX:StartFlightRecording:" + options + ".");
    }

    /** The note on reads, writes and other waits. */
    public static List<String> ofWaits(Facts facts) {
        return notes(Throttled.waits(facts));
    }
}
