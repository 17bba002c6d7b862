package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.ThreadState;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import org.jspecify.annotations.Nullable;

/** Reads and writes of files and sockets. */
final class TransferTopic {
    private TransferTopic() {}

    static Coverage extract(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        if (tables.openJ9() && !tables.has("jdk.SocketRead") && !tables.has("jdk.FileRead")) {
            return fromSamples(run, facts);
        }
        facts.add(onFiles(Waits.Kind.FILE_READ, tables.get("jdk.FileRead"), "bytesRead"));
        facts.add(onFiles(Waits.Kind.FILE_WRITE, tables.get("jdk.FileWrite"), "bytesWritten"));
        facts.add(onFiles(Waits.Kind.FILE_FORCE, tables.get("jdk.FileForce"), RunTables.NO_FIELD));
        facts.add(onSockets(Waits.Kind.SOCKET_READ, tables.get("jdk.SocketRead"), "bytesRead"));
        facts.add(onSockets(Waits.Kind.SOCKET_WRITE, tables.get("jdk.SocketWrite"), "bytesWritten"));
        return new EventCoverage(tables, "jdk.FileRead", "jdk.FileWrite", "jdk.SocketRead", "jdk.SocketWrite")
                .bySettings();
    }

    private static Coverage fromSamples(Run run, Facts.Builder facts) {
        WakeSamples samples = WakeSamples.of(run);
        samples.waits().values().stream()
                .filter(waits -> waits.kind().state() == ThreadState.IO)
                .forEach(facts::add);
        return new EventCoverage(run.tables(), "jdk.ExecutionSample")
                .caveat(
                        "OpenJ9 records no I/O. These waits are inferred from its samples, to within about 10 ms, and have no peer, path or size.")
                .byData(run.tables().has("jdk.ExecutionSample"));
    }

    private static Waits onFiles(Waits.Kind kind, EventTable table, String bytesField) {
        return transfers(kind, table, table.column("path", Field.Type.TEXT), bytesField);
    }

    private static Waits onSockets(Waits.Kind kind, EventTable table, String bytesField) {
        Column ports = RunTables.numbers(table, "port");
        Column peers = Column.of(table.size(), row -> table.symbols().intern(peer(table, row, ports.get(row))));
        return transfers(kind, table, peers, bytesField);
    }

    private static @Nullable String peer(EventTable table, int row, long port) {
        String host = table.text("host", row);
        String peer = host == null || host.isEmpty() ? table.text("address", row) : host;
        if (peer == null || port <= 0) {
            return peer;
        }
        boolean isIpv6 = peer.contains(":");
        return (isIpv6 ? "[" + peer + "]" : peer) + ":" + port;
    }

    private static Waits transfers(Waits.Kind kind, EventTable table, Column target, String bytesField) {
        Column noAddress = Column.constant(table.size(), Column.ABSENT);
        Column noThread = Column.constant(table.size(), 0);
        return new Waits(kind, table, target, noAddress, noThread, RunTables.numbers(table, bytesField), false);
    }
}
