package contrail.importers.machine;

import contrail.importers.files.Input;
import contrail.importers.files.PlainLines;
import contrail.importers.meaning.LogRecording;
import contrail.importers.meaning.Stamp;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.Origin;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The output of top. With -H it gives the load of each thread of a JVM, and otherwise that of the machine. */
final class Top implements MachineFormat.Tool {
    static final Pattern COLUMNS = Pattern.compile(" *PID +USER .*%CPU.* COMMAND");
    private static final Pattern SHARE = Pattern.compile("(\\d{1,3}[.,]\\d) ?%? ?(id|wa|st)\\b");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,12}(?:[.,]\\d+)?)([mgt]?)");
    private static final Pattern TIME = Pattern.compile("(\\d{1,6}):(\\d\\d[.,]\\d\\d)");
    private static final Pattern OF_JVM = Pattern.compile(
            "java|VM Thread|VM Periodic|Signal Dispatch|Reference Handl|C[12] Compiler|JIT |GC |G1 |Finalizer");
    private static final long SECOND = 1_000_000_000;

    /** Snapshots further apart than this are not one series. */
    private static final long LONGEST_STEP_NANOS = 300 * SECOND;

    /** A line of a snapshot. Threads of one process have the same user and size. */
    private record Task(long id, String process, String name, double cores, long cpuNanos, long residentBytes) {}

    private record Snapshot(Input input, Stamp stamp, Map<String, Double> shares, List<Task> tasks) {}

    /** The snapshots that show one JVM, or none. */
    private static final class Series {
        private final LogRecording recording = new LogRecording(Origin.Kind.READINGS);
        private final TableBuilder loads = new TableBuilder(ThreadLoad.TYPE, new Symbols());
        private final MachineRows machine = new MachineRows();
        private final Map<Long, Task> last = new HashMap<>();
        private @Nullable Snapshot before;
    }

    private final List<Snapshot> snapshots = new ArrayList<>();
    private List<String> columns = List.of();

    @Override
    public void read(Input input) throws IOException {
        List<Snapshot> found = new ArrayList<>();
        List<Stamp> stamps = new ArrayList<>();
        PlainLines.read(input, _ -> {}, (written, _, _) -> {
            String line = written.strip();
            boolean hasHeading = COLUMNS.matcher(line).lookingAt();
            Optional<Task> task = hasHeading ? Optional.empty() : task(line);
            if (task.isEmpty()) {
                Stamp.in(line, input.modified())
                        .map(stamp -> stamp.after(stamps.isEmpty() ? null : stamps.getLast()))
                        .ifPresent(stamps::add);
            }
            if (line.startsWith("top - ")
                    || (hasHeading && (found.isEmpty() || !found.getLast().tasks.isEmpty()))) {
                Stamp stamp = stamps.isEmpty() ? new Stamp(EpochNanos.of(input.modified()), null, 0) : stamps.getLast();
                found.add(new Snapshot(input, stamp, new HashMap<>(), new ArrayList<>()));
            }
            if (hasHeading) {
                columns = List.of(line.split(" +", -1));
            } else if (!found.isEmpty() && line.contains("Cpu(s)")) {
                SHARE.matcher(line)
                        .results()
                        .forEach(share ->
                                found.getLast().shares.put(share.group(2), LogRecording.decimal(share.group(1)) / 100));
            } else if (!found.isEmpty()) {
                task.ifPresent(found.getLast().tasks::add);
            }
            return true;
        });
        // The first summary of a run of top is the mean since the machine started.
        found.stream().findFirst().ifPresent(first -> first.shares.clear());
        snapshots.addAll(found);
    }

    private Optional<Task> task(String line) {
        String[] cells = line.split(" +", Math.max(1, columns.size()));
        if (columns.isEmpty()
                || cells.length < columns.size()
                || !cells[0].matches("\\d{1,9}")
                || !cell(cells, "%CPU").matches("\\d{1,5}([.,]\\d+)?")) {
            return Optional.empty();
        }
        Matcher time = TIME.matcher(cell(cells, "TIME+"));
        Matcher size = SIZE.matcher(cell(cells, "RES"));
        long cpu = time.matches()
                ? Math.round((60 * LogRecording.decimal(time.group(1)) + LogRecording.decimal(time.group(2))) * SECOND)
                : Column.ABSENT;
        long resident = size.matches() ? bytes(size) : Column.ABSENT;
        return Optional.of(new Task(
                Long.parseLong(cells[0]),
                cell(cells, "USER") + " " + cell(cells, "VIRT"),
                cells[cells.length - 1],
                LogRecording.decimal(cell(cells, "%CPU")) / 100,
                cpu,
                resident));
    }

    private String cell(String[] cells, String column) {
        return columns.contains(column) ? cells[columns.indexOf(column)] : "";
    }

    @Override
    public List<Recording> finish() {
        List<Series> all = new ArrayList<>();
        Series ofMachine = new Series();
        snapshots.sort(Comparator.comparingLong(snapshot -> snapshot.stamp.nanos()));
        for (Snapshot snapshot : snapshots) {
            Cancellation.check();
            List<List<Task>> jvms = snapshot.tasks.stream()
                    .collect(Collectors.groupingBy(Task::process, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .filter(tasks -> tasks.size() > 1
                            && (tasks.size() == snapshot.tasks.size()
                                    || tasks.stream()
                                            .anyMatch(task ->
                                                    OF_JVM.matcher(task.name).lookingAt())))
                    .toList();
            for (List<Task> threads : jvms) {
                Series series = all.stream()
                        .filter(known -> threads.stream().anyMatch(thread -> known.last.containsKey(thread.id)))
                        .findFirst()
                        .orElseGet(Series::new);
                if (series.before == null) {
                    all.add(series);
                }
                add(series, snapshot, threads);
            }
            if (jvms.isEmpty()) {
                add(ofMachine, snapshot, List.of());
            }
        }
        return Stream.concat(all.stream(), Stream.of(ofMachine))
                .filter(series -> series.before != null)
                .map(Top::build)
                .toList();
    }

    /** The CPU time gives the mean since the snapshot before. A first snapshot shows a moment, and stands for the second of its time. */
    private static void add(Series series, Snapshot snapshot, List<Task> threads) {
        long now = snapshot.stamp.nanos();
        long step = series.before == null ? 0 : now - series.before.stamp.nanos();
        boolean follows = step > 0 && step <= LONGEST_STEP_NANOS;
        TimeRange time = new TimeRange(now - (follows ? step : SECOND), now);
        series.recording.readFrom(snapshot.input);
        series.recording.lack = snapshot.stamp.lack();
        series.recording.covers(time.startNanos());
        series.recording.covers(now);
        for (Task thread : threads) {
            Task before = series.last.put(thread.id, thread);
            boolean isOtherRun = series.before != null && !series.before.input.equals(snapshot.input);
            boolean hasTotals = follows
                    && isOtherRun
                    && step > 2 * SECOND
                    && before != null
                    && before.cpuNanos >= 0
                    && thread.cpuNanos >= before.cpuNanos;
            double cores = Math.min(1, hasTotals ? (thread.cpuNanos - before.cpuNanos) / (double) step : thread.cores);
            int id = series.recording.thread(thread.name, thread.id);
            if (cores > 0 && (step != 0 || before == null)) {
                series.loads
                        .add(time.startNanos(), time.lengthNanos(), id, 0)
                        .set(ThreadLoad.CORES, Double.doubleToRawLongBits(cores));
            }
        }
        threads.stream()
                .findFirst()
                .ifPresent(
                        thread -> series.recording.memory.add(MemoryReadings.Kind.RESIDENT, now, thread.residentBytes));
        if (snapshot.shares.get("id") instanceof Double idle) {
            series.machine.add(
                    time,
                    idle + snapshot.shares.getOrDefault("wa", 0.0),
                    snapshot.shares.getOrDefault("st", Double.NaN),
                    Column.ABSENT,
                    Column.ABSENT);
        }
        series.before = snapshot;
    }

    private static Recording build(Series series) {
        series.machine.addTo(series.recording);
        if (!series.last.isEmpty()) {
            series.recording.facts.add(ThreadLoad.of(series.loads.build(), null));
            series.recording.records(Topic.THREAD_LOAD);
        }
        return series.recording.build("");
    }

    /** A size without a unit is in KiB. */
    private static long bytes(Matcher size) {
        return LogRecording.bytes(size.group(1), size.group(2).isEmpty() ? "k" : size.group(2));
    }
}
