package contrail.model.export.sql;

import contrail.model.export.catalog.ColumnType;
import contrail.model.export.catalog.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The tables of one name in several recordings, with every column that any of them has. */
record JoinedTable(String name, Map<String, Heading> columnsByLowerCase, List<Table<?>> parts) {
    record Heading(String name, ColumnType type) {
        /** Adds it under its name in lower case. Where that is taken, the type is widened to hold both. */
        void addTo(Map<String, Heading> headings) {
            headings.merge(lower(name), this, (first, _) -> new Heading(first.name, first.type.widenedFor(type)));
        }
    }

    static List<JoinedTable> of(List<Table<?>> tables) {
        Map<String, JoinedTable> byName = new LinkedHashMap<>();
        for (Table<?> table : tables) {
            JoinedTable joined = byName.computeIfAbsent(
                    lower(table.name()), _ -> new JoinedTable(table.name(), new LinkedHashMap<>(), new ArrayList<>()));
            joined.parts.add(table);
            table.columns()
                    .forEach(column -> new Heading(column.name(), column.type()).addTo(joined.columnsByLowerCase));
        }
        return List.copyOf(byName.values());
    }

    List<Heading> headings() {
        return List.copyOf(columnsByLowerCase.values());
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
