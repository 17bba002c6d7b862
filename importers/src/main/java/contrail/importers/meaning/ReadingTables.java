package contrail.importers.meaning;

import contrail.model.data.facts.Facts;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects sizes of the memory that come one at a time, as in a text. */
public final class ReadingTables {
    private static final Field SIZE = new Field("size", "Size", Field.Type.BYTES);
    private static final EventType TYPE = new EventType("memory", "Memory", List.of(), List.of(SIZE));

    private final Symbols symbols = new Symbols();

    private record Part(MemoryReadings.Kind kind, String name) {}

    private final Map<Part, TableBuilder> tables = new LinkedHashMap<>();

    /** Passes over a size that is absent. */
    public void add(MemoryReadings.Kind kind, long nanos, long bytes) {
        add(new Part(kind, kind.label()), nanos, bytes);
    }

    public void addPart(String name, long nanos, long bytes) {
        add(new Part(MemoryReadings.Kind.PART, name), nanos, bytes);
    }

    private void add(Part part, long nanos, long bytes) {
        if (bytes != Column.ABSENT) {
            tables.computeIfAbsent(part, _ -> new TableBuilder(TYPE, symbols))
                    .add(nanos, 0, 0, 0)
                    .set(SIZE, bytes);
        }
    }

    public void addTo(Facts.Builder facts) {
        tables.forEach((part, builder) -> {
            EventTable table = builder.build();
            facts.add(new MemoryReadings(part.kind, part.name, table, table.column(SIZE)));
        });
    }
}
