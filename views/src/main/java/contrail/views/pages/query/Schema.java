package contrail.views.pages.query;

import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The names and meanings of a recording's tables. Unlike the tables, it does not hold the recording. */
record Schema(List<Entry> derived, List<Entry> events) {
    static final Schema EMPTY = new Schema(List.of(), List.of());

    /** A table, or a column, which has a type and no columns. */
    record Entry(String name, String type, String meaning, List<Entry> columns) {
        /** The name as a query must write it. Quotes are always right, also around a word that SQL reserves. */
        String quoted() {
            return '"' + name.replace("\"", "\"\"") + '"';
        }

        boolean mentions(String lowerCase) {
            return (name + "\n" + meaning).toLowerCase(Locale.ROOT).contains(lowerCase);
        }
    }

    static Schema of(List<Table<?>> tables) {
        List<Entry> derived = new ArrayList<>();
        List<Entry> events = new ArrayList<>();
        for (Table<?> table : tables) {
            List<Entry> columns = table.columns().stream().map(Schema::entryOf).toList();
            List<Entry> group = table.isEventType() ? events : derived;
            group.add(new Entry(table.name(), "", table.meaning(), columns));
        }
        events.sort(Comparator.comparing(Entry::name, String.CASE_INSENSITIVE_ORDER));
        return new Schema(List.copyOf(derived), List.copyOf(events));
    }

    /** A table that mentions the text keeps all its columns. Any other keeps those that mention it, if there are some. */
    Schema matching(String text) {
        String lowerCase = text.toLowerCase(Locale.ROOT);
        return new Schema(matching(derived, lowerCase), matching(events, lowerCase));
    }

    private static List<Entry> matching(List<Entry> tables, String lowerCase) {
        List<Entry> found = new ArrayList<>();
        for (Entry table : tables) {
            List<Entry> columns = table.columns.stream()
                    .filter(column -> column.mentions(lowerCase))
                    .toList();
            if (table.mentions(lowerCase)) {
                found.add(table);
            } else if (!columns.isEmpty()) {
                found.add(new Entry(table.name, table.type, table.meaning, columns));
            }
        }
        return found;
    }

    private static Entry entryOf(TableColumn<?> column) {
        return new Entry(column.name(), column.type().name().toLowerCase(Locale.ROOT), column.meaning(), List.of());
    }
}
