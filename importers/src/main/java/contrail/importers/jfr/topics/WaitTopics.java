package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.ThreadState;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import org.jspecify.annotations.Nullable;

/** The stretches in which a thread waited for a monitor, a permit, the clock, a file or a socket. */
final class WaitTopics {
    private WaitTopics() {}

    static Coverage monitorEnters(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        facts.add(tables.openJ9() ? Facts.OwnerRule.OWNER_AT_START : Facts.OwnerRule.LAST_RELEASER);
        facts.add(waits(Waits.Kind.MONITOR_ENTER, tables.get("jdk.JavaMonitorEnter"), "monitorClass", "previousOwner"));
        // OpenJ9 records monitor enters since the release that also brought these two events.
        boolean isRecentOpenJ9 = tables.has("jdk.JavaThreadStatistics") || tables.has("jdk.ThreadDump");
        EventCoverage coverage = new EventCoverage(tables, "jdk.JavaMonitorEnter")
                .recordedByOpenJ9(isRecentOpenJ9 && recordsEveryWait(tables))
                .caveat("A wait is recorded only when it ends.");
        if (tables.profiler() && !tables.has("jdk.ThreadCPULoad") && !tables.has("jdk.GCConfiguration")) {
            coverage.caveat("The profiler samples lock waits and never names a holder.");
        }
        if (run.threads().anyIsVirtual()) {
            coverage.caveat("Virtual threads that unmount to wait for a monitor may leave no event.");
        }
        return coverage.bySettings();
    }

    static Coverage monitorWaits(Run run, Facts.Builder facts) {
        facts.add(waits(Waits.Kind.MONITOR_WAIT, run.tables().get("jdk.JavaMonitorWait"), "monitorClass", "notifier"));
        return cover(run, "jdk.JavaMonitorWait", Waits.Kind.MONITOR_WAIT, facts);
    }

    static Coverage parks(Run run, Facts.Builder facts) {
        EventTable parks = run.tables().get("jdk.ThreadPark");
        if (run.tables().openJ9()) {
            // OpenJ9 fills a park's class and address with things that are not the lock.
            facts.add(Waits.bare(Waits.Kind.PARK, parks, false));
        } else {
            facts.add(waits(Waits.Kind.PARK, parks, "parkedClass", RunTables.NO_FIELD));
        }
        return cover(run, "jdk.ThreadPark", Waits.Kind.PARK, facts);
    }

    static Coverage sleeps(Run run, Facts.Builder facts) {
        facts.add(Waits.bare(Waits.Kind.SLEEP, run.tables().get("jdk.ThreadSleep"), false));
        return cover(run, "jdk.ThreadSleep", Waits.Kind.SLEEP, facts);
    }

    static Coverage pinning(Run run, Facts.Builder facts) {
        EventTable pinned = run.tables().get("jdk.VirtualThreadPinned");
        facts.add(new Activities(Activities.Kind.PINNED, pinned, pinned.column("pinnedReason", Field.Type.TEXT)));
        return new EventCoverage(run.tables(), "jdk.VirtualThreadPinned")
                .unknownToOpenJ9()
                .bySettings();
    }

    /** Where OpenJ9 has such events switched off, its samples still show some of the waits. */
    private static Coverage cover(Run run, String type, Waits.Kind kind, Facts.Builder facts) {
        RunTables tables = run.tables();
        boolean isOn = recordsEveryWait(tables);
        if (tables.openJ9()
                && !isOn
                && !tables.has(type)
                && WakeSamples.of(run).waits().get(kind) instanceof Waits sampled) {
            facts.add(sampled);
        }
        return new EventCoverage(tables, type).recordedByOpenJ9(isOn).bySettings();
    }

    /** OpenJ9's second recorder can switch events off without saying so, and may leave out the JVM's description. */
    private static boolean recordsEveryWait(RunTables tables) {
        String arguments = requireNonNullElse(tables.firstText("jdk.JVMInformation", "jvmArguments"), "");
        return tables.has("jdk.JVMInformation") && !arguments.contains("+EnableOpenJ9ExperimentalFlightRecording");
    }

    private static Waits waits(Waits.Kind kind, EventTable table, String subjectField, String otherField) {
        Column subject = table.column(subjectField, Field.Type.TEXT);
        Column address = RunTables.numbers(table, "address");
        Column other = table.column(otherField, Field.Type.THREAD);
        Column noBytes = Column.constant(table.size(), Column.ABSENT);
        return new Waits(kind, table, subject, address, other, noBytes, false);
    }

    /** Reads and writes of files and sockets. */
    static Coverage transfers(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        if (tables.openJ9() && !tables.has("jdk.SocketRead") && !tables.has("jdk.FileRead")) {
            return transfersFromSamples(run, facts);
        }
        facts.add(onFiles(Waits.Kind.FILE_READ, tables.get("jdk.FileRead"), "bytesRead"));
        facts.add(onFiles(Waits.Kind.FILE_WRITE, tables.get("jdk.FileWrite"), "bytesWritten"));
        facts.add(onFiles(Waits.Kind.FILE_FORCE, tables.get("jdk.FileForce"), RunTables.NO_FIELD));
        facts.add(onSockets(Waits.Kind.SOCKET_READ, tables.get("jdk.SocketRead"), "bytesRead"));
        facts.add(onSockets(Waits.Kind.SOCKET_WRITE, tables.get("jdk.SocketWrite"), "bytesWritten"));
        return new EventCoverage(tables, "jdk.FileRead", "jdk.FileWrite", "jdk.SocketRead", "jdk.SocketWrite")
                .bySettings();
    }

    private static Coverage transfersFromSamples(Run run, Facts.Builder facts) {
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
        return transfersTo(kind, table, table.column("path", Field.Type.TEXT), bytesField);
    }

    private static Waits onSockets(Waits.Kind kind, EventTable table, String bytesField) {
        Column ports = RunTables.numbers(table, "port");
        Column peers = Column.of(table.size(), row -> table.symbols().intern(peer(table, row, ports.get(row))));
        return transfersTo(kind, table, peers, bytesField);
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

    private static Waits transfersTo(Waits.Kind kind, EventTable table, Column target, String bytesField) {
        Column noAddress = Column.constant(table.size(), Column.ABSENT);
        Column noThread = Column.constant(table.size(), 0);
        return new Waits(kind, table, target, noAddress, noThread, RunTables.numbers(table, bytesField), false);
    }
}
