package contrail.model.sql;

import static java.util.Objects.requireNonNull;

import contrail.model.TextOptions;
import contrail.model.catalog.SafeNames;
import contrail.model.catalog.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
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
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        connection = requireNonNull(new DuckDBDriver().connect("jdbc:duckdb:", settings));
        function.register(connection);
    }

    void createViews() throws SQLException {
        for (int number = 0; number < tables.size(); number++) {
            String name = tables.get(number).name();
            if (!SafeNames.isTable(name)) {
                throw new IllegalArgumentException("Not a safe name for a table");
            }
            execute("CREATE VIEW \"" + name + "\" AS FROM " + CatalogFunction.NAME + "(" + number + ")");
        }
    }

    /** From here on a statement can reach no file and no network, and cannot change that. */
    void lock(ZoneId zone) throws SQLException {
        execute("SET TimeZone = '" + Zones.nameOf(zone) + "'");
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

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
