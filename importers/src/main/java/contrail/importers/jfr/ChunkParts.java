package contrail.importers.jfr;

import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.SymbolMove;
import contrail.model.data.table.Symbols;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes new data from a decoded chunk, which stays as it is. Making a recording uses up the data that it is given. */
final class ChunkParts {
    /** The types of event that say what the JVM is, and not what it did. They are written once, or once in a chunk. */
    private static final Pattern DESCRIPTION = Pattern.compile(
            "jdk\\.(\\w+(Information|Configuration|Flag|Agent)|Initial\\w+|Active(Setting|Recording)|CPUTimeStampCounter)");

    private ChunkParts() {}

    static ChunkData copy(ChunkData data) {
        return changed(data, data.chunk(), data.symbols(), table -> table);
    }

    static ChunkData moved(ChunkData data, SymbolMove move) {
        return changed(data, data.chunk(), move.target(), move::move);
    }

    /** Keeps the events that end at this time or later, and the JVM's description. */
    static ChunkData since(ChunkData data, long nanos) {
        return part(data, table -> {
            boolean keepsAll = describesJvm(table) || table.start(0) >= nanos;
            return keepsAll ? table : table.filtered(row -> table.end(row) >= nanos);
        });
    }

    /** Keeps the events that began before this time and went on after it. */
    static ChunkData underWayAt(ChunkData data, long nanos) {
        return part(data, table -> table.filtered(row -> table.duration(row) > 0 && table.start(row) < nanos));
    }

    /** Returns the same events under a corrected header, moved by as much as its start. */
    static ChunkData under(ChunkData data, ChunkHeader header) {
        Chunk chunk = data.chunk();
        Chunk corrected = new Chunk(chunk.input(), chunk.offset(), chunk.length(), header);
        long shift = header.startNanos() - chunk.startNanos();
        int[] sameThreads = IntStream.range(0, data.threads().size()).toArray();
        return changed(data, corrected, data.symbols(), table -> table.moved(shift, sameThreads));
    }

    /** Keeps only the JVM's description, and of that only the types that pass. */
    static ChunkData description(ChunkData data, Predicate<String> isWanted) {
        return part(data, table -> {
            boolean keeps = describesJvm(table) && isWanted.test(table.type().name());
            return keeps ? table : EventTable.empty(table.type());
        });
    }

    private static boolean describesJvm(EventTable table) {
        return DESCRIPTION.matcher(table.type().name()).matches();
    }

    /** A thread whose events are all gone may have ended, and must not be listed as if it lived on. */
    private static ChunkData part(ChunkData data, UnaryOperator<EventTable> keep) {
        ChunkData part = changed(data, data.chunk(), data.symbols(), keep);
        BitSet used = new BitSet();
        used.set(0);
        part.allTables().forEach(table -> markThreads(table, used));
        int[] newIds = new int[data.threads().size()];
        part.threads().clear();
        used.stream().forEach(id -> {
            newIds[id] = part.threads().size();
            part.threads().add(data.threads().get(id));
        });
        part.tables().values().forEach(batches -> batches.replaceAll(table -> table.moved(0, newIds)));
        return part;
    }

    private static void markThreads(EventTable table, BitSet used) {
        IntStream.range(0, table.size()).map(table::thread).forEach(used::set);
        for (Field field : table.type().fields()) {
            if (field.type() == Field.Type.THREAD) {
                IntStream.range(0, table.size())
                        .map(table.column(field)::getInt)
                        .forEach(used::set);
            }
        }
    }

    private static ChunkData changed(ChunkData data, Chunk chunk, Symbols symbols, UnaryOperator<EventTable> change) {
        ChunkData result = new ChunkData(chunk, symbols);
        result.threads().addAll(data.threads().subList(1, data.threads().size()));
        result.settings().addAll(data.settings());
        result.modules().addAll(data.modules());
        for (EventTable table : data.allTables()) {
            result.addTable(change.apply(table));
        }
        return result;
    }
}
