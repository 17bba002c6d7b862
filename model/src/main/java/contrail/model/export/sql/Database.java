package contrail.model.export.sql;

import static java.util.Objects.requireNonNull;

import contrail.model.TextOptions;
import contrail.model.export.catalog.SafeNames;
import contrail.model.export.catalog.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/**
 * A DuckDB in memory, with a view for each table. It copies no rows, and is cheap enough to open for each query, so no
 * statement can leave anything behind for the next.
 */
final class Database implements AutoCloseable {
    /** Work on a statement, which runs on another thread so that the caller can be interrupted. */
    interface Work<R> {
        R on(Statement statement) throws SQLException;
    }

    private static final long CANCEL_AGAIN_MILLIS = 50;
    private static final long LEAST_MEMORY_BYTES = 512L << 20;
    private static final Pattern WRITING_WORD = Pattern.compile("copy|export|attach", Pattern.CASE_INSENSITIVE);

    private final Connection connection;
    private final List<JoinedTable> tables;
    private final CatalogFunction function;

    Database(List<Table<?>> catalog, TextOptions options) throws SQLException {
        NativeLibrary.load();
        tables = JoinedTable.of(catalog);
        function = new CatalogFunction(tables, options);
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("temp_directory", "");
        settings.setProperty("memory_limit", memoryLimitBytes() + "B");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        connection = requireNonNull(new DuckDBDriver().connect("jdbc:duckdb:", settings));
        function.register(connection);
    }

    /** DuckDB's memory comes on top of the heap, which may itself be half of the machine. */
    static long memoryLimitBytes() {
        return Math.max(LEAST_MEMORY_BYTES, Runtime.getRuntime().maxMemory() / 2);
    }

    /** Only the stored tables that the query names have their files opened, and only those files may be read. */
    void createViews(List<StoredTable> stored, String query) throws SQLException {
        Map<String, List<StoredTable>> storedByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        stored.forEach(table -> storedByName
                .computeIfAbsent(table.name(), _ -> new ArrayList<>())
                .add(table));
        for (int number = 0; number < tables.size(); number++) {
            JoinedTable table = tables.get(number);
            String rows = "FROM " + CatalogFunction.NAME + "(" + number + ")";
            List<StoredTable> parts = storedByName.remove(table.name());
            createView(
                    table.name(),
                    parts == null ? rows : new StoredView(parts, table.headings()).select(query, Optional.of(rows)));
        }
        for (Map.Entry<String, List<StoredTable>> table : storedByName.entrySet()) {
            createView(table.getKey(), new StoredView(table.getValue(), List.of()).select(query, Optional.empty()));
        }
        Set<String> readable = new HashSet<>();
        for (StoredTable table : stored) {
            if (StoredView.isNamed(table.name(), query)) {
                table.files()
                        .get()
                        .forEach(file -> Collections.addAll(readable, file.toString(), Quoted.pattern(file)));
            }
        }
        if (!readable.isEmpty()) {
            execute("SET allowed_paths = " + Quoted.list(readable));
        }
    }

    /**
     * DuckDB lets a statement write the files that it may read. Its parser serialises only SELECT statements. Of the
     * others, those that can name a file to write have one of three words.
     */
    boolean mayWrite(String query) throws SQLException {
        if (!WRITING_WORD.matcher(query).find()) {
            return false;
        }
        try (PreparedStatement parse =
                connection.prepareStatement("SELECT json_serialize_sql(?::VARCHAR) ->> 'error_type'")) {
            parse.setString(1, query);
            try (ResultSet result = parse.executeQuery()) {
                result.next();
                String error = result.getString(1);
                return error != null && !error.equals("parser");
            }
        }
    }

    /** From here on a statement can reach no network and no file but those of its views, and cannot change that. */
    void lock(ZoneId zone) throws SQLException {
        execute("SET TimeZone = '" + zoneName(zone) + "'");
        execute("SET errors_as_json = true");
        execute("SET enable_external_access = false");
        execute("SET lock_configuration = true");
    }

    /** Cancelled by interrupting the calling thread. */
    <R> R run(Work<R> work) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            FutureTask<R> task = new FutureTask<>(() -> work.on(statement));
            Thread.ofPlatform().name("sql").daemon().start(task);
            try {
                return task.get();
            } catch (InterruptedException e) {
                cancel(statement, task);
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } catch (ExecutionException e) {
                function.rethrowFailure();
                switch (e.getCause()) {
                    case SQLException cause -> throw cause;
                    case Error error -> throw error;
                    case null, default -> throw new IllegalStateException(e);
                }
            }
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    /** A statement that has not begun yet would miss a single request to stop. */
    private void cancel(Statement statement, FutureTask<?> task) throws SQLException {
        function.cancel();
        while (!task.isDone()) {
            statement.cancel();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CANCEL_AGAIN_MILLIS));
        }
    }

    private void createView(String name, String select) throws SQLException {
        if (!SafeNames.isTable(name)) {
            throw new IllegalArgumentException("Not a safe name for a table");
        }
        execute("CREATE VIEW " + Quoted.name(name) + " AS " + select);
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** DuckDB knows only named zones, so a bare offset is given the name of a zone that has it, at best all year. */
    private static String zoneName(ZoneId zone) throws SQLException {
        if (!(zone.normalized() instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        Instant now = Instant.now();
        return ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.contains("/") && !id.startsWith("SystemV"))
                .map(ZoneId::of)
                .filter(named -> named.getRules().getOffset(now).equals(offset))
                .min(Comparator.comparing((ZoneId named) -> !named.getRules().isFixedOffset())
                        .thenComparing(named -> named.getRules().nextTransition(now) != null)
                        .thenComparing(ZoneId::getId))
                .map(ZoneId::getId)
                .orElseThrow(
                        () -> new SQLException("SQL computes only in zones that have a name, and none has the offset "
                                + offset + ". Choose another zone, such as UTC."));
    }
}
