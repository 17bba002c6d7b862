package contrail.model.diagnosis.compare;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.HarmlessSettings;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What differs between two runs besides the program. */
final class RunDifferences {
    private static final double OTHER_LENGTH_FACTOR = 1.5;
    private static final int MOST_NAMED_SETTINGS = 3;

    private RunDifferences() {}

    static void warn(Sides sides) {
        long earlier = sides.before().range().lengthNanos();
        long later = sides.after().range().lengthNanos();
        if (!sides.per().isRun() && Math.max(earlier, later) > OTHER_LENGTH_FACTOR * Math.min(earlier, later)) {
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

    /** The flags and modules that differ. They have no direction, but may explain the changes that have. */
    static List<Change> settings(Scope before, Scope after) {
        List<Change> changes = new ArrayList<>();
        if (before.facts().coverage(Topic.FLAGS).recorded()
                && after.facts().coverage(Topic.FLAGS).recorded()) {
            changes.addAll(differences(ChangeTopic.FLAGS, flags(before), flags(after), "default"));
        }
        Map<String, String> earlier = modules(before);
        Map<String, String> later = modules(after);
        if (!earlier.isEmpty() && !later.isEmpty()) {
            changes.addAll(differences(ChangeTopic.MODULES, earlier, later, "absent"));
        }
        return changes;
    }

    private static Map<String, String> flags(Scope scope) {
        Map<String, String> values = new HashMap<>();
        JvmSettings.of(scope.facts(), JvmSettings.Kind.FLAGS).forEach(flag -> values.put(flag.name(), flag.value()));
        return values;
    }

    /** The modules of proxies are numbered as they are made, and unnamed ones are called after their loaders. */
    private static Map<String, String> modules(Scope scope) {
        Map<String, String> versions = new HashMap<>();
        for (ModuleExports.JavaModule module : scope.facts().modules().modules()) {
            if (module.named() && !module.name().startsWith("jdk.proxy")) {
                versions.put(module.name(), requireNonNullElse(module.version(), "present"));
            }
        }
        return versions;
    }

    private static List<Change> differences(
            ChangeTopic topic, Map<String, String> before, Map<String, String> after, String ifAbsent) {
        Set<String> names = new TreeSet<>(before.keySet());
        names.addAll(after.keySet());
        List<Change> changes = new ArrayList<>();
        for (String name : names) {
            String earlier = before.getOrDefault(name, ifAbsent);
            String later = after.getOrDefault(name, ifAbsent);
            if (!earlier.equals(later)) {
                changes.add(Change.ofSetting(
                        topic,
                        name,
                        HarmlessSettings.flag(name, earlier).handedOn(),
                        HarmlessSettings.flag(name, later).handedOn()));
            }
        }
        return changes;
    }
}
