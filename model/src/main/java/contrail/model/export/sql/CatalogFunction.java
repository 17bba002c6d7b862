package contrail.model.export.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.model.TextOptions;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Secrets;
import contrail.model.export.catalog.ColumnType;
import contrail.model.export.catalog.Lines;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import contrail.model.export.sql.JoinedTable.Heading;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * The table function behind every view of a recording. It takes a table's number, so that nothing but numbers and safe
 * names is in a statement. DuckDB calls it on threads of its own.
 */
final class CatalogFunction implements DuckDBTableFunction<JoinedTable, CatalogFunction.TableScan, Object> {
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
        List<Heading> all = table.headings();
        List<Heading> wanted = new ArrayList<>();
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

    /** One reading of a table: hands DuckDB the columns that a query uses, a chunk of rows at a time, with secrets masked. */
    static final class TableScan {
        private static final int MOST_REMEMBERED_TEXTS = 50_000;

        /** Longer texts seldom come twice and would fill the heap. */
        private static final int LONGEST_REMEMBERED_TEXT = 250;

        private final List<Heading> wanted;
        private final Iterator<Table<?>> parts;
        private final TextOptions options;
        private final Map<String, String> shownTexts = new HashMap<>();
        private @Nullable Part<?> part;

        TableScan(JoinedTable table, List<Heading> wanted, TextOptions options) {
            this.wanted = wanted;
            this.parts = table.parts().iterator();
            this.options = options;
        }

        /** Returns the number of rows written, which is 0 at the end. */
        long fill(DuckDBDataChunkWriter chunk) {
            while (part == null || !part.rows.hasNext()) {
                if (!parts.hasNext()) {
                    return 0;
                }
                part = new Part<>(parts.next());
            }
            return part.fill(chunk);
        }

        private void write(DuckDBWritableVector vector, int row, ColumnType type, @Nullable Object value) {
            if (value == null) {
                vector.setNull(row);
                return;
            }
            switch (type) {
                case BOOLEAN -> vector.setBoolean(row, (Boolean) value);
                case BIGINT -> vector.setLong(row, ((Number) value).longValue());
                case DOUBLE -> vector.setDouble(row, ((Number) value).doubleValue());
                case VARCHAR -> throw new IllegalArgumentException("Texts are written a chunk at a time");
                case TIMESTAMPTZ ->
                    vector.setOffsetDateTime(
                            row, EpochNanos.toInstant((Long) value).atOffset(ZoneOffset.UTC));
            }
        }

        /** The text in UTF-8, with its secrets masked. */
        private byte @Nullable [] shown(@Nullable Object value) {
            String text = switch (value) {
                case null -> null;
                case Secrets.Secret secret -> options.shown(secret);
                case Lines lines -> lines.text(this::masked);
                default -> masked(value);
            };
            return text == null ? null : text.getBytes(UTF_8);
        }

        private String masked(Object value) {
            String text = value.toString();
            if (text.length() > LONGEST_REMEMBERED_TEXT) {
                return options.shown(text);
            }
            if (shownTexts.size() > MOST_REMEMBERED_TEXTS) {
                shownTexts.clear();
            }
            return shownTexts.computeIfAbsent(text, options::shown);
        }

        /** The rows of one recording. */
        private final class Part<T> {
            private final Table<T> table;
            private final Iterator<T> rows;

            Part(Table<T> table) {
                this.table = table;
                this.rows = table.rows().get().iterator();
            }

            long fill(DuckDBDataChunkWriter chunk) {
                List<T> batch = new ArrayList<>();
                while (batch.size() < chunk.capacity() && rows.hasNext()) {
                    batch.add(rows.next());
                }
                for (int index = 0; index < wanted.size(); index++) {
                    Heading heading = wanted.get(index);
                    TableColumn<T> column = columnNamed(heading.name());
                    DuckDBWritableVector vector = chunk.vector(index);
                    if (column != null && heading.type() == ColumnType.VARCHAR) {
                        vector.setStringUtf8Batch(0, texts(column, batch));
                        continue;
                    }
                    for (int row = 0; row < batch.size(); row++) {
                        write(vector, row, heading.type(), column == null ? null : column.valueOf(batch.get(row)));
                    }
                }
                return batch.size();
            }

            private byte[] @Nullable [] texts(TableColumn<T> column, List<T> batch) {
                byte[] @Nullable [] texts = new byte[batch.size()][];
                for (int row = 0; row < texts.length; row++) {
                    texts[row] = shown(column.valueOf(batch.get(row)));
                }
                return texts;
            }

            private @Nullable TableColumn<T> columnNamed(String name) {
                return table.columns().stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(null);
            }
        }
    }
}
