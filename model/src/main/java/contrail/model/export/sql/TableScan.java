package contrail.model.export.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.model.TextOptions;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Secrets;
import contrail.model.export.catalog.ColumnType;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** One reading of a table: hands DuckDB the columns that a query uses, a chunk of rows at a time, with secrets masked. */
final class TableScan {
    private static final int MOST_REMEMBERED_TEXTS = 20_000;

    /** Longer texts, such as whole stacks, seldom come twice and would fill the heap. */
    private static final int LONGEST_REMEMBERED_TEXT = 250;

    private final List<JoinedTable.Heading> wanted;
    private final Iterator<Table<?>> parts;
    private final TextOptions options;
    private final Map<String, byte[]> shownTexts = new HashMap<>();
    private @Nullable Part<?> part;

    TableScan(JoinedTable table, List<JoinedTable.Heading> wanted, TextOptions options) {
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
                vector.setOffsetDateTime(row, EpochNanos.toInstant((Long) value).atOffset(ZoneOffset.UTC));
        }
    }

    /** The text in UTF-8, with its secrets masked. */
    private byte @Nullable [] shown(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (value instanceof Secrets.Secret secret) {
            return options.shown(secret).getBytes(UTF_8);
        }
        String text = value.toString();
        if (text.length() > LONGEST_REMEMBERED_TEXT) {
            return options.shown(text).getBytes(UTF_8);
        }
        if (shownTexts.size() > MOST_REMEMBERED_TEXTS) {
            shownTexts.clear();
        }
        return shownTexts.computeIfAbsent(text, _ -> options.shown(text).getBytes(UTF_8));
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
                JoinedTable.Heading heading = wanted.get(index);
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
