package contrail.importers.xtrace;

import contrail.importers.meaning.FrameText;
import contrail.model.data.facts.Activities;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Every line as an event: a table per tracepoint, with the stacks that {@code jstacktrace} adds later. */
final class TracepointTables {
    private static final Field MESSAGE = new Field("message", "Message", Field.Type.TEXT);
    private static final Field RECEIVER = new Field("this", "Receiver", Field.Type.ADDRESS);
    /** The fields of an entry with a receiver. Other tracepoints have all but the last. */
    private static final List<Field> FIELDS = List.of(MESSAGE, Field.FILE, Field.LINE, RECEIVER);

    private static final int MESSAGE_AT = FIELDS.indexOf(MESSAGE);
    private static final int FILE_AT = FIELDS.indexOf(Field.FILE);
    private static final int LINE_AT = FIELDS.indexOf(Field.LINE);
    private static final int RECEIVER_AT = FIELDS.indexOf(RECEIVER);
    private static final String THIS = ", this = 0x";
    /** The line "jstacktrace:", which the frames follow. */
    private static final int HEADING_ID = 0;

    private static final Pattern FRAME = Pattern.compile("\\[\\d+] +(\\S.*)");

    private record Pending(long fileAndLine, int call, List<Frame> frames) {}

    private final Symbols symbols;
    private final Map<String, Int2ObjectOpenHashMap<TableBuilder>> builders = new HashMap<>();
    private final SliceCache<Integer> methodMessages;

    /** Stack ids by the {@linkplain #placeOf place} of their line. */
    private final Long2IntOpenHashMap stacks = new Long2IntOpenHashMap();

    private final CallTracker calls;
    /** The place of each thread's last line. It is negated for a method line, whose call gets the stack too. */
    private final Int2LongOpenHashMap lastLine = new Int2LongOpenHashMap();

    private final Int2ObjectOpenHashMap<Pending> pending = new Int2ObjectOpenHashMap<>();

    TracepointTables(Symbols symbols, CallTracker calls) {
        this.calls = calls;
        this.symbols = symbols;
        methodMessages = new SliceCache<>(symbols::intern);
    }

    /** Returns the text id of the message. An entry's receiver has its own column, so that its messages repeat. */
    int add(Tracepoint point, boolean isCall) {
        Int2ObjectOpenHashMap<TableBuilder> ofComponent =
                builders.computeIfAbsent(point.component, _ -> new Int2ObjectOpenHashMap<>());
        TableBuilder table = ofComponent.get(point.id);
        boolean hasReceiver = isCall && MethodLine.hasReceiver(point.id);
        if (table == null) {
            String name = point.component + "." + point.id;
            List<Field> fields = hasReceiver ? FIELDS : FIELDS.subList(0, RECEIVER_AT);
            List<String> category = List.of("Tracepoints", point.component);
            table = new TableBuilder(new EventType(name, name, category, fields), symbols);
            ofComponent.put(point.id, table);
        }
        table.add(point.nanos, 0, point.thread, 0).set(FILE_AT, point.file).set(LINE_AT, point.line);
        int length = hasReceiver ? splitReceiver(point, table) : point.length;
        int message = isCall ? methodMessages.get(point.chars, 0, length) : symbols.intern(point.message());
        table.set(MESSAGE_AT, message);
        return message;
    }

    List<EventTable> build() {
        pending.values().forEach(this::attach);
        return builders.values().stream()
                .flatMap(byId -> byId.values().stream())
                .map(TableBuilder::build)
                .map(table -> stacks.isEmpty() ? table : withStacks(table))
                .toList();
    }

    private EventTable withStacks(EventTable table) {
        Column files = table.column(FILE_AT);
        Column lines = table.column(LINE_AT);
        return table.withStacks(row -> stacks.get(placeOf(files.getInt(row), lines.getInt(row))));
    }

    /** Packs a file's text id and a line number into one key. */
    private static long placeOf(int file, int line) {
        return (long) file << Integer.SIZE | line;
    }

    static Activities marks(EventTable table) {
        return new Activities(Activities.Kind.MARK, table, table.column(MESSAGE));
    }

    /** Moves the address at the end of the message into its field, and returns the length of what is left. */
    private static int splitReceiver(Tracepoint point, TableBuilder table) {
        char[] chars = point.chars;
        long address = 0;
        int at = point.length;
        for (int shift = 0; at > 0 && shift < Long.SIZE && HexFormat.isHexDigit(chars[at - 1]); shift += 4) {
            address |= (long) HexFormat.fromHexDigit(chars[--at]) << shift;
        }
        for (int i = THIS.length() - 1; i >= 0; i--) {
            if (at == 0 || chars[--at] != THIS.charAt(i)) {
                return point.length;
            }
        }
        table.set(RECEIVER_AT, address);
        return at;
    }

    /** Notes a line that a stack could belong to. */
    void noteLine(Tracepoint point, boolean isMethodLine) {
        long place = placeOf(point.file, point.line);
        lastLine.put(point.thread, isMethodLine ? -place : place);
    }

    /** Gathers the frames of a {@code jstacktrace}, and gives them to the thread's tracepoint before. */
    void addFrame(Tracepoint point) {
        if (point.id == HEADING_ID) {
            long place = lastLine.get(point.thread);
            int call = place < 0 ? calls.lastCall(point.thread) : -1;
            Pending before = pending.put(point.thread, new Pending(Math.abs(place), call, new ArrayList<>()));
            attach(before);
        } else if (pending.containsKey(point.thread)) {
            point.match(FRAME)
                    .ifPresent(frame -> pending.get(point.thread).frames.add(FrameText.parse(frame.group(1))));
        }
    }

    private void attach(@Nullable Pending stack) {
        if (stack != null && !stack.frames.isEmpty()) {
            int id = symbols.internStack(stack.frames);
            stacks.put(stack.fileAndLine, id);
            if (stack.call >= 0) {
                calls.attachStack(stack.call, id);
            }
        }
    }
}
