package contrail.model.export.sql;

import contrail.model.TextOptions;
import contrail.model.export.catalog.ColumnType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBValue;
import org.jspecify.annotations.Nullable;

/**
 * The table function behind every view of a recording. It takes a table's number, so that nothing but numbers and safe
 * names is in a statement. DuckDB calls it on threads of its own.
 */
final class CatalogFunction implements DuckDBTableFunction<JoinedTable, TableScan, Object> {
    static final String NAME = "contrail_table";

    private final List<JoinedTable> tables;
    private final TextOptions options;
    private final Set<Thread> filling = new HashSet<>();
    private boolean cancelled;
    private volatile @Nullable Throwable failure;

    CatalogFunction(List<JoinedTable> tables, TextOptions options) {
        this.tables = tables;
        this.options = options;
    }

    void register(Connection connection) throws SQLException {
        try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
            builder.withName(NAME)
                    .withParameter(int.class)
                    .withProjectionPushdown()
                    .withFunction(this)
                    .register(connection);
        }
        // The driver would otherwise remember every registration for good.
        DuckDBDriver.clearFunctionsRegistry();
    }

    /** Stops the analyses that are making rows. */
    synchronized void cancel() {
        cancelled = true;
        filling.forEach(Thread::interrupt);
    }

    /** Throws what went wrong in Java while rows were made, which DuckDB would report as a fault of the query. */
    void rethrowFailure() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    @Override
    public JoinedTable bind(DuckDBTableFunctionBindInfo info) {
        JoinedTable table;
        try (DuckDBValue number = info.getParameter(0)) {
            table = tables.get(number.getInt());
        }
        table.headings().forEach(heading -> info.addResultColumn(heading.name(), typeOf(heading.type())));
        return table;
    }

    @Override
    public TableScan init(DuckDBTableFunctionInitInfo info) {
        JoinedTable table = info.getBindData();
        List<JoinedTable.Heading> all = table.headings();
        List<JoinedTable.Heading> wanted = new ArrayList<>();
        for (int index = 0; index < info.getColumnCount(); index++) {
            wanted.add(all.get((int) info.getColumnIndex(index)));
        }
        info.setMaxThreads(1);
        return new TableScan(table, wanted, options);
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
        TableScan scan = info.getInitData();
        enter();
        try {
            return scan.fill(chunk);
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        } finally {
            leave();
        }
    }

    private synchronized void enter() {
        if (cancelled) {
            throw new CancellationException();
        }
        filling.add(Thread.currentThread());
    }

    private synchronized void leave() {
        filling.remove(Thread.currentThread());
    }

    private static DuckDBColumnType typeOf(ColumnType type) {
        return switch (type) {
            case BOOLEAN -> DuckDBColumnType.BOOLEAN;
            case BIGINT -> DuckDBColumnType.BIGINT;
            case DOUBLE -> DuckDBColumnType.DOUBLE;
            case VARCHAR -> DuckDBColumnType.VARCHAR;
            case TIMESTAMPTZ -> DuckDBColumnType.TIMESTAMP_WITH_TIME_ZONE;
        };
    }
}
