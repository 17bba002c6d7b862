package contrail.views.kit;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The queries that were run, the latest first. All recordings of a window share it. FX thread only. */
public final class QueryHistory {
    public static final int MOST_QUERIES = 30;
    /** In characters. A longer query is run, but not remembered. */
    public static final int LONGEST_QUERY = 20_000;

    private final Consumer<List<String>> store;
    private List<String> queries;

    /** The store is given the whole list after each change. */
    public QueryHistory(List<String> stored, Consumer<List<String>> store) {
        this.store = store;
        queries = bounded(stored.stream());
    }

    public List<String> queries() {
        return queries;
    }

    /** A query that is there already moves to the top. */
    public void add(String query) {
        replace(bounded(Stream.concat(Stream.of(query), queries.stream())));
    }

    public void clear() {
        replace(List.of());
    }

    private void replace(List<String> changed) {
        if (!changed.equals(queries)) {
            queries = changed;
            store.accept(changed);
        }
    }

    private static List<String> bounded(Stream<String> all) {
        return all.map(String::strip)
                .filter(query -> !query.isEmpty() && query.length() <= LONGEST_QUERY)
                .distinct()
                .limit(MOST_QUERIES)
                .toList();
    }
}
