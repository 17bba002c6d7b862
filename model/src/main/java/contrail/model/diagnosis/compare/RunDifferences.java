package contrail.model.diagnosis.compare;

import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.Samples;
import contrail.model.data.text.Units;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Warns of what differs between two runs besides the program. */
final class RunDifferences {
    private static final double OTHER_LENGTH_FACTOR = 1.5;
    private static final int MOST_NAMED_SETTINGS = 3;

    private RunDifferences() {}

    static void warn(Sides sides) {
        long earlier = sides.before().range().lengthNanos();
        long later = sides.after().range().lengthNanos();
        if (Math.max(earlier, later) > OTHER_LENGTH_FACTOR * Math.min(earlier, later)) {
            warnIfDifferent(
                    sides, "lengths", side -> Units.duration(side.range().lengthNanos()));
        }
        warnIfDifferent(sides, "VMs", side -> side.scope().recording().origin().vm());
        warnIfDifferent(sides, "numbers of cores", RunDifferences::cores);
        warnIfDifferent(
                sides,
                "collectors",
                side -> JvmDetails.of(side.facts()).values().get(JvmDetails.Detail.COLLECTOR));
        warnIfDifferent(sides, "sampling periods", RunDifferences::period);
        warnOfSettings(sides);
        if (sides.either(side -> side.facts().lostBytes() > 0)) {
            sides.warnings().add("A recording lost events, so its figures may be too low.");
        }
    }

    /** What one side does not record is no difference. */
    private static void warnIfDifferent(Sides sides, String what, Function<Side, @Nullable Object> value) {
        Object earlier = value.apply(sides.before());
        Object later = value.apply(sides.after());
        if (earlier != null && later != null && !earlier.equals(later)) {
            sides.warnings().add("The " + what + " differ: " + earlier + " before and " + later + " after.");
        }
    }

    private static @Nullable String cores(Side side) {
        CpuLoad load = side.facts().cpuLoad();
        if (load.containerCores() < load.processors()) {
            return Units.number(load.containerCores());
        }
        return load.processors() == 0 ? null : Units.count(load.processors());
    }

    private static @Nullable String period(Side side) {
        return side.facts().samples(Samples.Kind.CPU).stream()
                .filter(samples -> samples.periodNanos() > 0)
                .map(samples -> Units.duration(samples.periodNanos()))
                .findFirst()
                .orElse(null);
    }

    private static void warnOfSettings(Sides sides) {
        Map<String, Set<JvmSettings.Setting>> earlier = settingsByType(sides.before());
        Map<String, Set<JvmSettings.Setting>> later = settingsByType(sides.after());
        List<String> types = earlier.keySet().stream()
                .filter(type -> later.containsKey(type) && !Objects.equals(earlier.get(type), later.get(type)))
                .sorted()
                .toList();
        if (!types.isEmpty()) {
            String named = String.join(", ", types.subList(0, Math.min(MOST_NAMED_SETTINGS, types.size())));
            int others = types.size() - MOST_NAMED_SETTINGS;
            sides.warnings()
                    .add("The recording settings differ for " + named
                            + (others > 0 ? " and " + Units.count(others, "other type") : "") + ".");
        }
    }

    private static Map<String, Set<JvmSettings.Setting>> settingsByType(Side side) {
        return JvmSettings.of(side.facts(), JvmSettings.Kind.RECORDER).stream()
                .collect(Collectors.groupingBy(JvmSettings.Setting::source, Collectors.toSet()));
    }
}
