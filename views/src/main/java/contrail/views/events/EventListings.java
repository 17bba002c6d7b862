package contrail.views.events;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Secrets;
import contrail.model.table.Column;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.model.table.EventType;
import contrail.model.table.Field;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import contrail.views.listing.Rows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A table of events as a listing, whose rows are made only when they are looked at. */
public final class EventListings {
    private EventListings() {}

    static Listing<EventRef> of(Scope scope, EventTable table, boolean revealSecrets) {
        IntArrayList rows = new IntArrayList();
        scope.forEachRow(table, rows::add);
        Listing<EventRef> listing = Listing.of(
                        table.type().name(),
                        table.type().label(),
                        Rows.of(rows.size(), index -> new EventRef(table, rows.getInt(index))))
                .with("start", "Start", Cell.TIME, EventRef::start);
        if (table.longestNanos() > 0) {
            listing = listing.with("durationNanos", "Duration", Cell.DURATION, EventRef::duration);
        }
        listing = listing.with(
                "thread",
                "Thread",
                Cell.TEXT,
                event -> event.thread() == 0 ? "" : scope.recording().threadName(event.thread()));
        for (Listing.Attribute<EventRef> field : fields(scope.recording(), table, revealSecrets)) {
            listing = listing.with(field.key(), field.title(), field.cell(), field.getter());
        }
        return listing;
    }

    public static List<Listing.Attribute<EventRef>> fields(
            Recording recording, EventTable table, boolean revealSecrets) {
        return IntStream.range(0, table.type().fields().size())
                .mapToObj(index -> {
                    Field field = table.type().fields().get(index);
                    Column column = table.column(index);
                    // Masking costs several searches, and most columns repeat a few texts.
                    Map<Long, String> masked = new ConcurrentHashMap<>();
                    boolean ordinary = table.type().privacy() == EventType.Privacy.ORDINARY;
                    return new Listing.Attribute<EventRef>(
                            field.name(), field.label() + unit(field.type()), cell(field.type()), event -> {
                                long value = column.get(event.row());
                                return switch (field.type()) {
                                    case TEXT ->
                                        revealSecrets || value == 0
                                                ? table.symbols().text((int) value, "")
                                                : ordinary && masked.size() < 10_000
                                                        ? masked.computeIfAbsent(
                                                                value,
                                                                _ -> Secrets.mask(table.symbols()
                                                                        .text((int) value, "")))
                                                        : Secrets.maskedText(table, field.name(), event.row());
                                    case THREAD -> value == 0 ? null : recording.threadName((int) value);
                                    case STACK ->
                                        value == 0
                                                ? ""
                                                : table.symbols()
                                                        .frame((int) value)
                                                        .toString();
                                    case BOOLEAN -> value == Column.ABSENT ? null : (Object) (value == 1);
                                    case ADDRESS -> value == Column.ABSENT ? null : "0x" + Long.toHexString(value);
                                    case DECIMAL, FRACTION, BYTES_PER_SECOND, BITS_PER_SECOND, HERTZ ->
                                        (Object) column.getDouble(event.row());
                                    case INTEGER, BYTES, DURATION, TIME -> (Object) value;
                                };
                            });
                })
                .toList();
    }

    private static Cell cell(Field.Type type) {
        return switch (type) {
            case INTEGER -> Cell.ID;
            case DECIMAL, BYTES_PER_SECOND, BITS_PER_SECOND, HERTZ -> Cell.DECIMAL;
            case FRACTION -> Cell.FRACTION;
            case BYTES -> Cell.BYTES;
            case DURATION -> Cell.DURATION;
            case TIME -> Cell.TIME;
            case BOOLEAN, ADDRESS, TEXT, THREAD, STACK -> Cell.TEXT;
        };
    }

    private static String unit(Field.Type type) {
        return switch (type) {
            case BYTES_PER_SECOND -> " (B/s)";
            case BITS_PER_SECOND -> " (bit/s)";
            case HERTZ -> " (Hz)";
            default -> "";
        };
    }
}
