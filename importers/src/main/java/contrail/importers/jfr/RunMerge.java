package contrail.importers.jfr;

import contrail.importers.jfr.run.RecorderSettings;
import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.jfr.run.RunThreads;
import contrail.importers.meaning.ModuleEdges;
import contrail.model.Cancellation;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.TableMerge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Joins the chunks of one run. */
final class RunMerge {
    private RunMerge() {}

    /** Empties the chunks as it goes, so that only the types being merged are in memory twice. */
    static Run of(List<ChunkData> chunks, TimeRange span) {
        boolean profiler =
                chunks.stream().anyMatch(data -> RunGrouping.profiler(data).isPresent());
        Map<String, List<TableMerge.Part>> parts = new HashMap<>();
        RunThreads threads = new RunThreads();
        RecorderSettings settings = new RecorderSettings();
        ModuleEdges modules = new ModuleEdges();
        for (ChunkData data : chunks) {
            int[] threadMap = threads.map(data.threads());
            data.tables().forEach((name, batches) -> {
                List<TableMerge.Part> ofType = parts.computeIfAbsent(name, _ -> new ArrayList<>());
                batches.forEach(batch -> ofType.add(new TableMerge.Part(batch, threadMap)));
            });
            data.tables().clear();
            settings.addAll(data.settings());
            modules.addAll(data.modules());
        }
        Cancellation.check();
        Map<String, EventTable> merged = merge(parts);
        ChunkData first = chunks.getFirst();
        boolean openJ9 = !profiler && isOpenJ9(merged, first.chunk());
        RunTables tables = new RunTables(merged, first.symbols(), settings, openJ9, profiler);
        if (openJ9) {
            merged.values().forEach(threads::markVirtualByStacks);
        }
        return new Run(tables, threads, openJ9 ? modules.buildSketch() : modules.build(true), span);
    }

    private static Map<String, EventTable> merge(Map<String, List<TableMerge.Part>> parts) {
        Map<String, EventTable> merged = new ConcurrentHashMap<>();
        List.copyOf(parts.entrySet()).parallelStream().forEach(type -> {
            merged.put(type.getKey(), TableMerge.merge(type.getValue()));
            type.getValue().clear();
        });
        return new TreeMap<>(merged);
    }

    private static boolean isOpenJ9(Map<String, EventTable> tables, Chunk first) {
        EventTable vm = tables.get("jdk.JVMInformation");
        String vmName = vm == null ? null : vm.text("jvmName", 0);
        return vmName == null ? first.openJ9() : vmName.contains("J9");
    }
}
