package contrail.model.sql;

import java.util.List;

/** Worked examples of queries, for the Query page and the manual. */
public final class QueryExamples {
    /** A question in plain words and the query that answers it. */
    public record Example(String title, String sql) {}

    private static final List<Example> ALL = List.of(
            new Example("Stalls, the worst first", "FROM stalls"),
            new Example("Findings", "FROM findings"),
            new Example("Threads", "FROM threads"));

    private QueryExamples() {}

    /** The examples, the simplest first. */
    public static List<Example> all() {
        return ALL;
    }
}
