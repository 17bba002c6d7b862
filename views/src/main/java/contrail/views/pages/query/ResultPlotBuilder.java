package contrail.views.pages.query;

import contrail.model.Cancellation;
import contrail.model.data.TimeSeries;
import contrail.model.data.text.Units;
import contrail.model.export.sql.Answer;
import contrail.model.schema.Attribute;
import contrail.model.schema.ValueType;
import contrail.views.time.PlotUnit;
import contrail.views.time.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decides how a result is plotted: which columns, in which panels, split by what, and in which shape. */
final class ResultPlotBuilder {
    private static final Pattern IDENTIFIER = Pattern.compile("(?i:(.*_)?id)|.*[a-z]I[dD]|.*(?i:address)");

    private final ResultColumns columns;
    /** Those that have a time, in its order. */
    private final List<Answer.Row> rows;

    private final List<String> remarks = new ArrayList<>();

    ResultPlotBuilder(Answer answer, ResultColumns columns) {
        this.columns = columns;
        rows = answer.listing().rows().stream()
                .filter(row -> columns.timeOf(row).isPresent())
                .sorted(Comparator.comparingLong(this::timeOf))
                .toList();
        if (answer.isCut()) {
            remarks.add("Only the first " + Units.count(answer.listing().rows().size(), "row"));
        }
    }

    /** Empty unless some row has a time, and some column holds quantities. */
    Optional<ResultPlot> build() {
        List<Attribute<Answer.Row>> numbers =
                columns.all().stream().filter(this::isQuantity).toList();
        if (numbers.isEmpty()) {
            return Optional.empty();
        }
        List<Attribute<Answer.Row>> texts = columns.all().stream()
                .filter(column -> column.type() == ValueType.TEXT)
                .toList();
        Attribute<Answer.Row> split = texts.size() == 1 ? texts.getFirst() : null;
        List<ResultPlot.Panel> panels = split == null ? panelsByUnit(numbers) : panelsByColumn(numbers, split);
        List<ResultPlot.Panel> shown =
                panels.stream().limit(ResultPlot.MOST_PANELS).toList();
        int plotted = split == null
                ? shown.stream().mapToInt(panel -> panel.lines().size()).sum()
                : shown.size();
        if (plotted < numbers.size()) {
            remarks.add(plotted + " of " + numbers.size() + " number columns");
        }
        int used = 1 + plotted + (split == null ? 0 : 1);
        return Optional.of(new ResultPlot(
                shown,
                split == null ? "" : split.title(),
                String.join(" · ", remarks),
                used == columns.all().size()));
    }

    private boolean isQuantity(Attribute<Answer.Row> column) {
        boolean isNumeric = column.type() != ValueType.TEXT && column.type() != ValueType.TIME;
        return isNumeric
                && !IDENTIFIER.matcher(column.title()).matches()
                && rows.stream().anyMatch(row -> Double.isFinite(valueOf(column, row)));
    }

    private List<ResultPlot.Panel> panelsByUnit(List<Attribute<Answer.Row>> numbers) {
        Map<PlotUnit, List<ResultPlot.Line>> byUnit = new LinkedHashMap<>();
        for (Attribute<Answer.Row> column : numbers) {
            List<ResultPlot.Line> lines = byUnit.computeIfAbsent(unitOf(column), _ -> new ArrayList<>());
            if (lines.size() < ResultPlot.MOST_LINES) {
                lines.add(line(column.title(), column, rows));
            }
        }
        List<ResultPlot.Panel> panels = new ArrayList<>();
        byUnit.forEach((unit, lines) -> {
            String title = lines.stream().map(ResultPlot.Line::name).collect(Collectors.joining(", "));
            panels.add(new ResultPlot.Panel(title, unit, lines));
        });
        return panels;
    }

    private List<ResultPlot.Panel> panelsByColumn(List<Attribute<Answer.Row>> numbers, Attribute<Answer.Row> split) {
        Map<String, List<Answer.Row>> groups = new LinkedHashMap<>();
        Map<String, Double> sizes = new HashMap<>();
        for (Answer.Row row : rows) {
            String name = Objects.toString(split.getter().apply(row), "unknown");
            groups.computeIfAbsent(name, _ -> new ArrayList<>()).add(row);
            double value = valueOf(numbers.getFirst(), row);
            sizes.merge(name, Double.isFinite(value) ? Math.abs(value) : 0, Double::sum);
        }
        List<Map.Entry<String, List<Answer.Row>>> largest = groups.entrySet().stream()
                .sorted(Comparator.comparingDouble(group -> -sizes.getOrDefault(group.getKey(), 0.0)))
                .limit(ResultPlot.MOST_LINES)
                .toList();
        if (largest.size() < groups.size()) {
            remarks.add("The largest " + largest.size() + " of " + Units.count(groups.size()));
        }
        List<ResultPlot.Panel> panels = new ArrayList<>();
        for (Attribute<Answer.Row> column : numbers) {
            List<ResultPlot.Line> lines = largest.stream()
                    .map(group -> line(group.getKey(), column, group.getValue()))
                    .toList();
            panels.add(new ResultPlot.Panel(column.title(), unitOf(column), lines));
        }
        return panels;
    }

    /** Rows with a duration, or that share a time, are separate events, which no line may join. */
    private ResultPlot.Line line(String name, Attribute<Answer.Row> column, List<Answer.Row> ofLine) {
        Cancellation.check();
        long[] times = ofLine.stream().mapToLong(this::timeOf).toArray();
        double[] values =
                ofLine.stream().mapToDouble(row -> valueOf(column, row)).toArray();
        boolean sharesTimes = IntStream.range(1, times.length).anyMatch(index -> times[index] == times[index - 1]);
        if (columns.bucketNanos() > 0 && !sharesTimes) {
            return new ResultPlot.Line(name, Series.Shape.STEP, buckets(times, values));
        }
        boolean areEvents =
                sharesTimes || times.length == 1 || columns.duration().isPresent();
        TimeSeries series = TimeSeries.of(times.length, index -> times[index], index -> values[index]);
        return new ResultPlot.Line(name, areEvents ? Series.Shape.POINTS : Series.Shape.LINE, series);
    }

    /** Each value ends with its bucket, so a bucket without a row is a gap. */
    private TimeSeries buckets(long[] starts, double[] levels) {
        List<Long> times = new ArrayList<>();
        List<Double> values = new ArrayList<>();
        for (int index = 0; index < starts.length; index++) {
            times.add(starts[index]);
            values.add(levels[index]);
            long end = starts[index] + columns.bucketNanos();
            if (index + 1 == starts.length || starts[index + 1] > end) {
                times.add(end);
                values.add(Double.NaN);
            }
        }
        return TimeSeries.of(times.size(), times::get, values::get);
    }

    private long timeOf(Answer.Row row) {
        return columns.timeOf(row).orElseThrow();
    }

    private static double valueOf(Attribute<Answer.Row> column, Answer.Row row) {
        return column.getter().apply(row) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    private static PlotUnit unitOf(Attribute<Answer.Row> column) {
        return switch (column.type()) {
            case DURATION -> PlotUnit.DURATION;
            case BYTES -> PlotUnit.BYTES;
            case FRACTION -> PlotUnit.FRACTION;
            case COUNT, ID -> PlotUnit.COUNT;
            default -> PlotUnit.DECIMAL;
        };
    }
}
