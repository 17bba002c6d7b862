package contrail.model.topics.requests;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Requests over time.
 * @param all each request's length at its start
 * @param lengths the same by endpoint. Those with the slowest requests have a series each, and the rest share the last
 * @param perSecond how many ended
 */
public record RequestSeries(TimeSeries all, Map<String, TimeSeries> lengths, TimeSeries perSecond) {
    private static final int MOST_NAMED = 3;
    private static final long SECOND = 1_000_000_000;
    private static final int MOST_STEPS = 600;

    public static RequestSeries of(Requests all) {
        return Scope.of(all.recording()).cached(RequestSeries.class, all, whole -> build(whole, all));
    }

    private static RequestSeries build(Scope whole, Requests all) {
        EventTable table = all.table();
        List<String> names = Endpoint.in(whole, all).stream()
                .map(Endpoint::name)
                .limit(MOST_NAMED)
                .toList();
        Column endpoints = table.column(Requests.ENDPOINT);
        IntArrayList named = IntArrayList.toList(names.stream().mapToInt(table.symbols()::intern));
        RowGroups groups = new RowGroups(
                table.size(),
                names.size() + 1,
                row -> Math.floorMod(named.indexOf(endpoints.getInt(row)), names.size() + 1));
        Map<String, TimeSeries> lengths = new LinkedHashMap<>();
        IntStream.rangeClosed(0, names.size())
                .filter(group -> groups.size(group) > 0)
                .forEach(group -> lengths.put(
                        group < names.size() ? names.get(group) : "Others",
                        TimeSeries.of(groups.size(group), i -> table.start(groups.row(group, i)), i ->
                                (double) table.duration(groups.row(group, i)))));

        TimeRange span = all.recording().span();
        long step = SECOND * (1 + span.lengthNanos() / SECOND / MOST_STEPS);
        int[] ended = new int[(int) (span.lengthNanos() / step) + 2];
        for (int row = 0; row < table.size(); row++) {
            ended[1 + (int) ((span.clamp(table.end(row)) - span.startNanos()) / step)]++;
        }
        // The last step is cut short, so it is left out.
        return new RequestSeries(
                TimeSeries.of(table.size(), table::start, row -> (double) table.duration(row)),
                lengths,
                TimeSeries.of(
                        ended.length - 1, i -> span.startNanos() + i * step, i -> ended[i] * (double) SECOND / step));
    }
}
