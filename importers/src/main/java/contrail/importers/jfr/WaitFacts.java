package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.meaning.PauseTables;
import contrail.model.facts.Facts;
import contrail.model.facts.Pauses;
import contrail.model.facts.Waits;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stretches in which one thread, or all of them, did not run. */
final class WaitFacts {
    private WaitFacts() {}

    static void add(RunTables tables, Facts.Builder facts) {
        facts.ownerRule(tables.openJ9() ? Facts.OwnerRule.OWNER_AT_START : Facts.OwnerRule.LAST_RELEASER);
        facts.add(waits(Waits.Kind.MONITOR_ENTER, tables.get("jdk.JavaMonitorEnter"), "monitorClass", "previousOwner"));
        facts.add(waits(Waits.Kind.MONITOR_WAIT, tables.get("jdk.JavaMonitorWait"), "monitorClass", "notifier"));
        // OpenJ9 fills a park's class and address with things that are not the lock.
        EventTable parks = tables.get("jdk.ThreadPark");
        facts.add(
                tables.openJ9()
                        ? Waits.bare(Waits.Kind.PARK, parks, false)
                        : waits(Waits.Kind.PARK, parks, "parkedClass", ""));
        facts.add(Waits.bare(Waits.Kind.SLEEP, tables.get("jdk.ThreadSleep"), false));
        facts.add(transfers(Waits.Kind.FILE_READ, tables.get("jdk.FileRead"), "bytesRead"));
        facts.add(transfers(Waits.Kind.FILE_WRITE, tables.get("jdk.FileWrite"), "bytesWritten"));
        facts.add(transfers(Waits.Kind.FILE_FORCE, tables.get("jdk.FileForce"), ""));
        facts.add(transfers(Waits.Kind.SOCKET_READ, tables.get("jdk.SocketRead"), "bytesRead"));
        facts.add(transfers(Waits.Kind.SOCKET_WRITE, tables.get("jdk.SocketWrite"), "bytesWritten"));
        pauses(tables).addTo(facts);
        EventTable losses = tables.get("jdk.DataLoss");
        Column amounts = RunTables.numbers(losses, "amount");
        facts.lostBytes(IntStream.range(0, losses.size())
                .mapToLong(row -> Math.max(0, amounts.get(row)))
                .sum());
    }

    private static Waits waits(Waits.Kind kind, EventTable table, String subject, String other) {
        return new Waits(
                kind,
                table,
                table.column(subject, Field.Type.TEXT),
                RunTables.numbers(table, "address"),
                table.column(other, Field.Type.THREAD),
                Column.constant(table.size(), Column.ABSENT),
                false);
    }

    private static Waits transfers(Waits.Kind kind, EventTable table, String bytes) {
        Column ports = RunTables.numbers(table, "port");
        Column target = kind != Waits.Kind.SOCKET_READ && kind != Waits.Kind.SOCKET_WRITE
                ? table.column("path", Field.Type.TEXT)
                : Column.of(table.size(), row -> {
                    String host = table.text("host", row);
                    String peer = host == null || host.isEmpty() ? table.text("address", row) : host;
                    return table.symbols()
                            .intern(
                                    peer == null || ports.get(row) <= 0
                                            ? peer
                                            : (peer.contains(":") ? "[" + peer + "]" : peer) + ":" + ports.get(row));
                });
        return new Waits(
                kind,
                table,
                target,
                Column.constant(table.size(), Column.ABSENT),
                Column.constant(table.size(), 0),
                RunTables.numbers(table, bytes),
                false);
    }

    private static PauseTables pauses(RunTables tables) {
        PauseTables pauses = new PauseTables(tables.symbols());
        EventTable collections = tables.get("jdk.GarbageCollection");
        Column collectionIds = RunTables.numbers(collections, "gcId");
        Column paused = RunTables.numbers(collections, "sumOfPauses");
        Map<Long, String> names = new HashMap<>();
        for (int row = 0; row < collections.size(); row++) {
            String name = Stream.of(collections.text("name", row), collections.text("cause", row))
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(", "));
            names.put(collectionIds.get(row), name);
            // Without phases, a pause can be placed only if it was the whole collection.
            if (!tables.has("jdk.GCPhasePause") && paused.get(row) >= collections.duration(row) * 0.9) {
                pauses.add(Pauses.Kind.GC, collections.start(row), collections.end(row), name);
            }
        }
        EventTable phases = tables.get("jdk.GCPhasePause");
        Column phaseIds = RunTables.numbers(phases, "gcId");
        for (int row = 0; row < phases.size(); row++) {
            String phase = requireNonNullElse(phases.text("name", row), "GC Pause");
            pauses.add(
                    Pauses.Kind.GC,
                    phases.start(row),
                    phases.end(row),
                    phase.equals("GC Pause") ? names.getOrDefault(phaseIds.get(row), phase) : phase);
        }
        EventTable operations = tables.get("jdk.ExecuteVMOperation");
        Column stopped = RunTables.numbers(operations, "safepoint");
        for (int row = 0; row < operations.size(); row++) {
            if (stopped.get(row) == 1) {
                pauses.add(
                        Pauses.Kind.SAFEPOINT,
                        operations.start(row),
                        operations.end(row),
                        operations.text("operation", row));
            }
        }
        EventTable stops = tables.get("jdk.SafepointBegin");
        for (int row = 0; row < stops.size(); row++) {
            if (stops.duration(row) >= 1_000_000) {
                pauses.add(Pauses.Kind.SAFEPOINT, stops.start(row), stops.end(row), "the wait for threads to stop");
            }
        }
        return pauses;
    }
}
