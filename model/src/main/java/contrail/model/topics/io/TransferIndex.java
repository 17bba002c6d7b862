package contrail.model.topics.io;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Waits;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The reads and writes of some threads by endpoint, over the whole recording. */
public final class TransferIndex {
    private final Map<Endpoint, List<TransferSeries>> series = new HashMap<>();

    private TransferIndex(Scope scope) {
        for (Waits waits : InputOutput.transferWaits(scope.facts())) {
            Map<Endpoint, IntArrayList> rowsByEndpoint = new HashMap<>();
            scope.forEachRow(waits.table(), row -> {
                if (Endpoint.of(scope.recording(), waits, row) instanceof Endpoint endpoint) {
                    rowsByEndpoint
                            .computeIfAbsent(endpoint, _ -> new IntArrayList())
                            .add(row);
                }
            });
            rowsByEndpoint.forEach((endpoint, rows) -> series.computeIfAbsent(endpoint, _ -> new ArrayList<>())
                    .add(new TransferSeries(waits, rows.toIntArray())));
        }
    }

    /** The scope's range is ignored, because a chart also shows what lies beside the selection. */
    public static TransferIndex of(Scope scope) {
        return scope.with(TimeRange.ALWAYS).cached(TransferIndex.class, TransferIndex::new);
    }

    /** One series for each kind of transfer that the endpoint has. */
    public List<TransferSeries> seriesOf(Endpoint endpoint) {
        return series.getOrDefault(endpoint, List.of());
    }
}
