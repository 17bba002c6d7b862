package contrail.model.export.sql;

import static java.util.Objects.requireNonNull;

import contrail.model.export.catalog.Table;
import contrail.model.export.sql.JoinedTable.Heading;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The view that joins the Parquet files of a table, in one data set or several, and the loaded rows of the same name. */
final class StoredView {
    /** No column of a table can have this name. */
    private static final String FILE = "file name";

    private final List<StoredTable> parts;
    private final Map<String, Heading> headings = new LinkedHashMap<>();

    StoredView(List<StoredTable> parts, List<Heading> loaded) {
        this.parts = parts;
        parts.forEach(part ->
                part.columns().forEach(column -> new Heading(column.name(), column.type()).addTo(headings)));
        loaded.forEach(heading -> heading.addTo(headings));
    }

    /** Whether the name stands in the query as a word. */
    static boolean isNamed(String table, String query) {
        return Pattern.compile("(?<!\\w)" + Pattern.quote(table) + "(?!\\w)", Pattern.CASE_INSENSITIVE)
                .matcher(query)
                .find();
    }

    /** The view's statement, for one query. */
    String select(String query, Optional<String> loadedRows) {
        return isNamed(parts.getFirst().name(), query) ? withFiles(loadedRows) : withoutFiles();
    }

    /** The columns alone, so that the table can be listed and suggested without opening its files. */
    private String withoutFiles() {
        return "SELECT " + nulls(headings.values())
                + " WHERE error('A table of a data set must be named in full in the query.')";
    }

    private String withFiles(Optional<String> loadedRows) {
        List<String> selects = new ArrayList<>();
        selects.add("SELECT " + nulls(headings.values()) + " WHERE false");
        parts.stream()
                .filter(part -> !part.files().get().isEmpty())
                .map(this::read)
                .forEach(selects::add);
        loadedRows.ifPresent(selects::add);
        String typed = headings.values().stream()
                .map(heading ->
                        Quoted.name(heading.name()) + "::" + heading.type() + " AS " + Quoted.name(heading.name()))
                .collect(Collectors.joining(", "));
        return "SELECT " + typed + " FROM (" + String.join(" UNION ALL BY NAME ", selects) + ")";
    }

    /** The recording is cut from the path here, because DuckDB would make a column of every folder above with an = in its name. */
    private String read(StoredTable part) {
        Map<Heading, List<String>> values = new LinkedHashMap<>();
        List<Heading> stored = new ArrayList<>();
        for (StoredTable.Column column : part.columns()) {
            Heading heading = requireNonNull(headings.get(column.name().toLowerCase(Locale.ROOT)));
            values.computeIfAbsent(heading, _ -> new ArrayList<>())
                    .add(Quoted.name(column.stored()) + "::" + heading.type());
            stored.add(new Heading(column.stored(), column.type()));
        }
        String columns = values.entrySet().stream()
                .map(value -> oneOf(value.getValue()) + " AS "
                        + Quoted.name(value.getKey().name()))
                .collect(Collectors.joining(", "));
        String files =
                Quoted.list(part.files().get().stream().map(Quoted::pattern).toList());
        String recording =
                "regexp_extract(" + Quoted.name(FILE) + ", '=([^=]*).data.parquet$', 1) AS " + Table.RECORDING;
        String read = "read_parquet(" + files + ", union_by_name = true, hive_partitioning = false, filename = "
                + Quoted.text(FILE) + ")";
        return "SELECT " + columns + " FROM (SELECT " + nulls(stored) + " WHERE false UNION ALL BY NAME SELECT *, "
                + recording + " FROM " + read + ")";
    }

    private static String oneOf(List<String> values) {
        return values.size() == 1 ? values.getFirst() : "coalesce(" + String.join(", ", values) + ")";
    }

    private static String nulls(Collection<Heading> columns) {
        return columns.stream()
                .map(column -> "NULL::" + column.type() + " AS " + Quoted.name(column.name()))
                .collect(Collectors.joining(", "));
    }
}
