package contrail.model.export.sql;

import java.util.List;

/** Worked examples of queries, for the Query page and the manual. */
public final class QueryExamples {
    /** A question in plain words and the query that answers it. */
    public record Example(String title, String sql) {}

    private static final List<Example> ALL = List.of(
            new Example("The longest waits in the middle of work", """
          SELECT start, thread, duration_nanos, resource, site, stack_id
          FROM waits
          WHERE NOT idle
          ORDER BY duration_nanos DESC
          LIMIT 20"""),
            new Example("Stalled threads, second by second", """
          WITH pieces AS (
            SELECT epoch(start) AS began, began + duration_nanos / 1e9 AS ended,
                   unnest(range(floor(began)::BIGINT, ceil(ended)::BIGINT)) AS tick
            FROM thread_states
            WHERE stalled)
          SELECT to_timestamp(tick) AS start,
                 round(sum(least(ended, tick + 1) - greatest(began, tick)), 2) AS stalled_threads
          FROM pieces
          GROUP BY tick
          ORDER BY tick"""),
            new Example("Where each pool's time went", """
          SELECT pool, state, idle, sum(duration_nanos) AS total_nanos
          FROM thread_states JOIN threads USING (recording, thread_id)
          GROUP BY ALL
          ORDER BY total_nanos DESC"""),
            new Example("Stalls and who caused them", """
          SELECT s.resource, s.site, c.holder, c.doing, c.stalled_nanos, c.inferred
          FROM stalls s JOIN stall_causes c USING (recording, stall_id)
          ORDER BY c.stalled_nanos DESC
          LIMIT 20"""),
            new Example("Who held a monitor while others waited", """
          SELECT monitor, thread, count(*) AS holds, max(duration_nanos) AS longest_nanos,
                 sum(blocked_nanos) AS caused_nanos, bool_or(inferred) AS partly_inferred
          FROM holds
          GROUP BY ALL
          ORDER BY caused_nanos DESC
          LIMIT 20"""),
            new Example("The hottest methods", """
          SELECT method, sum(weight) AS samples
          FROM samples JOIN stacks USING (recording, stack_id)
          WHERE kind = 'cpu'
          GROUP BY method
          ORDER BY samples DESC
          LIMIT 20"""),
            new Example("Waits under a given method", """
          SELECT resource, site, count(*) AS waits, sum(duration_nanos) AS total_nanos
          FROM waits
          WHERE NOT idle
            AND stack_id IN (SELECT stack_id FROM frames WHERE method LIKE '%.run')
          GROUP BY ALL
          ORDER BY total_nanos DESC"""),
            new Example("The slowest peers and files", """
          SELECT subject, kind, count(*) AS waits, max(duration_nanos) AS longest_nanos,
                 quantile_disc(duration_nanos, 0.99) AS p99_nanos
          FROM waits
          WHERE kind LIKE 'socket%' OR kind LIKE 'file%'
          GROUP BY ALL
          ORDER BY longest_nanos DESC
          LIMIT 20"""),
            new Example("GC pauses over time", """
          SELECT start, duration_nanos
          FROM pauses
          WHERE kind = 'gc'
          ORDER BY start"""),
            new Example("What allocates most", """
          SELECT method, sum(weight) AS bytes
          FROM samples JOIN stacks USING (recording, stack_id)
          WHERE kind = 'allocation'
          GROUP BY method
          ORDER BY bytes DESC
          LIMIT 20"""),
            new Example("A recorded event type: CPU load", """
          SELECT start, 100 * (jvmUser + jvmSystem) AS jvm_percent, 100 * machineTotal AS machine_percent
          FROM "jdk.CPULoad"
          ORDER BY start"""),
            new Example("Where threads stand in the last dump", """
          SELECT state, idle, method, holder, count(*) AS threads, stack_id
          FROM (FROM dump_threads QUALIFY dump = max(dump) OVER (PARTITION BY recording))
          JOIN stacks USING (recording, stack_id)
          GROUP BY ALL
          ORDER BY idle, threads DESC"""),
            new Example("Traced methods by their own time", """
          SELECT method, count(*) AS calls, sum(self_nanos) AS own_nanos, max(duration_nanos) AS longest_nanos
          FROM calls
          WHERE complete
          GROUP BY method
          ORDER BY own_nanos DESC
          LIMIT 20"""),
            new Example("Files and sockets that were never closed", """
          SELECT start, thread, kind, target
          FROM handles
          WHERE outcome = 'not closed by the end'
          ORDER BY start"""),
            new Example("Which pods stalled on which pool last night", """
          WITH night AS (SELECT max(start) - INTERVAL 12 HOURS AS began FROM recordings)
          SELECT r.name, r.path, s.resource, s.site, min(s.start) AS since,
                 sum(s.stalled_nanos) AS lost_nanos
          FROM stalls s JOIN recordings r USING (recording), night
          WHERE s.kind = 'pool' AND s.start >= night.began
          GROUP BY ALL
          ORDER BY lost_nanos DESC"""));

    private QueryExamples() {}

    /** The examples, the most common questions first. */
    public static List<Example> all() {
        return ALL;
    }
}
