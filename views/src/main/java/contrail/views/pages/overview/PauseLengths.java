package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.EventTable;
import contrail.views.time.TimeAxis;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The lengths of a recording's pauses, indexed so that a view costs its pixels. */
final class PauseLengths {
    private final Map<Pauses.Kind, List<TimeSeries>> byKind = new EnumMap<>(Pauses.Kind.class);

    private PauseLengths(Recording recording) {
        for (Pauses pauses : recording.facts().pauses()) {
            EventTable table = pauses.table();
            byKind.computeIfAbsent(pauses.kind(), _ -> new ArrayList<>())
                    .add(TimeSeries.of(table.size(), table::start, row -> (double) table.duration(row)));
        }
    }

    static PauseLengths of(Recording recording) {
        return recording.index(PauseLengths.class, PauseLengths::new);
    }

    /** The nanoseconds of the longest pause that touches each pixel, or 0. */
    float[] longest(Pauses.Kind kind, TimeRange view, int pixels) {
        TimeAxis axis = new TimeAxis(view, 0, pixels);
        float[] longest = new float[pixels];
        for (TimeSeries lengths : byKind.getOrDefault(kind, List.of())) {
            for (int pixel = 0; pixel < pixels; pixel++) {
                long start = axis.nanos(pixel);
                int first = lengths.firstAt(start);
                boolean lastsIntoPixel = first > 0 && lengths.time(first - 1) + (long) lengths.value(first - 1) > start;
                int end = lengths.firstAt(pixel == pixels - 1 ? view.endNanos() + 1 : axis.nanos(pixel + 1));
                TimeSeries.Extremes extremes = lengths.extremes(lastsIntoPixel ? first - 1 : first, end);
                longest[pixel] = (float) extremes.with(longest[pixel]).high();
            }
        }
        return longest;
    }
}
