package contrail.importers.jfr.run;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.facts.JvmSettings;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The recorder's settings. A type counts as enabled if it ever was; for the rest, the first value stands. */
public final class RecorderSettings {
    private static final Pattern SPAN = Pattern.compile("(\\d{1,12}) ?(ns|us|ms|s|m|h|d)?");

    private static final Pattern RATE = Pattern.compile("(\\d{1,12}) ?/ ?(ns|us|ms|s|m|h|d)");

    private final Map<String, String> values = new HashMap<>();

    public void read(EventTable table, Map<Long, String> typeNames) {
        Column ids = table.column("id", Field.Type.INTEGER);
        for (int row = 0; row < table.size(); row++) {
            String type = requireNonNullElse(table.text("settingFor", row), typeNames.getOrDefault(ids.get(row), ""));
            put(type + "#" + table.text("name", row), requireNonNullElse(table.text("value", row), ""));
        }
    }

    public void addAll(RecorderSettings other) {
        other.values.forEach(this::put);
    }

    /** Each setting's source is its event type. */
    public List<JvmSettings.Setting> all() {
        List<JvmSettings.Setting> all = new ArrayList<>();
        values.forEach((key, value) -> {
            int mark = key.indexOf('#');
            all.add(new JvmSettings.Setting(key.substring(mark + 1), value, key.substring(0, mark)));
        });
        return all;
    }

    public boolean isEnabled(String type) {
        return "true".equals(values.get(type + "#enabled"));
    }

    /** {@code Column.ABSENT} unless the setting is a time span. */
    public long nanos(String type, String name) {
        Matcher span = SPAN.matcher(values.getOrDefault(type + "#" + name, ""));
        if (!span.matches()) {
            return Column.ABSENT;
        }
        return unit(requireNonNullElse(span.group(2), "ns")).toNanos(Long.parseLong(span.group(1)));
    }

    /** 0 unless the setting is a rate, such as "300/s". */
    public double perSecond(String type, String name) {
        Matcher rate = RATE.matcher(values.getOrDefault(type + "#" + name, ""));
        return rate.matches()
                ? Long.parseLong(rate.group(1)) * 1e9 / unit(rate.group(2)).toNanos(1)
                : 0;
    }

    /** Whether async-profiler was told to sample by wall clock. */
    public boolean samplesWallClock() {
        return "wall".equals(values.get("jdk.ActiveRecording#event")) || "wall".equals(values.get("#event"));
    }

    private void put(String key, String value) {
        values.merge(key, value, (first, later) -> later.equals("true") ? later : first);
    }

    private static TimeUnit unit(String symbol) {
        return switch (symbol) {
            case "ns" -> TimeUnit.NANOSECONDS;
            case "us" -> TimeUnit.MICROSECONDS;
            case "ms" -> TimeUnit.MILLISECONDS;
            case "s" -> TimeUnit.SECONDS;
            case "m" -> TimeUnit.MINUTES;
            case "h" -> TimeUnit.HOURS;
            default -> TimeUnit.DAYS;
        };
    }
}
