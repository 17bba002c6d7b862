package contrail.model.topics.exceptions;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.table.EventTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The exception events of some threads over the whole recording, per second, for the most frequent classes. */
public record EventRates(List<OfClass> classes, TimeSeries all) {
    private static final long SECOND = 1_000_000_000;
    private static final long SHORT_RECORDING_NANOS = 10 * SECOND;
    private static final int MOST_INTERVALS = 20_000;
    private static final int MOST_CLASSES = 4;

    /** Each value holds since the time before it. */
    public record OfClass(String name, TimeSeries perSecond) {}

    /** The scope's range is not used. */
    public static EventRates of(Scope scope) {
        return scope.with(TimeRange.ALWAYS).cached(EventRates.class, EventRates::count);
    }

    private static EventRates count(Scope scope) {
        TimeRange span = scope.recording().span();
        long least = span.lengthNanos() < SHORT_RECORDING_NANOS ? SECOND / 5 : SECOND;
        int intervals = Math.clamp(span.lengthNanos() / least, 1, MOST_INTERVALS);
        long step = span.lengthNanos() / intervals + 1;
        Map<String, int[]> byClass = new LinkedHashMap<>();
        ThrownExceptions.of(scope).byClass().stream()
                .limit(MOST_CLASSES)
                .forEach(thrown ->
                        byClass.put(Objects.requireNonNullElse(thrown.site().type(), "unknown"), new int[intervals]));
        int[] all = new int[intervals];
        for (Exceptions exceptions : scope.facts().all(Exceptions.class)) {
            EventTable table = exceptions.table();
            exceptions.forEach(scope, row -> {
                int interval = (int) ((span.clamp(table.start(row)) - span.startNanos()) / step);
                int[] ofClass =
                        byClass.get(table.symbols().text(exceptions.type().getInt(row), "unknown"));
                all[interval]++;
                if (ofClass != null) {
                    ofClass[interval]++;
                }
            });
        }
        List<OfClass> classes = new ArrayList<>();
        byClass.forEach((name, counts) -> classes.add(new OfClass(name, perSecond(counts, span, step))));
        return new EventRates(List.copyOf(classes), perSecond(all, span, step));
    }

    private static TimeSeries perSecond(int[] counts, TimeRange span, long step) {
        return TimeSeries.of(
                counts.length + 1,
                index -> span.startNanos() + index * step,
                index -> index == 0 ? Double.NaN : counts[index - 1] * 1e9 / step);
    }
}
