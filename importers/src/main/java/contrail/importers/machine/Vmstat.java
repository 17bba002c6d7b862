package contrail.importers.machine;

import contrail.importers.files.Input;
import contrail.importers.files.PlainLines;
import contrail.importers.meaning.LogRecording;
import contrail.importers.meaning.Stamp;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.Origin;
import contrail.model.data.table.Column;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The output of Linux's vmstat, with or without times. Its first row is the mean since the machine started, and is left out. */
final class Vmstat implements MachineFormat.Tool {
    static final Pattern COLUMNS = Pattern.compile(".{0,40}?\\br +b +swpd +free\\b");
    private static final Pattern ROW = Pattern.compile("(?<!\\S)\\d{1,15}(?: +\\d{1,15}){15,17}(?= |$)");
    private static final long SECOND = 1_000_000_000;
    private static final long LONGEST_STEP_NANOS = 120 * SECOND;

    private record Row(@Nullable Stamp stamp, Map<String, Long> values) {}

    private final List<Recording> recordings = new ArrayList<>();

    @Override
    public void read(Input input) throws IOException {
        List<String> columns = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        List<Stamp> dates = new ArrayList<>();
        PlainLines.read(input, _ -> {}, (line, _, _) -> {
            Matcher row = ROW.matcher(line);
            if (COLUMNS.matcher(line).lookingAt()) {
                columns.clear();
                columns.addAll(List.of(line.replaceFirst(".*?\\b(r +b )", "$1").split(" +", -1)));
            } else if (!columns.isEmpty() && row.find()) {
                String rest = line.substring(0, row.start()) + line.substring(row.end());
                Stamp before = rows.isEmpty() ? dates.stream().findFirst().orElse(null) : rows.getLast().stamp;
                rows.add(new Row(
                        Stamp.in(rest.strip(), input.modified())
                                .map(stamp -> stamp.after(before))
                                .orElse(null),
                        values(columns, row.group())));
            } else if (rows.isEmpty()) {
                Stamp.in(line, input.modified()).ifPresent(dates::add);
            }
            return true;
        });
        if (rows.size() < 2) {
            throw new IOException("vmstat's first row says nothing about the present, and there is no other");
        }
        recordings.add(build(input, rows, dates.isEmpty() ? null : dates.getLast()));
    }

    @Override
    public List<Recording> finish() {
        return recordings;
    }

    private static Map<String, Long> values(List<String> columns, String row) {
        String[] cells = row.split(" +", -1);
        return IntStream.range(0, Math.min(cells.length, columns.size()))
                .boxed()
                .collect(Collectors.toMap(columns::get, i -> Long.parseLong(cells[i]), (first, _) -> first));
    }

    /** Without times, the rows lie evenly between a date above them and the file's modification time. */
    private static Recording build(Input input, List<Row> rows, @Nullable Stamp date) {
        LogRecording recording = new LogRecording(Origin.Kind.READINGS);
        recording.readFrom(input);
        long written = EpochNanos.of(input.modified());
        long step = date == null ? 0 : Math.round((written - date.nanos()) / (rows.size() - 1.0) / SECOND) * SECOND;
        boolean isStepKnown = step > 0 && step <= LONGEST_STEP_NANOS;
        step = isStepKnown ? step : SECOND;
        long time = date == null ? written - step * (rows.size() - 1) : date.nanos();
        if (rows.getFirst().stamp instanceof Stamp first) {
            time = first.nanos();
            recording.lack = first.lack();
        } else {
            recording.lack = date == null ? null : date.lack();
            recording.notes.add("vmstat gives no times without -t. Its rows are set " + Units.duration(step) + " apart"
                    + (isStepKnown ? ", inferred from the file's modification time." : ", which may be wrong."));
        }
        MachineRows machine = new MachineRows();
        recording.covers(time);
        for (Row row : rows.subList(1, rows.size())) {
            long next = row.stamp == null ? time + step : row.stamp.nanos();
            double idle = (row.values.getOrDefault("id", 0L) + row.values.getOrDefault("wa", 0L)) / 100.0;
            long swapped = 1024 * (row.values.getOrDefault("si", 0L) + row.values.getOrDefault("so", 0L));
            machine.add(
                    TimeRange.between(time, next),
                    idle,
                    row.values.get("st") instanceof Long stolen ? stolen / 100.0 : Double.NaN,
                    row.values.getOrDefault("r", Column.ABSENT),
                    swapped);
            recording.covers(next);
            time = next;
        }
        machine.addTo(recording);
        return recording.build("");
    }
}
