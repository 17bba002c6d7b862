package contrail.model.topics.modules;

import contrail.model.Cancellation;
import contrail.model.data.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The qualified exports that match a query, with a row per target and a column per exporter.
 *
 * @param rows in order of name
 * @param exporters those with the most targets first
 */
public record ExportMatrix(List<Row> rows, List<String> exporters) {
    /** A module that packages are exported to. */
    public record Row(String target, Map<String, List<String>> packagesByExporter) {
        public List<String> packagesFrom(String exporter) {
            return packagesByExporter.getOrDefault(exporter, List.of());
        }
    }

    /** Keeps the exports whose package, exporter or target contains the query. */
    public static ExportMatrix of(ModuleGraph graph, String query) {
        SortedMap<String, Row> rows = new TreeMap<>();
        SortedMap<String, Integer> targetCounts = new TreeMap<>();
        for (ModuleNode exporter : graph.nodes().values()) {
            Cancellation.check();
            exporter.packagesByTarget().forEach((target, packages) -> {
                boolean moduleMatches = Names.contains(exporter.name(), query) || Names.contains(target, query);
                List<String> matching = packages.stream()
                        .filter(name -> moduleMatches || Names.contains(name, query))
                        .toList();
                if (!matching.isEmpty()) {
                    Row row = rows.computeIfAbsent(target, _ -> new Row(target, new HashMap<>()));
                    row.packagesByExporter.put(exporter.name(), matching);
                    targetCounts.merge(exporter.name(), 1, Integer::sum);
                }
            });
        }
        List<String> exporters = targetCounts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
        return new ExportMatrix(List.copyOf(rows.values()), exporters);
    }
}
